import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.base.errors import InputError
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.simulation import proposal
from trainer.simulation.game import COUNTS, hands_by_count
from trainer.simulation.proposal import STACKS, Outlook, Terms, smoothed, walk_of
from trainer.simulation.results import AtCount, Results

TERMS = Terms(20_000, 0.05, Fraction(120))


def propose(results, terms, unit=10, low=10, high=500, hands="0:1", cover=()):
    betting = Betting(Ramp.parse(hands), BetOptions(Fraction(unit)), Tactics(cover=frozenset(cover)))
    rules = Rules(table_min=Fraction(low), table_max=Fraction(high))
    return proposal.propose(replace(results, other_hands=hands_by_count(betting, rules)), betting, rules, terms)


def shoe(edge=-0.003, slope=0.005, rounds=10**9, rng=None):
    rows = {}
    for count in range(-12, 13):
        met = max(1, int(rounds * math.exp(-abs(count) / 1.8) / 3.7))
        mean = edge + slope * count + (rng.gauss(0, 1.15 / math.sqrt(met)) if rng else 0)
        rows[count] = AtCount(met, mean * met, 1.32 * met)
    return Results(rows)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.integers(500, 500_000),
    st.sampled_from([5, 7.5, 25]),
    st.integers(30, 900),
    st.integers(75, 1500),
    st.booleans(),
    st.sampled_from(["0:1", "1:1,2:2x1", "1:1,2:2x1,14:3x1", "-15:3x1,-14:1"]),
)
def test_a_proposal_keeps_its_promises(bankroll, low, high, top_bet, sit_out, hands):
    terms = Terms(bankroll, 0.05, Fraction(top_bet), sit_out)
    found = propose(shoe(rounds=10**8, rng=Random(bankroll)), terms, 25, low, high, hands)
    assert found.unit in (low, *STACKS)
    assert found.unit <= 25
    for count in COUNTS[380:-380]:
        bet = found.ramp.units(count) * found.unit
        assert low <= bet <= high or (sit_out and not bet)
        assert bet * (found.ramp.hands_at(count) or 1) <= top_bet
    risk = walk_of(found.figures, found.unit, bankroll).lifetime_ruin
    assert (risk <= 0.05) == (found.outlook is Outlook.GOOD)


def test_a_large_bankroll_changes_neither_the_unit_nor_the_top_bet():
    terms = Terms(10**6, 0.05, Fraction(200))
    found = propose(shoe(), terms, unit=25, high=2000, hands="3:1,4:2x1")
    assert (found.unit, found.ramp.units(3), found.ramp.units(9), found.ramp.hands_at(9)) == (25, 8, 4, 2)
    # A rule that holds a bet would carry 8 units on to each of two hands.
    held = propose(shoe(), terms, unit=25, high=2000, hands="3:1,4:2x1", cover=[CoverRule.NO_CUT_AFTER_WIN])
    assert max(units for _, units in held.ramp.steps) == 4


def test_the_unit_shrinks_only_where_it_is_too_risky():
    found = propose(shoe(), Terms(15_000, 0.05, Fraction(1000)), unit=100, low=5, high=2000)
    assert found.outlook is Outlook.GOOD
    assert found.unit < 100
    assert found.ramp.units(20) <= 12


def test_a_top_bet_that_the_table_does_not_allow_is_named():
    with pytest.raises(InputError, match=r"\$40 is less than 2 hands at the table minimum of \$25"):
        propose(shoe(), replace(TERMS, top_bet=Fraction(40)), low=25, hands="1:1,2:2x1")


def test_without_limits_the_bets_go_with_the_advantage_and_use_the_risk():
    found = propose(shoe(), replace(TERMS, bankroll=50_000, top_bet=Fraction(5000), sit_out=True), high=5000)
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
