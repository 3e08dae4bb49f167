"""Seeded runs against published and exact figures, within three and a half standard errors of both."""

import math
from dataclasses import replace

import pytest

from tests.support import reference, rules_of, strategy_of
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library import analyses, analysis_cache
from trainer.library.catalog import presets
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Errors, Game
from trainer.simulation.runner import final

RAMP = "0:1,1:2,2:4,3:8,4:12"
SURE = 3.5


def near(published, *errors):
    return pytest.approx(float(published), abs=SURE * math.hypot(*map(float, errors)))


@pytest.mark.parametrize(
    ("rules", "edge"), [("", 0.426), ("--set hit_soft_17=true", 0.639), ("--set hole_card=none", 0.537)]
)
def test_flat_bet_edges_with_a_cut_card(ask, rules, edge):
    run = ask(f"simulate --rounds 2000000 --seed 1 --chart basic {rules}")
    assert -run["win_per_100"] == near(edge, run["standard_error_per_100"], 0.002)
    assert (run["score"], run["n0"], run["ramp"]) == (0, None, {"0": 1})


def test_frequency_and_advantage_by_true_count(ask):
    run = ask(f"simulate --rounds 10000000 --seed 1 --ramp {RAMP} --set deck_resolution=exact")
    assert run["win_per_100"] == near(1.704, run["standard_error_per_100"], 0.012)
    assert run["sd_per_100"] == pytest.approx(39.1, abs=0.3)
    assert run["score"] == pytest.approx(1e6 / run["n0"]) == pytest.approx(19, abs=1.5)
    for row in reference("true-counts.csv"):
        found, share = run["by_true_count"][row["true_count"]], float(row["share"])
        assert found["share"] == pytest.approx(share, rel=0.03)
        error = 15 / math.sqrt(share * run["rounds"])
        assert found["advantage_percent"] == near(row["advantage_percent"], row["standard_error"], error)


@pytest.mark.parametrize("row", reference("spreads.csv"), ids=lambda row: row["options"])
def test_betting_plans_against_an_independent_simulation(ask, row):
    game = "--chart basic --set burn_cards=0 --set deck_resolution=exact"
    run = ask(f"simulate --rounds 4000000 --seed 1 {game} {row['options']}")
    assert run["win_per_100"] == near(row["win_per_100"], row["standard_error"], run["standard_error_per_100"])
    assert run["sd_per_100"] == pytest.approx(float(row["sd_per_100"]), rel=0.01)


@pytest.mark.parametrize("row", reference("spanish21-spreads.csv"), ids=lambda row: f"{row['rules']} {row['ramp']}")
def test_spanish_21_against_an_independent_simulation(ask, row):
    rules = " ".join(f"--set {each}" for each in [*row["rules"].split(), "burn_cards=0", "deck_resolution=exact"])
    run = ask(f"simulate --rounds 1000000 --seed 1 --rules spanish-21 --chart basic {rules} --ramp={row['ramp']}")
    assert run["win_per_100"] == near(row["win_per_100"], row["standard_error"], run["standard_error_per_100"])
    assert run["sd_per_100"] == pytest.approx(float(row["sd_per_100"]), rel=0.025)


# The other rows each need an analysis that takes seconds.
@pytest.mark.parametrize("row", reference("covariance.csv")[-1:])
def test_two_hands_swing_together_as_published(row):
    rules = replace(
        Setup.default().rules,
        decks=int(row["decks"]),
        hit_soft_17=row["soft17"] == "H17",
        double_after_split=row["das"] == "yes",
        surrender="late" if row["surrender"] == "yes" else "none",
        resplit_aces=row["resplit_aces"] == "yes",
    )
    setup = replace(Setup.default(), rules=rules, chart="basic")
    strategy = strategy_for(setup)
    two_hands = Ramp.parse("0:2x1")
    variance = final(Game(strategy), 1_000_000).priced(Ramp()).deviation ** 2
    of_both = final(Game(strategy, Betting(two_hands)), 1_000_000).priced(two_hands).deviation ** 2
    assert variance == pytest.approx(float(row["variance"]), abs=0.012)
    assert of_both / 2 - variance == pytest.approx(float(row["covariance"]), abs=0.015)


def test_hands_the_average_bet_and_the_share_played(ask):
    run = ask("simulate --rounds 200000 --seed 1 --ramp 0:0,1:3,2:2x4")
    shares = {int(count): each["share"] for count, each in run["by_true_count"].items()}
    high = sum(share for count, share in shares.items() if count >= 2)
    assert (run["ramp"], run["hands"]) == ({"0": 0, "1": 3, "2": 4}, {"0": 1, "1": 1, "2": 2})
    assert run["played_share"] == pytest.approx(shares[1] + high)
    assert run["average_bet"] == pytest.approx((3 * shares[1] + 8 * high) / (shares[1] + high))


def test_a_count_that_starts_below_the_leaving_count_still_plays_each_first_round(ask):
    run = ask("simulate --rounds 1000 --leave-below 300")
    assert (run["rounds"], list(run["by_true_count"])) == (1000, ["0"])


def test_one_seed_gives_one_result_on_any_number_of_threads(ask):
    runs = [
        ask(f"simulate --rounds 700001 --seed {seed} --threads {n} --ramp -1:0,1:2.5")
        for seed, n in ((4, 1), (4, 3), (5, 1))
    ]
    one, three, other = ({**run, "seconds": 0} for run in runs)
    assert one == three != other
    assert (one["rounds"], one["ramp"]) == (700001, {"-1": 0, "1": 2.5})


def test_a_continuous_shuffler_leaves_nothing_to_count(ask):
    assert list(ask("simulate --rounds 1000 --rules continuous")["by_true_count"]) == ["0"]


@pytest.mark.parametrize(
    "errors", [Errors(slip_rate=0.1, slips=(-4, 4)), Errors(bet_rate=0.9), Errors(insurance_rate=1)]
)
def test_errors_cost_money(errors):
    game, ramp = Game(strategy_of()), Ramp.parse(RAMP)
    perfect, erring = (final(each, 500_000).priced(ramp) for each in (game, replace(game, errors=errors)))
    assert erring.mean / erring.average_bet < 0.8 * perfect.mean / perfect.average_bet


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--ramp 0:0", "never bets"),
        ("--ramp 1:1,1:2", "two bets"),
        ("--ramp 1:-1", "units"),
        ("--ramp 0:4x1", "hands"),
        ("--cover wig", "not a cover rule"),
        ("--leave-below soon", "--leave-below"),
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
        if analysis_cache.analysed_rules(rules_of(row["rules"])) == analysis_cache.analysed_rules(setup.rules):
            exact = float(row["basic_strategy"])
    figures = final(Game(strategy_for(setup)), 500_000).priced(Ramp())
    edge, error = (100 * each / figures.average_bet for each in (-figures.mean, figures.standard_error))
    # The analysis plays each hand by its very cards, which a chart of totals cannot quite match.
    assert -SURE * error - 0.005 < edge - exact < SURE * error + 0.05 / setup.rules.decks
