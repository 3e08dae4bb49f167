import pytest

from tests.readiness.learners import AT_TABLE, RAMP, SIXTEEN, bet, learner, logged
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.readiness.answers.measuring import measure
from trainer.readiness.answers.sample import Sample

USUAL = Betting(RAMP)


def measured(rows, betting=USUAL):
    return measure(logged(rows), Table(Setup.default(), betting))


def count_check(slip, **question):
    return "running-count", {"cards": ["7s"] * 20, **question}, 0, slip


@pytest.mark.parametrize(("link", "is_the_play"), [("count", False), ("index", True)])
def test_a_miss_is_charged_to_its_cause_alone(link, is_the_play):
    cause = {"cards": ["2s"] * 10, "running_count": 10, "their_running_count": 10 if is_the_play else -1}
    sample = measured([("play", SIXTEEN, "stand", "hit", AT_TABLE), ("cause", cause, "", link, AT_TABLE)])
    assert (bool(sample.plays), bool(sample.counts[0].slip)) == (is_the_play, not is_the_play)


@pytest.mark.parametrize(("count", "wrong_bets"), [(1, 0), (4, 3)])
def test_bets_missed_before_a_failed_quiz_are_the_lost_count(count, wrong_bets):
    rows = [bet(3, 1, **AT_TABLE)] * 3 + [("running-count", {"cards": ["2s"] * 4}, 4, count, AT_TABLE)]
    assert len(measured(rows).bets) == wrong_bets


def test_slips_at_a_pace_beyond_the_tables_are_left_out():
    pushed = [count_check(1, pace_ms=250, adapted_from=900)] * 30
    sample = measured(pushed + [count_check(0)] * 15)
    assert [check.slip for check in sample.counts] == [0] * 15


def test_fast_drills_alone_count_for_more_cards_and_slow_ones_for_fewer():
    fast, usual, slow = measured([count_check(1, pace_ms=pace) for pace in (275, 900, 1800)]).counts
    assert (fast.table_cards, usual.table_cards, slow.table_cards) == (160, 20, 10)


def test_a_bet_under_another_unit_is_read_in_units():
    assert {each.units for each in measured([bet(4, 6, unit=25), bet(4, 2, unit=25)]).bets} == {None, 2}


def test_a_bet_under_another_ramp_counts_only_where_the_ramps_agree():
    timid = Ramp.parse("1:1,2:2")
    sample = measured([bet(level, timid.units(level), timid) for level in range(6)])
    assert {each.level for each in sample.bets} == {0, 1, 2}


def test_cover_and_close_calls_are_not_wrong_bets():
    rows = [bet(5, 2, correct=True), bet(3, 2, correct=True, mark="close-call")]
    assert [each.units for each in measured(rows).bets] == [None]


def test_a_bet_adjusted_for_aces_belongs_to_the_step_that_was_called_for():
    row = ("bet", {"true_count": 1, "ramp": str(RAMP), "unit": 10}, 40, 10)
    assert [each.level for each in measured([row], Betting(RAMP, BetOptions(ace_side_count=True))).bets] == [3]


def test_aided_and_minimal_answers_are_not_evidence():
    odd = [{}, {"cards": ["x", 3], "up": None}, {"cards": "Ts"}, {"cards": ["Ts", "Ts", "9s"], "up": "2"}]
    skills = ("running-count", "tray", "true-count", "play", "bet", "cause")
    rows = [(skill, question, "hit", given) for skill in skills for question in odd for given in ("stand", [], None)]
    assert measured(rows + [(*row[:4], {"aided": True}) for row in learner(30, 9, 9)]) == Sample()


def test_what_is_missing_follows_the_system_and_the_ramp():
    sample = measured([row for row in learner() if row[0] == "tray"][:8])
    assert sample.missing(Table(Setup.default(), USUAL))["tray"] == 2
    assert sample.missing(Table(Setup.default().with_system("ko"), Betting(Ramp()))) == {
        "running-count": 15,
        "play": 50,
    }


def test_minimum_bets_alone_are_not_enough():
    assert measured([bet(0, 1)] * 40).missing(Table(Setup.default(), USUAL))["bet"] == 5
