from fractions import Fraction

import pytest

from tests.drills.screen_players import ConstantPlayer, PerfectPlayer, sit_down
from trainer.coach.progress.leaks import read_leaks
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.judgement import Judgement
from trainer.drills.skills import Skill
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.history.transfer import export_history, import_file
from trainer.library.setup import Setup

SETUP = Setup.default().with_values({"table_min": 25, "table_max": 1000})


def plan(ramp="0:1,1:3,2:2x4,4:2x8", leave_below=-1, cover=()):
    tactics = Tactics(None if leave_below is None else Fraction(leave_below), frozenset(cover))
    return Betting(Ramp.parse(ramp), BetOptions(Fraction(25)), tactics)


def answers(log, skill):
    return [each for each in log.answers if each.skill == skill]


class OneHandPlayer(PerfectPlayer):
    def hands(self):
        return 1


class StayingPlayer(PerfectPlayer):
    def leaves(self):
        return False


@pytest.mark.parametrize(("drill", "length"), [("table", 40), ("bets", 16)])
@pytest.mark.parametrize("cover", [[], *([rule] for rule in CoverRule), list(CoverRule)])
def test_a_player_who_follows_the_plan_is_never_marked_wrong(drill, length, cover):
    betting = plan(cover=cover)
    log = PerfectPlayer(sit_down(drill, SETUP, betting=betting, length=length, seed=6)).play()
    assert log.mistakes == []
    assert answers(log, Skill.LEAVE)
    assert {each.asked.hands for each in answers(log, Skill.BET)} == {1, 2}
    if drill == "bets" or len(cover) != 1:  # so few rounds at a table need not meet each single rule
        assert any("For cover" in each.reason for each in log.answers) == bool(cover)


@pytest.mark.parametrize(
    ("player", "failed"), [(PerfectPlayer, None), (OneHandPlayer, "Extra hands"), (StayingPlayer, "Leaving")]
)
def test_the_check_out_needs_the_whole_plan(player, failed):
    driver = sit_down("check-out", SETUP, betting=plan(), length=2, seed=6, pass_bets=0)
    log = player(driver).play()
    assert driver.subject.title == (Judgement.FAILED if failed else Judgement.PASSED).label
    marked = [line for line in driver.subject.lines if line.startswith(Judgement.FAILED.sign)]
    assert [failed in line for line in marked] == ([True] if failed else [])
    assert len(answers(log, Skill.PLAY)) > 35  # a shoe that was left is not a whole shoe


@pytest.mark.parametrize("habit", [{"bet": lambda: 0}, {"leaves": lambda: True}], ids=["sat out", "left"])
def test_a_check_out_cannot_be_sat_out_or_walked_away_from(habit):
    driver = sit_down("check-out", SETUP, betting=plan("0:1", None), length=1, pass_bets=0)
    player = PerfectPlayer(driver)
    vars(player).update(habit)
    player.play()
    assert driver.subject.title == Judgement.FAILED.label


def test_sitting_out_deals_on_and_is_one_mistake_though_every_round_is_noted():
    log = ConstantPlayer(sit_down("table", SETUP, length=12, quiz_every=0, find_cause=False), 0).play()
    assert [(each.skill, each.correct) for each in log.answers] == [(Skill.BET, False), *[(Skill.BET, None)] * 11]


def test_a_player_who_sits_out_by_the_plan_comes_back_in_time():
    log = PerfectPlayer(sit_down("table", SETUP, betting=plan("-1:0,0:1,2:2x4", -4), length=45, seed=6)).play()
    assert log.mistakes == []
    bets = [each.given for each in answers(log, Skill.BET) if each.correct]
    assert len(bets) < 42
    assert any(bets[bets.index(0) :])


@pytest.mark.parametrize(("leave_below", "marks"), [(None, [None]), (-9, [False])])
def test_leaving_brings_a_fresh_shoe_and_is_graded_only_by_a_plan_that_leaves(leave_below, marks):
    driver = sit_down("table", SETUP, betting=plan(leave_below=leave_below), find_cause=False)
    player = PerfectPlayer(driver)
    assert not player.look().placing.can_leave
    player.play(until=lambda step: step.placing and step.placing.can_leave)
    driver.press("L")
    assert not player.look().placing.can_leave
    assert driver.subject.in_tray == SETUP.rules.burn_cards
    assert [each.correct for each in answers(player.log, Skill.LEAVE)] == marks


def test_the_bet_on_offer_is_the_last_one_whatever_the_count():
    driver = sit_down("table", SETUP, betting=plan(leave_below=None), length=25, seed=3, grade_bets=False)
    player = PerfectPlayer(driver)
    player.look()
    for key in "3X75":
        driver.press(key)
    assert sum(box.user for box in driver.subject.boxes) == 3
    driver.press("space")
    for _ in range(8):
        player.play(until=lambda step: step.placing)
        assert (driver.hands, driver.step.default) == (3, 75)
        driver.press("space")


def test_a_ramp_without_hands_does_not_grade_them():
    driver = sit_down("table", SETUP, betting=plan("0:1", None))
    driver.watch()
    driver.take_hands(2)
    driver.type(25)
    (bet,) = driver.store.answers
    assert (bet.correct, bet.asked.hands, bet.asked.hands_called_for) == (True, 2, None)


def test_a_miss_in_the_drill_names_the_bet_that_cover_holds_and_crosses_out_only_the_users():
    driver = sit_down("bets", SETUP, betting=plan(leave_below=None, cover=CoverRule), length=8, seed=6)
    held = []
    for _ in driver.questions():
        driver.type(26)
        answer = driver.store.answers[-1]
        if "For cover" in answer.reason:
            held.append(driver.subject.amount == 26 and f"${answer.expected}" in answer.reason)
    assert held
    assert all(held)


COMPANY = SETUP.with_values({"players": 3})


def back_counting(enter_at=1, exit_below=0, leave_below=-2):
    tactics = Tactics(leave_below, enter_at=Fraction(enter_at), exit_below=Fraction(exit_below))
    return Betting(Ramp.parse("0:1,2:4"), BetOptions(Fraction(25)), tactics)


class NeverDropsOut(PerfectPlayer):
    def plays(self, joined):
        return joined or super().plays(joined)


class NeverJoins(PerfectPlayer):
    def plays(self, joined):
        return False


@pytest.mark.parametrize("drill", ["table", "back-counting"])
def test_the_table_and_the_drill_go_by_the_plans_own_counts(drill):
    driver = sit_down(drill, COMPANY, betting=back_counting(), length=120, seed=7, stacked=False)
    log = PerfectPlayer(driver).play()
    assert log.mistakes == []
    turns = {(each.asked.playing, each.asked.line, each.given) for each in answers(log, Skill.JOIN)}
    assert turns >= {(False, 1, "out"), (False, 1, "in"), (True, 0, "out")}
    assert {each.given for each in answers(log, Skill.LEAVE)} == {"leave"}
    assert all(each.given for each in answers(log, Skill.BET))


def test_the_bets_drill_drops_out_by_the_plan():
    log = PerfectPlayer(sit_down("bets", COMPANY, betting=back_counting(), length=40, seed=6)).play()
    assert (log.mistakes, {each.given for each in answers(log, Skill.JOIN)}) == ([], {"out"})


@pytest.mark.parametrize(("player", "is_passed"), [(PerfectPlayer, True), (NeverDropsOut, False), (NeverJoins, False)])
def test_a_back_counters_check_out_needs_joining_and_dropping_out(player, is_passed):
    driver = sit_down("check-out", COMPANY, betting=back_counting(leave_below=None), length=3, seed=6)
    log = player(driver).play()
    assert driver.subject.title == (Judgement.PASSED if is_passed else Judgement.FAILED).label
    assert {skill for skill, *_ in log.mistakes} == (set() if is_passed else {Skill.JOIN})


def test_with_no_entry_in_mid_shoe_a_missed_round_means_waiting_for_the_shuffle():
    driver = sit_down("table", COMPANY.with_values({"mid_shoe_entry": False}), find_cause=False, length=40)
    player = PerfectPlayer(driver)
    player.look()
    driver.type(0)
    waited = 0
    while (step := player.look()).prompt != "Place your bet":
        if step.placing:
            assert (step.prompt, "come-back" in driver.offered) == ("You may not join until the shuffle", False)
            waited += 1
        player.answer(step)
    assert (waited > 20, driver.subject.in_tray) == (True, SETUP.rules.burn_cards)
    assert [skill for skill, *_ in player.log.mistakes] == [Skill.BET]


def test_a_check_out_that_was_only_watched_is_not_passed():
    driver = sit_down("check-out", COMPANY, betting=back_counting(30, 30, None), length=1, seed=6)
    assert PerfectPlayer(driver).play().mistakes == []
    assert driver.subject.title == Judgement.NOT_FINISHED.label


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_leaving_against_no_plan_is_noted_without_a_mark_and_survives_an_export(begin, store, tmp_path, name):
    driver = begin("table", SETUP, betting=plan(leave_below=None), stacked=True, grade_bets=False)
    PerfectPlayer(driver).play(until=lambda step: step.placing and step.placing.can_leave)
    driver.press("L")
    (left,) = store.answers(skill=Skill.LEAVE)
    assert (left.expected, left.given, left.correct) == ("stay", "leave", None)
    assert (left.asked.leave_below, left.asked.stacked) == (None, True)
    assert (driver.feedback.tone, store.mistakes(Filter(), 10)) == ("", [])
    assert read_leaks(store, SETUP.system.name, 10).ranked() == []
    export_history(store, tmp_path / name)
    with Store(tmp_path / "other") as other:
        import_file(other, tmp_path / name)
        assert list(other.entries()) == list(store.entries())
