"""Spanish 21 at the table."""

from random import Random

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.counting.chart import Spot
from trainer.drills.table.set_hands import set_hand
from trainer.game.bonuses import Suiting
from trainer.game.hand import Action

SPANISH = setup_of("spanish-21")


@pytest.fixture(autouse=True)
def short_check_outs():
    """These are dealt whole."""


def plays(run):
    return [play for row in run.practice.ledger for play in row.plays]


@pytest.mark.parametrize("values", [{}, {"face_down": True, "players": 3, "boxes": 2}])
def test_a_perfect_player_passes_the_check_out_and_meets_rescues_and_every_bet(values):
    driver = sit_down("check-out", SPANISH.with_values(values), bad_players=True)
    player = PerfectPlayer(driver)
    assert not player.play().mistakes
    run = driver._run
    assert run.report.title == "Passed"
    assert run.practice.ledger[0].level == -4
    assert len({row.bet.amount for row in run.practice.ledger}) == len(
        {units for _, units in driver.betting.ramp.steps}
    )
    assert sum(play.action is Action.RESCUE for play in plays(run)) >= 5
    assert all(card.rank != "T" for card in player.seen.values())


def test_weak_hands_are_dealt_in_their_sizes_and_suits_and_after_a_double():
    spades = Spot("hard", 14, 6, "6-8 spades")
    weak = (spades, Spot("hard", 15, 4, "5 cards"), Spot("hard", 17, 1, "doubled"))
    driver = sit_down("table", SPANISH, weak=weak, stacked=True, length=50)
    PerfectPlayer(driver).play()
    assert set(weak) <= {driver.strategy.chart.spots(play.situation)[1] for play in plays(driver._run)}
    assert Suiting.of(set_hand(driver.strategy, Random(1), spades).situations[0].cards) is Suiting.SPADES


def test_a_doubled_hand_that_is_left_too_long_stands():
    driver = sit_down("table", SPANISH, casino_dealing=True, stacked=True)
    player = PerfectPlayer(driver)
    player.play(until=lambda step: step.keys and "rescue" in driver.offered)
    driver.let_time_run_out()
    player.play(until=lambda step: step.opens_round)
    (missed,) = (play for play in plays(driver._run) if play.marked_wrong)
    assert (missed.action, missed.situation.doubled) == (Action.STAND, 1)
