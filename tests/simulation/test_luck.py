"""Taking the luck out leaves the mean alone, and the errors that are stated are honest."""

import json
import math
import statistics
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import pairs
from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Errors, Game
from trainer.simulation.results import Results
from trainer.simulation.runner import final

RAMP = Ramp.parse("0:1,1:2,2:4,3:8,4:12")
COVERED = Betting(Ramp.parse("0:1,2:2x4"), tactics=Tactics(Fraction(-2), parse_cover("no-raise-after-loss")))


def game_of(preset, table="", **parts):
    """The table's rules change only the dealing here, so that no chart has to be worked out."""
    setup = Setup.default().with_game(preset)
    return Game(replace(strategy_for(setup), rules=setup.with_values(pairs(table)).rules), **parts)


# A single deck dealt deep makes any slip in the chances of a card many times larger.
@pytest.mark.parametrize(
    ("preset", "table", "least_gain"),
    [
        ("shoe-s17", "", 50),
        ("shoe-s17", "decks=1 penetration=0.98 players=4 boxes=2", 5),
        ("single-deck", "players=3 seat=2", 10),
        ("european", "decks=1 penetration=0.9", 5),
        ("continuous", "decks=2 csm_buffer=40 hole_card=peek players=5", 20),
        ("switch", "decks=2", 15),
        ("free-bet", "decks=1", 10),
        ("spanish-21", "", 50),
        ("spanish-21", "decks=1 penetration=0.9 bonus_after_split=false", 5),
        ("five-card-charlie", "", 50),
    ],
)
def test_the_luck_averages_zero_and_is_most_of_the_scatter(preset, table, least_gain):
    figures = final(game_of(preset, table), 1_500_000).priced(Ramp())
    plain_error = figures.deviation / math.sqrt(figures.rounds)
    assert 0 < abs(figures.luck) < 3.5 * plain_error
    assert (plain_error / figures.standard_error) ** 2 > least_gain


@pytest.fixture(scope="module")
def seeds():
    game = game_of("double-deck", errors=Errors(slip_rate=0.02, tray_noise=8, bet_rate=0.1))
    return [final(game, 20_000, seed, threads=1) for seed in range(30)]


@pytest.mark.parametrize("ramp", [RAMP, Ramp(), Ramp.parse("0:0,3:20")], ids=str)
def test_seeds_scatter_as_the_stated_error_says_for_any_ramp(seeds, ramp):
    runs = [each.priced(ramp) for each in seeds]
    stated = statistics.fmean(run.standard_error for run in runs)
    assert 0.7 < statistics.stdev(run.mean for run in runs) / stated < 1.35


def test_a_gap_between_runs_of_one_seed_is_sharper_than_either(seeds):
    wider = Ramp.parse("0:1,1:2,2:4,3:9,4:12")
    gaps = [each.beats(wider, each, RAMP) for each in seeds]
    stated = statistics.fmean(gap.standard_error for gap in gaps)
    assert 0.7 < statistics.stdev(gap.mean for gap in gaps) / stated < 1.35
    assert stated < seeds[0].priced(RAMP).standard_error / 5


def test_a_few_shoes_claim_no_more_than_the_plain_error():
    figures = final(game_of("shoe-s17"), 400).priced(RAMP)
    assert figures.standard_error == pytest.approx(figures.deviation / 20)


@pytest.mark.parametrize("betting", [Betting(RAMP), COVERED])
def test_results_come_back_from_json_with_the_same_figures(betting):
    results = final(game_of("shoe-s17", betting=betting), 20_000)
    restored = Results.from_data(json.loads(json.dumps(results.as_data())))
    assert (restored.priced(betting.ramp), restored.walks) == (results.priced(betting.ramp), results.walks)


def test_dealing_to_an_error_stops_at_one_place_on_any_number_of_threads(ask):
    one, three = ({**ask(f"simulate --error 0.04 --seed 2 --ramp {RAMP} --threads {n}"), "seconds": 0} for n in (1, 3))
    assert one == three
    assert 0.03 < one["standard_error_per_100"] <= 0.04


def test_a_ramp_that_seldom_bets_is_not_called_precise_after_a_few_bets(ask):
    run = ask("simulate --error 5 --seed 1 --ramp 0:0,8:1")
    assert run["rounds"] * run["played_share"] >= 2000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--rounds or --error"),
        ("--rounds 5 --error 1", "either"),
        ("--error 0", "more than 0"),
        ("--error 0.0000001", "so small"),
    ],
)
def test_a_length_that_cannot_be_dealt_is_refused(refuse, options, cause):
    assert cause in refuse(f"simulate {options}")
