import pytest

from tests.readiness_learners import SIXTEEN, learner, logged
from tests.support import strategy_of
from trainer.coach.measuring import measure
from trainer.counting.chart import Spot
from trainer.counting.ramp import Ramp
from trainer.game.hand import Action
from trainer.library.catalog import find_system
from trainer.simulation.game import Errors

TABLE = {"run_id": "table"}


def measured(rows, system="hi-lo"):
    strategy = strategy_of()
    return measure(logged(rows), find_system(system), strategy.convention)


def errors_of(rows, lean=0):
    return measured(rows).errors(strategy_of().chart, lean)


def test_a_clean_sheet_has_no_errors_but_might_have():
    assert errors_of(learner()) == Errors()
    assert errors_of(learner(), 1.6).slip_rate > 0


def test_planted_errors_are_found():
    errors = errors_of(learner(tray_bias=30, tray_noise=15, slips=12))
    assert (errors.tray_bias, errors.tray_noise) == (pytest.approx(30, abs=6), pytest.approx(15, abs=6))
    assert (errors.slip_rate, set(errors.slips)) == (pytest.approx(0.01), {-2, 2})


@pytest.mark.parametrize(("link", "plays"), [("count", False), ("index", True)])
def test_a_miss_is_charged_to_its_cause_alone(link, plays):
    cause = {"cards": ["2s"] * 10, "running_count": 10, "their_running_count": 10 if plays else -1}
    errors = errors_of([("play", SIXTEEN, "stand", "hit", TABLE), ("cause", cause, "", link, TABLE)])
    assert (bool(errors.plays), bool(errors.slip_rate)) == (plays, not plays)


@pytest.mark.parametrize(("count", "bet_rate"), [(1, 0), (4, 1)])
def test_bets_missed_before_a_failed_quiz_are_the_lost_count(count, bet_rate):
    rows = [("bet", {}, 40, 10, TABLE)] * 3 + [("running-count", {"cards": ["2s"] * 4}, 4, count, TABLE)]
    assert errors_of(rows).bet_rate == bet_rate


def test_a_misread_tray_is_not_also_a_wrong_division():
    wrong = [("true-count", {"running_count": 12, "cards_left": 104}, 6, 4)]
    assert errors_of(learner(tray_bias=52) + wrong).division_rate == 0
    assert errors_of(learner() + wrong).division_rate > 0


def test_a_missed_sixteen_does_not_spoil_eights():
    plays = errors_of([("play", SIXTEEN, "stand", "hit")] * 4).plays
    assert plays[Spot("hard", 16, 10)] == (1, Action.HIT)
    assert plays[Spot("pair", 8, 10)][0] == 0


def test_aided_and_minimal_answers_are_not_evidence():
    odd = [{}, {"cards": ["x", 3], "up": None}, {"cards": "Ts"}, {"cards": ["Ts", "Ts", "9s"], "up": "2"}]
    skills = ("running-count", "tray", "play", "cause")
    rows = [(skill, question, "hit", given) for skill in skills for question in odd for given in ("stand", [], None)]
    assert errors_of(rows + [(*row, {"aided": True}) for row in learner(30, 9, 9)]) == Errors()


def test_what_is_missing_follows_the_system_and_the_ramp():
    rows = [row for row in learner() if row[0] == "tray"][:8]
    assert measured(rows).missing(strategy_of().system, Ramp.parse("0:1,2:4"))["tray"] == 12
    assert measured(rows, "ko").missing(find_system("ko"), Ramp()) == {"running-count": 15, "play": 50}
