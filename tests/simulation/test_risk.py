import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.simulation.risk import Walk


def test_a_kelly_bankroll_is_lost_13_and_a_half_times_in_100():
    walk = Walk(3**2 / 0.02, 0.02, 3)
    assert walk.lifetime_ruin == pytest.approx(0.1353, abs=1e-4)
    assert walk.bankroll_for(0.1353**2) == pytest.approx(2 * walk.bankroll, rel=1e-3)


def test_lifetime_ruin_agrees_with_the_gamblers_ruin():
    assert Walk(50, 0.02, math.sqrt(1 - 0.02**2)).lifetime_ruin == pytest.approx((0.49 / 0.51) ** 50, rel=1e-3)


def test_trip_ruin_agrees_with_an_exact_count_of_coin_tosses():
    shares, ruined = {20: 1.0}, 0.0
    for _ in range(500):
        shares = {at: 0.51 * shares.get(at - 1, 0) + 0.49 * shares.get(at + 1, 0) for at in range(200)}
        ruined += shares.pop(0)
    assert Walk(20, 0.02, 1).trip_ruin(500) == pytest.approx(ruined, abs=0.002)


def test_a_fair_game_touches_zero_twice_as_often_as_it_ends_there():
    assert Walk(10, 0, 1).trip_ruin(100) == pytest.approx(2 * 0.158655, abs=1e-5)


def test_a_losing_game_ruins_any_bankroll():
    walk = Walk(1e9, -0.01, 1)
    assert (walk.lifetime_ruin, walk.bankroll_for(0.05), walk.trip_ruin(1000)) == (1, math.inf, 0)
    assert walk.trip_ruin(1e11) == pytest.approx(0.5, abs=0.001)


def test_the_fan_is_normal_far_from_ruin_and_holds_its_paths_near_it():
    assert Walk(1000, 0.1, 1).quantile(0.95, 100) == pytest.approx(1010 + 16.449, abs=0.01)
    walk, rng = Walk(10, 0.02, 1), Random(1)
    ends = [walk.path(100, 100, rng)[-1] for _ in range(2000)]
    assert walk.quantile(0.05, 100) == 0 == min(ends)
    assert sum(end <= walk.quantile(0.75, 100) for end in ends[:1000]) / 1000 == pytest.approx(0.75, abs=0.04)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 10**9), st.integers(-100, 100), st.integers(0, 1000), st.integers(0, 10**7))
def test_a_trip_is_never_riskier_than_a_lifetime(bankroll, mean, deviation, rounds):
    walk = Walk(bankroll, mean / 100, deviation)
    assert 0 <= walk.trip_ruin(rounds) <= walk.lifetime_ruin + 1e-9
