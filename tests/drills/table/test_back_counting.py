from tests.drills.seeing import marks
from tests.drills.table.players import HiLoPlayer
from trainer.drills.script import Wait
from trainer.drills.skills import Skill
from trainer.library.setup import Setup


def test_a_perfect_back_counter_gets_in_and_is_never_marked_wrong(begin, store):
    HiLoPlayer(begin("back-counting", length=40)).play()
    assert set(marks(store)) == {True}
    assert {each.asked.place for each in store.answers(skill=Skill.JOIN)} > {"out"}


def test_a_bet_behind_in_switch_takes_the_result_of_both_hands(begin):
    setup = Setup.default().with_game("switch")
    driver = begin("back-counting", setup, seed=8, length=2, grade_bets=False, find_cause=False, bad_players=True)
    driver.watch()
    driver.choose("behind")
    driver.watch()
    driver.type(30)
    while not (isinstance(driver.step, Wait) and driver.step.prompt):
        driver.go_on()
    (box,) = (box for box in driver.subject.boxes if box.side_bets)
    first, second = box.hands
    net = 30 * (first.net + second.net) / first.bet
    assert net
    assert f" ${abs(net)}." in driver.step.prompt


def test_someone_who_bets_behind_is_asked_about_the_payout_at_a_casinos_pace(begin):
    driver = begin("back-counting", casino_dealing=True, dealer_errors=True, grade_bets=False, find_cause=False)
    driver.watch()
    driver.choose("behind")
    driver.watch()
    driver.type(10)
    driver.watch()
    assert (driver.step.prompt, driver.step.limit_ms > 0) == ("Were you paid correctly?", True)
