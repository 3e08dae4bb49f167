import math
from dataclasses import replace
from random import Random

import numpy as np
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


def tossed(mean, players, rounds):
    """Each player's winnings after each toss of a coin for 1."""
    heads = np.random.default_rng(1).random((players, rounds), np.float32) < (1 + mean) / 2
    return np.cumsum(2 * heads.astype(np.int16) - 1, axis=1, dtype=np.int16)


@pytest.mark.parametrize("mean", [0.06, 0, -0.04])
def test_the_chance_of_a_goal_and_the_time_to_it_agree_with_a_simulated_walk(mean):
    money, walk = 10 + tossed(mean, 5000, 1500), Walk(10, mean, math.sqrt(1 - mean**2))
    ends = ((money == 0) | (money == 25)).argmax(axis=1)
    reached = money[np.arange(len(money)), ends] == 25
    assert walk.reaches(25) == pytest.approx(reached.mean(), abs=0.02)
    assert walk.rounds_to_reach(25) == pytest.approx((ends[reached] + 1).mean(), rel=0.06)


def test_the_time_until_nine_in_ten_are_ahead_agrees_with_a_simulated_walk():
    walk = Walk(25, 0.05, math.sqrt(1 - 0.05**2))
    rounds = round(walk.rounds_until_ahead(0.9)) | 1  # after an odd number, nobody is level
    money = 25 + tossed(0.05, 8000, rounds)
    assert ((money.min(axis=1) > 0) & (money[:, -1] > 25)).mean() == pytest.approx(0.9, abs=0.008)
    assert rounds > 1.3 * replace(walk, bankroll=1e6).rounds_until_ahead(0.9)


def test_far_from_ruin_five_in_six_are_ahead_after_n0_and_near_it_never():
    assert Walk(1e6, 0.02, 3).rounds_until_ahead(0.841345) == pytest.approx((3 / 0.02) ** 2, rel=1e-4)
    assert Walk(450, 0.02, 3).rounds_until_ahead(0.9) == Walk(1e6, 0, 3).rounds_until_ahead(0.9) == math.inf


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 10**9), st.integers(-100, 100), st.integers(0, 1000), st.integers(1, 10**9))
def test_a_goal_is_reached_at_least_by_all_who_are_never_ruined(bankroll, mean, deviation, gain):
    walk = Walk(bankroll, mean / 100, deviation)
    assert (mean > 0) - walk.lifetime_ruin - 1e-4 <= walk.reaches(bankroll + gain) <= 1
    assert walk.rounds_to_reach(bankroll + gain) >= 0
