from tests.drills.seeing import marks, own_hands
from tests.drills.table.players import HiLoPlayer, play_simply
from trainer.drills.script import Show
from trainer.drills.skills import Skill
from trainer.game.scene import Scene
from trainer.library.setup import Setup

UNGRADED = {"grade_bets": False, "find_cause": False}


def test_a_perfect_counter_is_never_marked_wrong_however_noisy_the_table(begin, store):
    setup = Setup.default().with_values({"players": 4})
    player = HiLoPlayer(begin("table", setup, length=25, stacked=True, bad_players=True, distractions=True))
    player.play()
    assert set(marks(store)) == {True}
    assert len({each.given for each in store.answers(skill=Skill.BET)}) > 1
    assert {each.asked.stacked for each in store.answers(skill=Skill.PLAY)} == {True}
    assert all(scene.banner for scene in player.scenes)


def test_a_wrong_payout_that_is_missed_is_an_error_and_a_false_call_too(begin, store):
    driver = begin("table", length=30, dealer_errors=True)
    player = HiLoPlayer(driver)
    player.play(until=lambda _: "wrong" in driver.offered)
    driver.choose("wrong")
    player.play()
    first, *missed = store.answers(skill=Skill.PAYOUT)
    assert first.correct == bool(first.asked.short)
    assert {(each.correct, each.asked.short > 0) for each in missed} == {(False, True)}


def test_a_casino_dealer_does_not_wait_for_a_payout_to_be_checked(begin, store):
    driver = begin("table", length=30, dealer_errors=True, casino_dealing=True)
    player = HiLoPlayer(driver)
    while driver.step:
        player.play(until=lambda _: "wrong" in driver.offered)
        if driver.step:
            driver.let_time_run_out()
            assert isinstance(driver.step, Show) or "The dealer paid you $" in driver.feedback.text
    missed = store.answers(skill=Skill.PAYOUT)
    assert {(each.correct, each.given, each.asked.short > 0) for each in missed} == {(False, "right", True)}


def test_both_hands_are_marked_and_then_swap_their_second_cards(begin):
    driver = begin("table", Setup.default().with_game("switch", {"players": 1}), length=3, **UNGRADED)
    for _ in driver.questions():
        if "switch" in driver.offered:
            break
        driver.press("N" if driver.offered else "space")
    first, second = own_hands(driver.subject)
    assert (first.active, second.active, first.bet, second.bet) == (True, True, 10, 10)
    driver.choose("switch")
    (a, b), (c, d) = first.cards, second.cards
    assert [(a, d), (c, b)] in [[hand.cards for hand in own_hands(scene)] for scene in driver.watch()]


def test_a_free_double_is_a_token_and_never_for_less(begin):
    setup = Setup.default().with_game("free-bet", {"players": 1, "double_for_less": True})
    driver = begin("table", setup, length=25, **UNGRADED)
    free_doubles = 0
    for _ in driver.questions():
        if not driver.offered:
            driver.type(10)
            continue
        (hand,) = (hand for hand in own_hands(driver.subject) if hand.active)
        values = [each.card.value for each in hand.cards]
        if "double" in driver.offered and 1 not in values and 9 <= sum(values) <= 11:
            assert "double-for-less" not in driver.offered
            driver.choose("double")
            scenes = [each for each in driver.watch() if isinstance(each, Scene)]
            assert (10, 1) in [(hand.bet, hand.tokens) for scene in scenes for hand in own_hands(scene)]
            free_doubles += 1
        else:
            driver.choose("decline" if "decline" in driver.offered else "stand")
    assert free_doubles


def test_early_surrender_is_asked_once_and_first(begin):
    setup = Setup.default().with_values({"surrender": "early", "players": 2})
    asked, _ = play_simply(begin("table", setup, length=8, bad_players=True, **UNGRADED))
    dangerous = [step for step in asked if step.keys and step.picture.subject.dealer.cards[0].card.value in (1, 10)]
    offers = [{key.value for key in step.keys} for step in dangerous]
    assert {frozenset(offer) for offer in offers if "surrender" in offer} == {frozenset({"surrender", "play-on"})}
