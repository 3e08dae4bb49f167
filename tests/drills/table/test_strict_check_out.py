import pytest

from tests.drills.screen_players import MemoryLog, PerfectPlayer, setup_of, sit_down
from tests.practice.played import played
from trainer.drills.judgement import Judgement
from trainer.drills.skills import Skill
from trainer.practice.result.next_step import next_step

NAME = "strict-check-out"


class Log(MemoryLog):
    def add_extra(self, answer_id, extra):
        self.extra = extra


def test_a_perfect_player_passes_after_a_deck_and_100_hands():
    log = Log()
    result = played(log, NAME)
    bets = [answer for answer in result.answers if answer.skill == Skill.BET and answer.given]
    assert result.judgement is Judgement.PASSED
    assert len(bets) == 100
    assert [result.answers[place].skill for place in (0, -1)] == [Skill.COUNTDOWN, Skill.RUNNING_COUNT]
    assert log.extra["run_result"] == "passed"


@pytest.mark.parametrize("place", [0, 1, 2, 25])
def test_a_single_error_fails_it_at_once(place):
    result = played(Log(), NAME, wrong=(place,))
    assert result.judgement is Judgement.FAILED
    assert len(result.answers) == place + 1
    assert len(result.run.report.mistakes) == 1


def test_a_slow_deck_fails_it_but_its_right_count_is_not_marked_wrong():
    result = played(Log(), NAME, thinking=0.2)  # 31.2 seconds for 52 cards
    assert result.judgement is Judgement.FAILED
    assert [answer.correct for answer in result.answers] == [True]
    assert next_step(result, []).drill.name == "countdown"


def test_a_deck_just_in_time_and_a_few_hands_do_not_finish_it():
    assert played(Log(), NAME, thinking=0.17, stop_after=5).judgement is Judgement.NOT_FINISHED


def test_a_paused_deck_is_dealt_again():
    driver = sit_down(NAME, setup_of("shoe-s17"), length=1)
    player = PerfectPlayer(driver)
    player.look()
    driver.pause()
    driver.press("space")
    decks = [answer for answer in player.play().answers if answer.skill == Skill.COUNTDOWN]
    assert [deck.paused for deck in decks] == [True, False]
