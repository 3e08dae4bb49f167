import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.simulation.resizing import ResizedWalk, Room
from trainer.simulation.risk import Walk

KELLY = Walk(450, 0.02, 3)


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


EDGES = powers(-12, 3)
WALKS = st.builds(
    Walk, powers(0, 9), st.just(0.0) | EDGES | EDGES.map(lambda edge: -edge), st.just(0.0) | powers(-2, 7)
)


def points(low=10, high=400):
    return st.sets(st.integers(100 * low, 100 * high).map(lambda point: Fraction(point, 10_000)), max_size=8)


def in_proportion(*percentages):
    return {Fraction(each, 100): Fraction(each, 100) for each in percentages}


def figures(walk):
    return walk.lifetime_ruin, walk.doubles, walk.rounds_to_double


def fixed_figures(walk):
    return walk.lifetime_ruin, walk.reaches(2 * walk.bankroll), walk.rounds_to_reach(2 * walk.bankroll)


def toss_coins(bankroll, wins, bets, stop, players):
    """Each player bets what `bets` gave at the last of its bankrolls touched. Who got to `stop`, and in what time."""
    rng, new_bet = np.random.default_rng(1), np.zeros(stop + 1, int)
    new_bet[list(bets)] = list(bets.values())
    money, bet, times, rounds = np.full(players, bankroll), np.full(players, bets[bankroll]), [], 0
    while money.size:
        rounds += 1
        money = money + np.where(rng.random(money.size) < wins, bet, -bet)
        bet = np.where(new_bet[money], new_bet[money], bet)
        times += [rounds] * np.count_nonzero(money == stop)
        playing = (money > 0) & (money < stop)
        money, bet = money[playing], bet[playing]
    return len(times) / players, np.mean(times)


def coin(wins, bets):
    edge = 2 * wins - 1
    scales = {Fraction(at, 48): Fraction(bet, bets[48]) for at, bet in bets.items()}
    return ResizedWalk(Walk(48, bets[48] * edge, bets[48] * math.sqrt(1 - edge**2)), scales)


@pytest.mark.parametrize("wins", [0.52, 0.5, 0.49])
def test_doubling_agrees_with_tossed_coins(wins):
    bets = {12: 1, 24: 2, 48: 4, 72: 6}
    share, rounds = toss_coins(48, wins, bets, 96, 40_000)
    assert coin(wins, bets).doubles == pytest.approx(share, abs=0.008)
    assert coin(wins, bets).rounds_to_double == pytest.approx(rounds, rel=0.03)


@pytest.mark.parametrize("bets", [{24: 2, 48: 4}, {48: 4, 72: 6, 144: 12}, {12: 1, 24: 2, 48: 4, 72: 6}])
def test_ruin_agrees_with_tossed_coins(bets):
    safe, _ = toss_coins(48, 0.53, bets, 960, 10_000)
    assert coin(0.53, bets).lifetime_ruin == pytest.approx(1 - safe, abs=0.012)


def test_halving_the_bets_at_half_the_bankroll_agrees_with_the_sum_by_hand():
    falls, ruined_from_half = math.exp(-1), 1 / (math.exp(2) + 1)
    expected = falls * ruined_from_half / (1 - falls * (1 - ruined_from_half))
    assert ResizedWalk(KELLY, in_proportion(50)).lifetime_ruin == pytest.approx(expected)


def test_raising_doubles_sooner_at_more_risk_and_a_point_beyond_double_adds_only_risk():
    raised, late = ResizedWalk(KELLY, in_proportion(150)), ResizedWalk(KELLY, in_proportion(200))
    assert min(raised.lifetime_ruin, late.lifetime_ruin) > KELLY.lifetime_ruin
    assert raised.rounds_to_double < late.rounds_to_double == KELLY.rounds_to_reach(900)


def test_without_luck_each_stretch_takes_its_own_time():
    assert figures(ResizedWalk(Walk(300, 1, 0), in_proportion(50, 150))) == (0, 1, 150 + 100)


def test_the_limits_stop_the_scale_and_a_round_sat_out_is_no_bet():
    rules = Rules(table_min=Fraction(15), table_max=Fraction(300))
    room = Room.at(rules, Ramp.parse("0:0,1:1,3:2x8"), Fraction(25))
    assert [room.scale(Fraction(each, 100)) * 100 for each in (50, 75, 125, 200)] == [60, 75, 125, 150]


@given(WALKS)
def test_without_points_the_figures_are_those_of_fixed_bets(walk):
    assert figures(ResizedWalk(walk, {})) == pytest.approx(fixed_figures(walk), rel=1e-9, abs=1e-300)


@given(WALKS, points())
def test_points_at_which_nothing_changes_change_nothing(walk, stated):
    held = ResizedWalk(walk, dict.fromkeys(stated, Fraction(1)))
    assert figures(held) == pytest.approx(fixed_figures(walk), rel=1e-3, abs=1e-300)


@given(WALKS, points())
def test_the_figures_are_always_sound_and_no_resizing_beats_a_game_without_an_edge(walk, stated):
    ruin, doubles, rounds = figures(ResizedWalk(walk, {point: point for point in stated}))
    assert 0 <= ruin <= 1
    assert 0 <= doubles <= 1
    assert rounds > 0
    assert math.isfinite(rounds) or not doubles
    if walk.deviation:
        assert ruin + doubles >= 1 - 1e-3
    if walk.deviation and walk.mean <= 0:
        assert ruin == 1
        assert doubles <= 0.5 + 1e-3


@given(WALKS, points(high=100), points(low=100))
def test_cutting_never_adds_risk_and_raising_never_removes_it(walk, cuts, raises):
    cut, raised = (ResizedWalk(walk, {point: point for point in each}).lifetime_ruin for each in (cuts, raises))
    assert cut <= walk.lifetime_ruin * 1.001 + 1e-300
    assert raised >= walk.lifetime_ruin * 0.999 - 1e-300
