"""Seeded runs against published and exact figures, within three and a half standard errors."""

import math
from dataclasses import replace

import pytest

from tests.support import reference, rules_of, strategy_of
from trainer.counting.ramp import Ramp
from trainer.library import analyses, chart_cache
from trainer.library.catalog import presets
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Errors, Game
from trainer.simulation.runner import final

RAMP = "0:1,1:2,2:4,3:8,4:12"
SURE = 3.5


@pytest.mark.parametrize(
    ("rules", "edge"), [("", 0.426), ("--set hit_soft_17=true", 0.639), ("--set hole_card=none", 0.537)]
)
def test_flat_bet_edges_with_a_cut_card(ask, rules, edge):
    run = ask(f"simulate --rounds 20000000 --seed 1 --chart basic {rules}")
    assert -run["win_per_100"] == pytest.approx(edge, abs=SURE * run["standard_error_per_100"])
    assert (run["score"], run["n0"], run["ramp"]) == (0, None, {"0": 1})


def test_frequency_and_advantage_by_true_count(ask):
    run = ask(f"simulate --rounds 30000000 --seed 1 --ramp {RAMP} --set deck_resolution=exact")
    assert run["win_per_100"] == pytest.approx(1.704, abs=SURE * run["standard_error_per_100"])
    assert run["sd_per_100"] == pytest.approx(39.1, abs=0.3)
    assert run["score"] == pytest.approx(1e6 / run["n0"]) == pytest.approx(19, abs=5)
    for row in reference("true-counts.csv"):
        found, share = run["by_true_count"][row["true_count"]], float(row["share"])
        assert found["share"] == pytest.approx(share, rel=0.02)
        error = 115 / math.sqrt(share * run["rounds"])
        assert found["advantage_percent"] == pytest.approx(float(row["advantage_percent"]), abs=SURE * error)


def test_one_seed_gives_one_result_on_any_number_of_threads(ask):
    runs = [
        ask(f"simulate --rounds 1700001 --seed {seed} --threads {n} --ramp -1:0,1:2.5")
        for seed, n in ((4, 1), (4, 3), (5, 1))
    ]
    one, three, other = ({**run, "seconds": 0} for run in runs)
    assert one == three != other
    assert (one["rounds"], one["ramp"]) == (1700001, {"-1": 0, "1": 2.5})


def test_a_continuous_shuffler_leaves_nothing_to_count(ask):
    assert list(ask("simulate --rounds 1000 --rules continuous")["by_true_count"]) == ["0"]


@pytest.mark.parametrize(
    "errors", [Errors(slip_rate=0.1, slips=(-4, 4)), Errors(bet_rate=0.9), Errors(insurance_rate=1)]
)
def test_errors_cost_money(errors):
    game, ramp = Game(strategy_of()), Ramp.parse(RAMP)
    perfect, erring = (final(each, 4_000_000).priced(ramp) for each in (game, replace(game, errors=errors)))
    assert erring.mean / erring.average_bet < 0.8 * perfect.mean / perfect.average_bet


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--ramp 0:0", "never bets"),
        ("--ramp 1:1,1:2", "two bets"),
        ("--ramp 1:-1", "units"),
        ("--threads 0", "--threads"),
        ("--set decks=infinite", "infinite"),
    ],
)
def test_bad_input(refuse, options, cause):
    assert cause in refuse(f"simulate --rounds 10 {options}")


@pytest.mark.parametrize("preset", presets())
def test_shuffled_after_every_round_the_edge_is_that_of_the_analysis(preset):
    setup = replace(Setup.default().with_game(preset, {"shuffler": "continuous", "csm_buffer": 0}), chart="basic")
    exact = analyses.basics(setup.rules).house_edge
    for row in reference("edges.csv"):
        if chart_cache.analysed_rules(rules_of(row["rules"])) == chart_cache.analysed_rules(setup.rules):
            exact = float(row["basic_strategy"])
    figures = final(Game(strategy_for(setup)), 10_000_000).priced(Ramp())
    edge, error = (100 * each / figures.average_bet for each in (-figures.mean, figures.standard_error))
    assert edge == pytest.approx(exact, abs=SURE * error)
