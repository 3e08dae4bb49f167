"""The dealing that prices a player is held to the simulator, which plays every card."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from tests.readiness.learners import FEW_ROUNDS, RAMP
from trainer.counting.betting import Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.price import price
from trainer.pricing.runs import Deal
from trainer.readiness.casino.game import casino_for
from trainer.readiness.casino.player import DEPTHS, PICKS, ZONES, Player
from trainer.simulation.game import Errors

USUAL = Table(Setup.default(), Betting(RAMP))
BACK_COUNTING = USUAL.with_rules(players=3).with_tactics(enter_at=Fraction(2), exit_below=Fraction(0))
LEAVING = USUAL.with_tactics(leave_below=Fraction(-1))


def simulated(table, **errors):
    return price(table, Deal(FEW_ROUNDS, errors=Errors(**errors)))


def kept(table, player):
    casino = casino_for(table)
    return np.mean([casino.deal(replace(player, turn=turn)).win for turn in range(0, 600, 60)]) / casino.perfect.win


@pytest.mark.parametrize(
    "table",
    [
        USUAL,
        LEAVING,
        BACK_COUNTING,
        USUAL.with_ramp(Ramp.parse("0:1,2:2x3,3:2x6")),
        LEAVING.with_tactics(cover=frozenset([CoverRule.NO_RAISE_AFTER_LOSS, CoverRule.AT_MOST_DOUBLE])),
    ],
    ids=["usual", "leaving", "back-counting", "two hands", "cover"],
)
def test_a_perfect_counter_wins_and_plays_what_the_simulator_deals(table):
    perfect, dealt = casino_for(table).perfect, simulated(table)
    assert perfect.rounds == pytest.approx(dealt.hour.rounds, rel=0.02)
    assert perfect.win * float(table.unit) == pytest.approx(dealt.win.mean, rel=0.12)


@pytest.mark.parametrize(
    ("player", "errors"),
    [
        (
            Player(np.full(ZONES, 0.03), np.tile(np.repeat([-2.0, -1, 1, 2], PICKS // 4), (ZONES, 1))),
            {"slip_rate": 0.03, "slips": (-2, -1, 1, 2)},
        ),
        (Player(extra_decks=np.ones((DEPTHS, PICKS))), {"tray_bias": 52}),
    ],
    ids=["slips", "tray"],
)
def test_a_miscount_costs_what_it_costs_in_the_simulator(player, errors):
    truth = simulated(USUAL, **errors).win.mean / simulated(USUAL).win.mean
    assert kept(USUAL, player) == pytest.approx(truth, abs=0.07)


def test_never_leaving_is_worth_what_the_plan_without_leaving_is():
    never = Player(wrong_leaving=1.0 * casino_for(LEAVING).leaves[:, None] * np.ones(DEPTHS))
    assert kept(LEAVING, never) == pytest.approx(simulated(USUAL).win.mean / simulated(LEAVING).win.mean, abs=0.05)


def test_never_dropping_out_nor_waiting_is_worth_what_playing_every_round_is():
    always_in = Player(wrong_joining=1.0 * ~casino_for(BACK_COUNTING).joins)
    every_round = replace(BACK_COUNTING, betting=replace(USUAL.betting, tactics=Tactics()))
    truth = simulated(every_round).win.mean / simulated(BACK_COUNTING).win.mean
    assert kept(BACK_COUNTING, always_in) == pytest.approx(truth, abs=0.06)
