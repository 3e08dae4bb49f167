"""An hour holds the time of its hands, its shuffles and its moves."""

import csv
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from tests.support import pairs
from trainer.base.errors import InputError
from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.timing import BY_MACHINE, Timing
from trainer.pricing.price import Price

price = Price(250_000)
REFERENCE = list(csv.DictReader((Path(__file__).parents[1] / "reference/time-events.csv").read_text().splitlines()))
BASIC = "--chart basic --set deck_resolution=exact --rounds 250000 --seed 1"


@cache
def table(rules="", ramp="0:1", **counts):
    setup = replace(Setup.default().with_values(pairs(rules)), chart="basic")
    return Table(setup, Betting(Ramp.parse(ramp), tactics=Tactics(**{k: Fraction(v) for k, v in counts.items()})))


def hour(table, **timing):
    return price(replace(table, timing=Timing(**timing))).hour


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['players']}{row['leave_below']}")
def test_simulate_agrees_with_an_independent_simulation(ask, row):
    plan = f"--set players={row['players']}" + (f" --leave-below {row['leave_below']}" if row["leave_below"] else "")
    for seconds, flag in ((0, "--move-minutes 0"), (180, ""), (300, "--move-minutes 5")):
        found = ask(f"simulate {BASIC} {plan} {flag}")
        rounds = found["rounds_per_hour"]
        assert rounds == pytest.approx(float(row[f"rounds_per_hour_walk_{seconds}"]), rel=0.02)
        assert 100 * found["moves_per_hour"] / rounds == pytest.approx(
            float(row["departures_per_100_rounds"]), rel=0.02
        )
        assert found["win_per_hour"] == pytest.approx(found["win_per_100"] / 100 * rounds)
        assert found["sd_per_hour"] == pytest.approx(found["sd_per_100"] / 10 * rounds**0.5)


@pytest.mark.parametrize(
    ("rules", "ramp", "hands"),
    [
        ("", "0:1", 2),
        ("players=3 boxes=2", "0:1", 5),
        ("players=7", "0:2x4", 8),  # there is no room for the second hand
        ("variant=switch", "0:1", 3),
        ("", "0:2x1", 3),
        ("players=3", "0:0,1:1", 3),  # a shuffler never gets to +1
    ],
)
def test_a_round_takes_as_long_as_its_hands(rules, ramp, hands):
    assert hour(table(f"{rules} shuffler=continuous", ramp)).rounds == pytest.approx(3600 / 7.5 / hands)


@pytest.mark.parametrize(("decks", "by_hand"), [(1, 30), (2, 30), (4, 60), (8, 120)])
def test_a_shuffle_takes_its_time(decks, by_hand):
    dealt = table(f"decks={decks}")
    shuffles = price(dealt).results.shuffles / 250_000
    assert hour(dealt).rounds == pytest.approx(3600 / (15 + by_hand * shuffles))
    assert hour(dealt, shuffle=BY_MACHINE).rounds == pytest.approx(3600 / (15 + 30 * shuffles))


def test_a_typed_pace_is_that_of_someone_who_never_leaves():
    assert hour(table("players=2", "-1:0,0:1,2:2x4"), rounds_per_hour=90).rounds == pytest.approx(90)
    # By the reference's shuffles and departures for a lone player.
    a_round = 3600 / 100 - 90 * 0.02329
    expected = 3600 / (a_round + 90 * 0.01048 + 180 * 0.03376)
    leaving = table("deck_resolution=exact", leave_below=-1)
    assert hour(leaving, rounds_per_hour=100).rounds == pytest.approx(expected, rel=0.005)


def test_leaving_sooner_wins_more_a_round_and_less_an_hour():
    sooner, later = (price(table(ramp="0:1,1:2,2:6,3:8", leave_below=count)) for count in (0, -1))
    assert sooner.figures.mean > later.figures.mean
    assert later.win.clearly_above(sooner.win)


def test_a_back_counter_is_paid_for_the_rounds_that_are_played_and_waits_through_the_rest():
    priced = price(table("players=3", "0:4", enter_at=2, exit_below=0))
    played = priced.figures.played_share
    assert price(table("players=3", "0:4", enter_at=2)).figures.played_share < played < 0.35
    assert 3600 / priced.hour.rounds == pytest.approx(7.5 * (3 + played) + 90 * priced.results.shuffles / 250_000)
    by_ramp, by_plan = price(table("players=3", "1:0,2:4")), price(table("players=3", "0:4", enter_at=2))
    assert (by_plan.win.mean, by_plan.win.error) == pytest.approx((by_ramp.win.mean, by_ramp.win.error))


def test_nobody_joins_where_there_is_no_entry_in_mid_shoe():
    assert price(table("players=3 mid_shoe_entry=false", enter_at=1)).figures.played_share == 0
    free, barred = (price(table(f"players=3 mid_shoe_entry={entry}", "-1:0,0:1")) for entry in ("true", "false"))
    assert barred.figures.played_share < 0.7 * free.figures.played_share


@pytest.mark.parametrize(
    ("dealt", "is_refused"),
    [
        (table(ramp="0:0,1:1"), True),
        (table(ramp="-3:0,-2:1"), True),
        (table(enter_at=2), True),
        (table(enter_at=0, exit_below=-1, leave_below=-2), True),
        (table(enter_at=0, exit_below=-1, leave_below=-1), False),
        (table(ramp="-2:0,-1:1", leave_below=-1), False),
        (table("shuffler=continuous", "-1:0,0:1"), False),
        (table("players=2", enter_at=2), False),
    ],
)
def test_a_lone_player_who_sits_out_has_no_hour(dealt, is_refused):
    assert dealt.deals_to_nobody == is_refused
    if dealt.setup.rules.players == 1:
        assert (price(dealt).figures.played_share < 1) == is_refused
    if is_refused:
        with pytest.raises(InputError, match="nobody else"):
            hour(dealt)


def test_simulate_gives_a_lone_watcher_figures_for_100_rounds_only(ask):
    found = ask(f"simulate {BASIC} --enter-at 2")
    assert found["win_per_100"] > 0
    assert [value for key, value in found.items() if key.endswith("_per_hour")] == [None] * 4


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--exit-below 0", "needs a count to join from"),
        ("--enter-at 1 --exit-below 2", "is above the count to join from"),
        ("--move-minutes -1", "--move-minutes"),
        ("--shuffle-seconds soon", "--shuffle-seconds"),
        ("--rounds-per-hour 0", "--rounds-per-hour"),
        ("--rounds-per-hour 2000", "the shuffles alone"),
    ],
)
def test_simulate_refuses_a_plan_or_a_time_that_cannot_be(refuse, flags, cause):
    assert cause in refuse(f"simulate {BASIC} {flags}")


def test_simulate_keeps_an_ace_side_count_on_request(ask):
    command = f"simulate {BASIC} --system hi-opt-1 --ramp 0:1,1:4,2:8"
    assert ask(f"{command} --ace-side-count")["score"] > 1.1 * ask(command)["score"]
