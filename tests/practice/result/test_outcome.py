from collections import Counter
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.practice.played import played
from trainer.counting.betting import LEAVE
from trainer.counting.chart import INSURANCE_SPOT
from trainer.counting.strategy import Verdict
from trainer.drills.judgement import Judgement
from trainer.drills.registry import DRILLS
from trainer.drills.script import Graded
from trainer.drills.second_look import BetTopic, HandTopic, second_look
from trainer.drills.skills import Skill
from trainer.history.run_notes import note_of
from trainer.history.store import Store
from trainer.history.tally import Tally
from trainer.practice.result.next_step import next_step
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import Mood, _about_help, lead_of_run


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


@pytest.mark.parametrize(
    ("length", "wrong", "mood"),
    [
        (3, (0, 1), Mood.POOR),
        (2, (), Mood.PLAIN),
        (10, range(10), Mood.POOR),
        (10, (0, 1), Mood.PLAIN),
        (10, (0,), Mood.GOOD),
        (10, (), Mood.TRIUMPH),
    ],
)
def test_praise_takes_a_high_score_over_enough_answers(store, length, wrong, mood):
    assert lead_of_run(played(store, "tags", wrong, length=length)).mood is mood


def test_a_run_with_help_is_neither_praised_nor_rated(store):
    result = played(store, replace(DRILLS["tags"], aided=True), length=10)
    assert lead_of_run(result).mood is Mood.PLAIN
    assert lead_of_run(result).sentence == "You had help, so this does not change your rating."


def test_a_table_says_that_it_leaves_out_what_followed_a_count_on_show():
    result = SimpleNamespace(whole=Tally(14, 14), unaided=Tally(11, 11), run=Mock())
    assert _about_help(result) == "Your rating leaves out 3 answers that you gave soon after you were shown the count."


@pytest.mark.parametrize(
    ("wrong", "stop_after", "judgement"),
    [((0,), None, Judgement.PASSED), ((0, 1), None, Judgement.FAILED), ((), 2, Judgement.NOT_FINISHED)],
)
def test_a_pass_mark_is_met_only_by_a_whole_run(store, wrong, stop_after, judgement):
    drill = replace(DRILLS["tags"], pass_mark=0.8)
    assert played(store, drill, wrong, stop_after=stop_after, length=5).judgement is judgement


def test_runs_that_were_set_up_alike_are_exported_with_one_id(store):
    def options_of(drill, **how):
        return note_of(store, played(store, drill, **how).run.id).options

    usual = options_of("tags", length=10)
    missed = played(store, "tags", (0, 1, 2), length=3)
    assert options_of("tags", wrong=(0,), length=12) == usual
    assert options_of("tags", length=10, show="pairs") not in (usual, "none", None)
    assert options_of("tags", length=2) == "none"
    assert options_of(replace(DRILLS["tags"], aided=True), length=10) == "none"
    assert options_of(next_step(missed, missed.mistakes(store)).drill) == "none"


def test_a_miss_that_is_asked_again_hides_neither_the_result_nor_a_mistake(store):
    result = played(store, replace(DRILLS["basic"], pass_mark=0.5), (0,), length=2)
    repeat = replace(result.answers[0], id="repeat", time=datetime.now().astimezone(), aided=True)
    store.add(repeat)
    result.run.practice.logged.append(repeat)
    result.save(store)
    assert note_of(store, result.run.id).judgement is Judgement.PASSED
    assert [bool(entry.spot) for entry in result.mistakes(store)] == [True]


def test_the_score_is_said_once(store):
    lead = lead_of_run(played(store, "tags", (0, 1), length=10, thinking=1))
    assert lead.spoken == "A fair run. 8 of 10. You took about 1.4 s an answer."


def test_a_score_that_holds_answers_with_help_says_what_is_rated(store):
    result = RunResult(played(store, "tags", (1, 2), length=3).run)
    result.answers[0] = replace(result.answers[0], aided=True)
    lead = lead_of_run(result)
    assert (lead.figure, lead.unit) == ("1", "of 3")
    assert "leaves out 1 answer for which you had help" in lead.sentence


def _what_it_asked(entry):
    answer = entry.answer
    if answer.skill == "tag":
        return answer.asked.cards[0].rank
    return answer.expected if answer.skill == "bet" else entry.spot or answer.skill


@pytest.mark.parametrize("name", ["tags", "bets", "basic", "deviations", "index-recall"])
def test_the_next_step_asks_three_times_about_each_thing_that_was_missed(store, name):
    result = played(store, name, (0, 2, 3), length=5)
    mistakes = result.mistakes(store)
    again = played(store, next_step(result, mistakes).drill)
    asked = Counter(_what_it_asked(entry) for entry, _ in store.entries() if entry.answer.run_id == again.run.id)
    assert len(mistakes) == 3
    assert all(asked[_what_it_asked(entry)] >= 3 for entry in mistakes)
    assert again.whole.accuracy == 1
    assert next_step(again, []).drill is DRILLS[again.run.drill.name]


def test_insurance_can_be_drilled_again(store):
    again = played(store, second_look(DRILLS["deviations"], [HandTopic(INSURANCE_SPOT)]))
    assert sum(answer.skill == "insurance" for answer in again.answers) >= 3


def test_a_bet_can_be_drilled_again_under_a_plan_that_leaves():
    leaving = Graded(Skill.LEAVE, None, None, Verdict(True, LEAVE, ""))
    assert not BetTopic(10).is_in(leaving)
    assert BetTopic(10).is_in(replace(leaving, skill=Skill.BET, verdict=Verdict(True, 10, "")))


def test_a_sitting_with_wrong_bets_that_were_not_graded_is_not_called_faultless():
    class BigBettor(PerfectPlayer):
        def bet(self):
            return 500

    headings = []
    for player in (PerfectPlayer, BigBettor):
        driver = sit_down("table", setup_of("shoe-s17"), length=2, grade_bets=False)
        player(driver).play()
        headings.append(lead_of_run(RunResult(driver._run)).headline)
    assert headings == ["No mistakes", "Right on all that was graded"]
