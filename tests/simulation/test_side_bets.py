"""Side bets through the simulator: their wins, their luck, their swings, and pricing a run for other bets."""

import json
import math
import statistics
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import pairs, reference
from trainer.analysis.side_bets.deals import deals_of
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.counting.sides import ALWAYS, SidePlan, Sides, SideWager, Trigger
from trainer.game.side_bets import SIDE_BETS
from trainer.library.catalog import find_system
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.library.sides import house_edge
from trainer.library.table import Table
from trainer.pricing.price import Priced, price
from trainer.pricing.runs import Deal
from trainer.simulation.game import Game
from trainer.simulation.proposal import Terms, propose
from trainer.simulation.resizing import ResizedWalk
from trainer.simulation.results import Results
from trainer.simulation.runner import final
from trainer.simulation.sides.results import LUCK, SQUARES

RAMP, ONE = Ramp.parse("0:1,2:4,4:8"), Fraction(1)
AS_THE_REFERENCE = "--set burn_cards=0 --set deck_resolution=exact --chart basic"


def betting_on(names, preset="shoe-s17", table="", trigger=ALWAYS, **parts):
    """The table's rules change only the dealing here, so that no chart has to be worked out."""
    setup = Setup.default().with_game(preset)
    rules = setup.with_values(pairs(table)).rules
    names = [name for name in names if SIDE_BETS[name].suits(rules.differences)]
    for name in names:
        rules = rules.offering(name)
    sides = Sides(tuple(SideWager(rules.side_offers[name], ONE, trigger) for name in names))
    return Game(replace(strategy_for(setup), rules=rules, sides=sides), **parts)


def table_with(stakes, unit=10, **plan):
    setup = Setup.default().with_values({"side_bets": "; ".join(stakes.keys() - {"insurance"}) or "none"})
    staked = tuple((name, Fraction(stake)) for name, stake in stakes.items())
    return Table(replace(setup, sides=SidePlan(staked, **plan)), Betting(RAMP, BetOptions(Fraction(unit))))


@pytest.mark.parametrize(
    "row", [row for row in reference("side-bet-triggers.csv") if row["system"] != "perfect"], ids=lambda row: row["bet"]
)
def test_the_reference_triggers_shares_and_wins(ask, row):
    bet = f"--side {row['bet']} --pays {row['pays_to_one']}"
    second = "" if row["system"] == "hi-lo" else f"--side-system {row['system']}"
    side = ask(f"simulate --rounds 1000000 --seed 1 {AS_THE_REFERENCE} {bet} {second}")["side"]
    ends = {">=": side["at_or_above"], "<=": side["at_or_below"]}
    assert ("".join(f"{when}{end}" for when, end in ends.items() if end is not None) or "none") == row["trigger"]
    share = float(row["share_bet"])
    # Such rounds come in runs. They come late, too, so a card's difference at the cut moves them by a few percent.
    assert side["share_bet"] == pytest.approx(share, abs=0.05 * share + 3 * math.sqrt(10 * share / 1e6))
    win = float(row["win_per_100"])
    assert side["win_per_100"] == pytest.approx(win, abs=0.05 * win + 3 * side["standard_error_per_100"])


def test_a_shoe_that_ends_a_card_sooner_closes_the_gap_to_the_reference(ask):
    row = next(row for row in reference("side-bet-triggers.csv") if row["system"] == "crush")
    shoe = "--set penetration=233/312 --set deck_resolution=exact --chart basic"
    side = ask(f"simulate --rounds 10000000 --seed 1 {shoe} --side {row['bet']} --side-system crush")["side"]
    assert side["share_bet"] == pytest.approx(float(row["share_bet"]), rel=0.01)
    assert side["win_per_100"] == pytest.approx(float(row["win_per_100"]), rel=0.015)


@pytest.mark.parametrize("preset", ["european", "switch", "spanish-21"])
def test_off_the_top_each_bet_has_its_exact_edge(preset):
    game = betting_on(SIDE_BETS, preset, "shuffler=continuous csm_buffer=0")
    for name, side in final(game, 60_000).side_figures(Ramp(), ONE).items():
        exact = -house_edge(game.strategy.rules, name) / 100
        assert side.share_bet == 1
        assert side.mean == pytest.approx(exact, abs=3.5 * side.standard_error + 1e-6), name
        assert side.standard_error < 0.004, name


# A single deck dealt deep makes any slip in the chances of a card many times larger.
@pytest.mark.parametrize(
    ("preset", "table"),
    [
        ("shoe-s17", "decks=1 penetration=0.98 players=3 boxes=2"),
        ("european", "decks=2 penetration=0.9"),
        ("continuous", "decks=2 csm_buffer=40 hole_card=peek players=3"),
        ("switch", "decks=2"),
    ],
)
def test_the_luck_of_each_bet_averages_zero_and_is_most_of_its_scatter(preset, table):
    results = final(betting_on(SIDE_BETS, preset, table), 100_000)
    sums, figures = results.sides.sums.sum(axis=0), results.side_figures(Ramp(), ONE)
    for (name, side), own in zip(figures.items(), sums, strict=True):
        assert 0 < abs(own[LUCK]) < 3.5 * math.sqrt(own[SQUARES]), name
        assert side.standard_error < 0.7 * math.sqrt(own[SQUARES]) / results.rounds, name


def test_seeds_scatter_as_the_stated_errors_say():
    game = betting_on(["lucky-ladies", "bust"], trigger=Trigger(2))
    runs = [final(game, 20_000, seed, threads=1) for seed in range(30)]
    for figures in (
        [each.priced(RAMP, ONE / 4) for each in runs],
        [each.side_figures(RAMP, ONE)["bust"] for each in runs],
    ):
        stated = statistics.fmean(each.standard_error for each in figures)
        assert 0.7 < statistics.stdev(each.mean for each in figures) / stated < 1.35


def test_the_swings_of_the_bust_bet_and_the_main_bet_go_together():
    results = final(betting_on(["bust"]), 100_000)
    main, both = results.priced(Ramp()), results.priced(Ramp(), ONE)
    busts = (1 + both.sides.mean) / 3.5
    assert both.sides.variance == pytest.approx(3.5**2 * busts * (1 - busts), rel=0.02)
    assert both.sides.covariance > 0.7
    assert both.deviation**2 == pytest.approx(main.deviation**2 + both.sides.variance + 2 * both.sides.covariance)
    assert (both.average_bet, both.mean) == pytest.approx((2, main.mean + both.sides.mean))


def test_the_deviation_does_not_hang_on_how_many_jackpots_came():
    game = betting_on(["lucky-ladies"], table="shuffler=continuous csm_buffer=0")
    exact = sum(
        each.ways @ each.moments[:, 1] / math.perm(312, each.cards.shape[1])
        for each in deals_of(game.strategy.rules, game.strategy.sides.wagers[0].offer)
    )
    # Half of it is from the jackpot, of which each run meets about three.
    squares = [final(game, 200_000, seed).sides.products[:, 0].sum() / 200_000 for seed in range(5)]
    assert squares == pytest.approx([exact] * 5, rel=0.05)
    assert statistics.fmean(squares) == pytest.approx(exact, rel=0.02)


def test_a_run_with_cover_that_never_holds_a_bet_prices_as_one_without():
    ramp, cover = Ramp.parse("-1:0,0:1,2:2"), Tactics(cover=parse_cover("at-most-double"))
    plain, covered = (
        final(betting_on(["21+3", "bust"], table="players=2", betting=Betting(ramp, tactics=tactics)), 20_000)
        for tactics in (Tactics(), cover)
    )
    own, theirs = plain.priced(ramp, ONE / 2), covered.priced(ramp, ONE / 2)
    assert (own.mean, own.deviation, own.standard_error) == pytest.approx(
        (theirs.mean, theirs.deviation, theirs.standard_error)
    )
    assert plain.side_figures(ramp, ONE)["bust"].share_bet == pytest.approx(own.played_share)


@pytest.fixture(scope="module")
def ladies():
    return price(table_with({"lucky-ladies": 25, "under-13": 10}), Deal(500_000, cached=False))


def test_stakes_stay_in_money_whatever_the_unit_and_the_ramp(ladies):
    table = ladies.table.with_ramp(Ramp.parse("0:1,1:3"), Fraction(25))
    other = Priced(table, ladies.results)
    assert table.deal_id == ladies.table.deal_id
    assert other.side_win("lucky-ladies").mean == pytest.approx(ladies.side_win("lucky-ladies").mean)
    on_the_side = sum(other.side_win(name).mean for name in other.sides)
    assert other.win.mean == pytest.approx(other.hour.win(ladies.results.priced(table.placed).mean) + on_the_side)
    assert ladies.side_win("lucky-ladies").is_clear
    assert ladies.side_win("royal-match").mean == 0


def test_no_side_bet_is_made_in_a_round_that_is_sat_out(ladies):
    sitting_out = Priced(ladies.table.with_ramp(Ramp.parse("-1:0,0:1")), ladies.results)
    assert ladies.sides["under-13"].share_bet > 0 == sitting_out.sides["under-13"].share_bet
    assert sitting_out.sides["lucky-ladies"] == ladies.sides["lucky-ladies"]


def test_resizing_and_a_proposal_leave_the_stakes_as_they_are(ladies):
    halved = Priced(ladies.table.with_ramp(RAMP, Fraction(5)), ladies.results).walk(1000)
    resized = ladies.walk(1000).resized(0.5)
    assert (resized.mean, resized.deviation) == pytest.approx((halved.mean, halved.deviation))
    assert ResizedWalk(ladies.walk(1000), {ONE: ONE / 2}).lifetime_ruin == pytest.approx(halved.lifetime_ruin)
    table = ladies.table
    proposal = propose(ladies.results, table.betting, table.setup.rules, Terms(5000, 0.05, Fraction(100)))
    assert proposal.figures == Priced(table.with_ramp(proposal.ramp, proposal.unit), ladies.results).figures


def test_side_bets_come_back_from_json(ladies):
    never_met = final(betting_on(["bust"], trigger=Trigger(300)), 100)
    for results in (ladies.results, never_met):
        restored = Results.from_data(json.loads(json.dumps(results.as_data())))
        assert (restored, restored.priced(RAMP, ONE)) == (results, results.priced(RAMP, ONE))


def test_insurance_by_a_ten_count_wins_more():
    by_tens = table_with({}, second=find_system("archer"), by_second=frozenset(["insurance"]))
    better, usual = (price(each, Deal(500_000, cached=False)) for each in (by_tens, table_with({})))
    assert better.beats(usual).mean > 0
    assert better.beats(usual).is_clear


def test_the_command_covers_both_bets(ask):
    alone, both = (ask(f"simulate --rounds 250000 --seed 1 --ramp {RAMP} {side}") for side in ("", "--side over-13"))
    assert "side" not in alone
    assert both["win_per_100"] == pytest.approx(alone["win_per_100"] + both["side"]["win_per_100"])
    assert both["average_bet"] == pytest.approx(alone["average_bet"] + both["side"]["share_bet"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pays 9", "--side"),
        ("--side-system crush", "needs --side"),
        ("--side ladies", "lucky-ladies"),
        ("--side super-match", "variant=switch"),
        ("--side royal-match --pays 25", "2 prizes"),
        ("--side over-13 --side-system wig", "snyder-over-under"),
        ("--side over-13 --side-system lost.csv", "lost.csv"),
    ],
)
def test_bad_input(refuse, options, cause):
    assert cause in refuse(f"simulate --rounds 10 {options}")
