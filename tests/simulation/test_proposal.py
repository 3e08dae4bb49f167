import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.simulation.proposal import STACKS, Outlook, Terms, propose, smoothed, walk_of
from trainer.simulation.results import AtCount, Results

TERMS = Terms(20_000, 0.05, Fraction(10), Fraction(500), 12)


def shoe(edge=-0.003, slope=0.005, rounds=10**9, rng=None):
    rows = {}
    for count in range(-12, 13):
        met = max(1, int(rounds * math.exp(-abs(count) / 1.8) / 3.7))
        mean = edge + slope * count + (rng.gauss(0, 1.15 / math.sqrt(met)) if rng else 0)
        rows[count] = AtCount(met, mean * met, 1.32 * met)
    return Results(rows)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.integers(500, 500_000), st.sampled_from([5, 7.5, 25]), st.integers(30, 900), st.integers(1, 20), st.booleans()
)
def test_a_proposal_keeps_its_promises(bankroll, low, high, spread, sit_out):
    results = shoe(rounds=10**8, rng=Random(bankroll))
    found = propose(results, Terms(bankroll, 0.05, Fraction(low), Fraction(high), spread, sit_out))
    units = [each for _, each in found.ramp.steps]
    assert found.unit in (low, *STACKS)
    assert units == sorted(set(units))
    assert all(each.denominator == 1 and each <= spread for each in units)
    assert all(low <= each * found.unit <= high or (sit_out and not each) for each in units)
    risk = walk_of(results.priced(found.ramp), found.unit, bankroll).lifetime_ruin
    assert (risk <= 0.05) == (found.outlook is Outlook.GOOD)


def test_without_limits_the_bets_go_with_the_advantage_and_use_the_risk():
    found = propose(shoe(), replace(TERMS, bankroll=50_000, spread=100, sit_out=True, table_max=Fraction(5000)))
    assert found.ramp.units(0) == 0
    assert found.ramp.units(6) / found.ramp.units(3) == pytest.approx(0.027 / 0.012, rel=0.15)
    assert 0.03 < walk_of(found.figures, found.unit, 50_000).lifetime_ruin <= 0.05


def test_a_small_bankroll_is_told_how_much_would_do():
    short = propose(shoe(), replace(TERMS, bankroll=500))
    needed = walk_of(short.figures, short.unit, 500).bankroll_for(TERMS.risk)
    assert short.outlook is propose(shoe(), replace(TERMS, bankroll=0.99 * needed)).outlook is Outlook.SHORT
    assert propose(shoe(), replace(TERMS, bankroll=1.01 * needed)).outlook is Outlook.GOOD


def test_a_losing_game_and_a_short_run_are_told_apart():
    assert propose(shoe(slope=0), replace(TERMS, sit_out=True)).outlook is Outlook.UNBEATABLE
    assert propose(Results({0: AtCount(10**8, -5e5, 1.3e8)}), TERMS).outlook is Outlook.UNBEATABLE
    assert propose(shoe(rounds=10_000), TERMS).outlook is Outlook.UNSURE


def test_smoothing_comes_nearer_the_truth():
    results = shoe(rounds=10**6, rng=Random(3))
    fitted = smoothed(results)
    raw = sum((results.by_count[count].mean + 0.003 - 0.005 * count) ** 2 for count in fitted)
    assert sum((win + 0.003 - 0.005 * count) ** 2 for count, win in fitted.items()) < 0.7 * raw
