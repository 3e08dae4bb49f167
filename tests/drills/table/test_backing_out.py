"""Losing the count, and cancelling a double for less."""

import pytest

from tests.drills.table.players import HiLoPlayer
from trainer.base.numbers import signed
from trainer.drills.asking import FOR_LESS
from trainer.drills.skills import Skill
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.readiness.answers.measuring import measure


def at_a_quiz(driver):
    player = HiLoPlayer(driver)
    player.play(until=lambda step: step.wants is Skill.RUNNING_COUNT)
    return player


def test_a_lost_count_is_a_miss_with_no_number_and_the_count_is_told(begin, store):
    driver = begin("table", quiz="running-count", quiz_every=1)
    player = at_a_quiz(driver)
    driver.press("5")
    driver.press("L")
    answer = store.answers()[-1]
    assert (answer.given, answer.correct, answer.mark) == (None, False, "lost-count")
    assert signed(player.count().running) in driver.feedback.text
    (check,) = measure([answer], Table(Setup.default(), driver.betting)).counts
    assert check.slip != 0


@pytest.mark.parametrize("asked_for_a_cause", [False, True])
def test_a_lost_count_is_one_error_in_a_check_out_and_gets_no_verdict(begin, store, asked_for_a_cause):
    driver = begin("check-out", Setup.default().with_game("double-deck"), length=1, quiz="running-count", quiz_every=1)
    player = at_a_quiz(driver)
    if asked_for_a_cause:
        player.play(until=lambda step: step.opens_round)
        driver.type(490)
        assert driver.step.about_count
    driver.press("L")
    assert (driver.feedback.tone, driver.feedback.text) == ("", "")
    player.play()
    assert sum(answer.correct is False for answer in store.answers()) == 1


def test_a_double_for_less_can_be_cancelled_and_is_then_not_graded(begin, store):
    driver = begin("table")
    HiLoPlayer(driver).play(until=lambda step: FOR_LESS in step.keys)
    question, logged = driver.step, len(store.answers())
    driver.press("L")
    driver.press("X")
    assert driver.step == question
    assert len(store.answers()) == logged
    driver.press("L")
    driver.type(3)
    assert store.answers()[logged].given == "double"
