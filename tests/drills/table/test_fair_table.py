"""What the table tells, what it holds back, and what becomes of keys that are typed early."""

from fractions import Fraction

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.drills.script import Ask, Show
from trainer.drills.skills import Skill

SHOE = setup_of("shoe-s17")


def at_table(name="table", setup=SHOE, **options):
    return PerfectPlayer(sit_down(name, setup, **options))


def wanting(skill):
    return lambda step: step.wants is skill


def test_digits_typed_in_the_glance_after_a_quiz_become_the_bet():
    player = at_table(quiz="running-count", quiz_every=1)
    driver = player.driver
    player.play(until=wanting(Skill.RUNNING_COUNT))
    player.answer(driver.step)
    assert isinstance(driver.step, Show)
    for key in ("1", "1", "0", "space"):
        driver.press(key)
    assert player.look().opens_round
    assert player.log.answers[-1].skill == Skill.RUNNING_COUNT  # the early Space dealt nothing
    driver.press("space")
    assert (player.log.answers[-1].skill, player.log.answers[-1].given) == (Skill.BET, 110)


def test_a_bet_typed_early_does_not_answer_a_quiz():
    player = at_table(quiz="running-count", quiz_every=1)
    driver = player.driver
    while not (isinstance(driver.step, Ask) and driver.step.wants is Skill.RUNNING_COUNT):
        if isinstance(driver.step, Ask):
            player.answer(driver.step)
        else:
            driver.press("2")
            driver.go_on()
    driver.press("space")
    assert driver.step.wants is Skill.RUNNING_COUNT
    assert Skill.RUNNING_COUNT not in {answer.skill for answer in player.log.answers}


def test_a_number_typed_in_a_glance_waits_until_its_question_has_been_seen():
    player = at_table("true-count")
    driver = player.driver
    player.answer(player.look())
    driver.press("7")
    driver.go_on()
    driver.press("enter", after=0.05)
    assert len(player.log.answers) == 1
    driver.press("enter")
    assert player.log.answers[1].given == 7


def test_every_shoe_opens_on_the_bet_that_the_ramp_calls_for():
    player = at_table(setup=setup_of("double-deck"), betting=Betting(Ramp.parse("-2:0,-1:1,2:4")), length=60)
    offered = []
    while step := player.look():
        if step.opens_round and not player.seen:
            offered.append(step.default)
        player.answer(step)
    assert len(offered) > 3
    assert set(offered) == {10}


@pytest.mark.parametrize("seed", range(4))
def test_after_one_misstated_count_a_check_out_accepts_the_real_one(seed):
    player = at_table("check-out", length=1, quiz_every=1, seed=seed)
    player.play(until=wanting(Skill.RUNNING_COUNT))
    player.driver.type(player.running() + 9)
    assert [skill for skill, *_ in player.play().mistakes] == [Skill.RUNNING_COUNT]


def test_a_miss_in_a_check_out_quotes_the_real_count():
    player = at_table("check-out", length=1, quiz_every=1)
    player.play(until=wanting(Skill.RUNNING_COUNT))
    player.driver.type(player.running() + 9)
    player.play(until=wanting(Skill.TRUE_COUNT))
    player.driver.type(-40)
    assert player.log.answers[-1].asked.count.running_count == player.running()


@pytest.mark.parametrize("name", ["table", "back-counting"])
def test_no_right_answer_is_told_the_count(name):
    player = at_table(name, setup_of("double-deck"), length=40, quiz_every=1)
    held_back = 0
    while step := player.look():
        player.answer(step)
        answer, feedback = player.log.answers[-1], player.driver.feedback
        assert feedback.tone in ("good", "")
        if answer.skill != Skill.RUNNING_COUNT and "÷" in answer.reason:
            held_back += 1
            assert not any(character.isdigit() for character in feedback.text)
    assert held_back > 40


def test_asking_why_aids_the_answers_that_follow_until_a_whole_round_has_passed():
    player = at_table(quiz="running-count", quiz_every=6, length=16)
    answers = player.log.answers
    while not (answers and answers[-1].skill == Skill.PLAY):
        player.answer(player.look())
    asked_at = len(answers)
    player.driver.ask_why()
    player.driver.press("space")
    player.play()
    assert not any(answer.aided for answer in answers[:asked_at])
    assert [each.aided for each in answers[asked_at:] if each.skill == Skill.BET][:3] == [True, False, False]
    assert [each.aided for each in answers if each.skill == Skill.RUNNING_COUNT][:2] == [True, False]


def test_the_bet_after_a_corrected_count_is_aided():
    player = at_table(quiz="running-count", quiz_every=2, length=5)
    player.play(until=wanting(Skill.RUNNING_COUNT))
    player.driver.type(player.running() + Fraction(3))
    bets = [each.aided for each in player.play().answers if each.skill == Skill.BET]
    assert bets == [False, False, True, False, False]
