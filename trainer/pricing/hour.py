"""An hour at a table. Everything that turns units a round into money an hour asks here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from trainer.library.table import Table
from trainer.library.timing import SECONDS_A_HAND

if TYPE_CHECKING:  # a saved readiness score needs no numpy
    from trainer.simulation.results import Results

_HOUR = 3600


@dataclass(frozen=True)
class Hour:
    rounds: float  # those that are sat out included
    unit: float  # in money
    moves: float = 0.0

    @classmethod
    def of(cls, table: Table, results: Results) -> Hour:
        """The hands, the shuffles and the moves of a run each take their time."""
        table.require_a_deal()
        moves = results.walks / results.rounds
        seconds = seconds_a_hand(table, results) * hands_a_round(table, results) + _shuffling(table, results)
        rounds = _HOUR / (seconds + 60 * table.timing.move_minutes * moves)
        return cls(rounds, float(table.unit), rounds * moves)

    def win(self, units_a_round: float) -> float:
        return units_a_round * self.unit * self.rounds

    def swing(self, deviation_of_a_round: float) -> float:
        return deviation_of_a_round * self.unit * math.sqrt(self.rounds)


def seconds_a_hand(table: Table, results: Results) -> float:
    """A typed pace is that of someone who never leaves. This is 0 where the shuffles alone would fill their hour."""
    if not table.timing.rounds_per_hour:
        return SECONDS_A_HAND
    staying = results.staying or results
    return max(0.0, _HOUR / table.timing.rounds_per_hour - _shuffling(table, staying)) / hands_a_round(table, staying)


def hands_a_round(table: Table, results: Results) -> float:
    """Everybody's, the dealer's included, before any split."""
    rules = table.setup.rules
    return 1 + rules.differences.hands_per_box * (rules.players - 1) + results.hands_bet(table.placed)


def _shuffling(table: Table, results: Results) -> float:
    """In seconds a round."""
    return table.timing.shuffle_seconds(table.setup.rules) * results.shuffles / results.rounds
