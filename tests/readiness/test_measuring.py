from fractions import Fraction

import pytest

from tests.readiness.learners import AT_TABLE, RAMP, SIXTEEN, bet, learner, logged
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.readiness.answers.measuring import measure
from trainer.readiness.answers.sample import Sample

USUAL = Betting(RAMP)


def measured(rows, betting=USUAL, setup=None):
    return measure(logged(rows), Table(setup or Setup.default(), betting))


def count_check(slip, **question):
    return "running-count", {"cards": ["7s"] * 20, **question}, 0, slip


@pytest.mark.parametrize(("link", "blamed"), [("count", "running-count"), ("tray", "tray"), ("index", None)])
def test_a_miss_is_put_down_to_its_cause(link, blamed):
    cause = {"cards": ["2s"] * 10, "running_count": 10, "their_running_count": -1 if link == "count" else 10}
    sample = measured([("play", SIXTEEN, "stand", "hit", AT_TABLE), ("cause", cause, "", link, AT_TABLE)])
    assert (sample.plays[0].blamed, bool(sample.counts[0].slip)) == (blamed, link == "count")


@pytest.mark.parametrize("count", [1, 4])
def test_bets_missed_before_a_failed_quiz_may_be_the_count(count):
    rows = [bet(3, 1, **AT_TABLE)] * 3 + [("running-count", {"cards": ["2s"] * 4}, 4, count, AT_TABLE)]
    assert [bool(each.blamed) for each in measured(rows).bets] == [count != 4] * 3


def test_slips_at_a_pace_beyond_the_tables_are_left_out():
    pushed = [count_check(1, pace_ms=250, adapted_from=900)] * 30
    sample = measured(pushed + [count_check(0)] * 15)
    assert [check.slip for check in sample.counts] == [0] * 15


def test_fast_drills_alone_count_for_more_cards_and_slow_ones_for_fewer():
    fast, usual, slow = measured([count_check(1, pace_ms=pace) for pace in (275, 900, 1800)]).counts
    assert (fast.table_cards, usual.table_cards, slow.table_cards) == (160, 20, 10)


def test_no_answer_is_a_wrong_answer():
    rows = [
        ("running-count", {"cards": ["7s"] * 20}, 0, None),
        ("tray", {"cards_left": 104}, 2, None),
        ("true-count", {"running_count": 0, "cards_left": 104}, 0, None),
        ("aces", {"cards": ["As"]}, 1, None),
        ("play", SIXTEEN, "stand", None),
        (*bet(5, 8)[:3], None),
    ]
    sample = measured(rows)
    assert all([sample.counts[0].slip, sample.trays[0].too_many, sample.divisions[0].too_high])
    assert (sample.aces[0].too_many, sample.plays[0].made, sample.bets[0].extra_units) == (None, None, -7)


def test_a_bet_under_another_unit_is_read_in_units():
    assert [each.extra_units for each in measured([bet(4, 6, unit=25), bet(4, 2, unit=25)]).bets] == [0, -4]


def test_a_bet_under_another_ramp_counts_only_where_the_ramps_agree():
    timid = Ramp.parse("1:1,2:2")
    sample = measured([bet(level, timid.units(level), timid) for level in range(6)])
    assert {each.level for each in sample.bets} == {0, 1, 2}


def test_a_bet_that_a_low_limit_held_down_says_nothing_of_a_higher_one():
    held = ("bet", {"true_count": 6, "ramp": str(RAMP), "unit": 10}, 40, 40, {"setup": {"rules": {"table_max": 40}}})
    assert not measured([held]).bets
    assert measured([held], setup=Setup.default().with_values({"table_max": 40})).bets


def test_a_close_call_is_priced_as_it_was_bet_and_put_down_to_the_tray():
    [close_call] = measured([bet(3, 2, correct=True, mark="close-call", **AT_TABLE)]).bets
    assert (close_call.extra_units, close_call.blamed) == (-2, "tray")


def test_a_bet_adjusted_for_aces_belongs_to_the_step_that_was_called_for():
    question = {"running_count": 2, "decks_left": 2, "true_count": 1, "aces_left": 10, "unit": 10}
    betting, setup = Betting(RAMP, BetOptions(ace_side_count=True)), Setup.default().with_system("hi-opt-2")
    assert [each.level for each in measured([("bet", question, 40, 10)], betting, setup).bets] == [3]


def test_staying_is_evidence_only_where_one_could_leave_and_todays_plan_stays():
    rows = [bet(-3, 1, **AT_TABLE), bet(1, 1, **AT_TABLE), bet(2, 2, drill="check-out", run_id="old")]
    leaving = Betting(RAMP, tactics=Tactics(Fraction(-1)))
    assert [each.level for each in measured(rows, leaving).leavings] == [1]


@pytest.mark.parametrize(("drill", "errors"), [("table", [-1, -2, -3, -1]), ("check-out", [-1, -1, -1, -1])])
def test_ace_errors_that_the_table_put_right_add_up_through_a_shoe(drill, errors):
    rows = [("aces", {"cards": ["As"] * aces}, aces, aces - 1, {"drill": drill}) for aces in (2, 4, 6, 2)]
    assert [each.too_many for each in measured(rows).aces] == errors


def test_a_pause_or_a_break_is_not_slow_play():
    rows = [bet(0, 1, response_ms=ms, paused=paused) for ms, paused in ((9000, True), (600_000, False), (9000, False))]
    assert [each.seconds for each in measured(rows).thoughts] == [9]


def test_aided_and_minimal_answers_are_not_evidence():
    odd = [{}, {"cards": ["x", 3], "up": None}, {"cards": "Ts"}, {"cards": ["Ts", "Ts", "9s"], "up": "2"}]
    skills = ("running-count", "tray", "true-count", "play", "bet", "cause", "leave", "join", "aces", "switch")
    rows = [(skill, question, "hit", given) for skill in skills for question in odd for given in ("stand", [], None)]
    sample = measured(rows + [(*row[:4], {"aided": True}) for row in learner(30, 9, 9)])
    assert sample == Sample(thoughts=sample.thoughts)


def test_what_is_missing_follows_the_system_and_the_ramp():
    sample = measured([row for row in learner() if row[0] == "tray"][:8])
    assert sample.missing(Table(Setup.default(), USUAL))["tray"] == 2
    assert sample.missing(Table(Setup.default().with_system("ko"), Betting(Ramp()))) == {
        "running-count": 15,
        "play": 50,
    }


def test_minimum_bets_alone_are_not_enough():
    assert measured([bet(0, 1)] * 40).missing(Table(Setup.default(), USUAL))["bet"] == 5
