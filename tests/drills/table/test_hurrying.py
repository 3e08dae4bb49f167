import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query


def at_the_casino(name="table", game="shoe-s17", **options):
    driver = sit_down(name, setup_of(game), **{"casino_dealing": True, **options})
    return driver, PerfectPlayer(driver)


def is_hurried(driver):
    return driver.subject.banner.startswith("“")


def test_a_bet_is_hurried_but_never_forced_and_keeps_what_was_typed():
    driver, player = at_the_casino()
    step = player.look()
    driver.press("1", after=4)
    assert not is_hurried(driver)
    driver.wait(1.1)
    assert is_hurried(driver)
    driver.wait(600)
    assert driver.step is step
    driver.press("0", after=0)
    driver.press("enter", after=0)
    (bet,) = player.log.answers
    assert (bet.given, bet.correct, bet.response_ms) == (10, True, 605_100)


@pytest.mark.parametrize("name", ["table", "check-out"])
@pytest.mark.parametrize(
    ("game", "query", "skill"),
    [
        ("shoe-s17", Query.PLAY, Skill.PLAY),
        ("shoe-s17", Query.INSURANCE, Skill.INSURANCE),
        ("switch", Query.SWITCH, Skill.SWITCH),
    ],
)
def test_a_play_that_stays_open_is_a_miss_and_nothing_is_done_with_the_hand(name, game, query, skill):
    driver, player = at_the_casino(name, game)
    player.play(until=lambda step: step.query is query)
    driver.wait(14.9)
    assert is_hurried(driver)
    driver.wait(0.2)
    player.play(until=lambda step: step.opens_round)
    (miss,) = (each for each in player.log.answers if not each.correct)
    assert (miss.skill, miss.given, miss.correct, miss.mark) == (skill, None, False, "timed-out")
    plays = driver._run.practice.ledger[-1].plays
    assert [play.action for play in plays if play.marked_wrong] in (["stand"], ["decline"], ["keep"])


def test_a_pause_stops_the_dealer():
    driver, player = at_the_casino()
    player.play(until=lambda step: step.keys)
    step = driver.step
    driver.wait(3)
    driver.pause()
    driver.wait(600)
    driver.press("space")
    assert driver.step is step
    assert not is_hurried(driver)


def test_below_the_casino_level_nobody_is_hurried():
    driver, player = at_the_casino(casino_dealing=False)
    player.play(until=lambda step: step.keys)
    driver.wait(600)
    assert driver.step.keys
    assert not is_hurried(driver)
