"""An hour at a table. Everything that turns units a round into money an hour asks here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from trainer.library.table import Table
from trainer.library.timing import SECONDS_A_HAND

if TYPE_CHECKING:  # a saved readiness score needs no numpy
    from trainer.simulation.results import Results

_HOUR = 3600


class AverageRound(NamedTuple):
    hands: float  # everybody's, the dealer's included
    shuffles: float
    moves: float
    waiting: float = 0.0  # seconds for which a slow player holds the table up


@dataclass(frozen=True)
class Hour:
    rounds: float  # those that are sat out included
    unit: float  # in money
    moves: float = 0.0

    @classmethod
    def of(cls, table: Table, results: Results) -> Hour:
        """The hands, the shuffles and the moves of a run each take their time."""
        table.require_a_deal()
        return cls.of_rounds(table, _average_round(table, results), seconds_a_hand(table, results))

    @classmethod
    def of_rounds(cls, table: Table, each: AverageRound, a_hand: float) -> Hour:
        """`a_hand` is in seconds."""
        seconds = a_hand * each.hands + _shuffling(table, each) + 60 * table.timing.move_minutes * each.moves
        rounds = _HOUR / (seconds + each.waiting)
        return cls(rounds, float(table.unit), rounds * each.moves)

    def win(self, units_a_round: float) -> float:
        return units_a_round * self.unit * self.rounds

    def swing(self, deviation_of_a_round: float) -> float:
        return deviation_of_a_round * self.unit * math.sqrt(self.rounds)


def seconds_a_hand(table: Table, results: Results) -> float:
    return dealers_pace(table, _average_round(table, results.staying or results))


def dealers_pace(table: Table, staying: AverageRound) -> float:
    """In seconds a hand. A typed pace is that of someone who never leaves, and may be used up by the shuffles."""
    if not table.timing.rounds_per_hour:
        return SECONDS_A_HAND
    return max(0.0, _HOUR / table.timing.rounds_per_hour - _shuffling(table, staying)) / staying.hands


def hands_a_round(table: Table, results: Results) -> float:
    """Everybody's, the dealer's included, before any split."""
    rules = table.setup.rules
    return 1 + rules.differences.hands_per_box * (rules.players - 1) + results.hands_bet(table.placed)


def _average_round(table: Table, results: Results) -> AverageRound:
    return AverageRound(
        hands_a_round(table, results), results.shuffles / results.rounds, results.walks / results.rounds
    )


def _shuffling(table: Table, each: AverageRound) -> float:
    """In seconds a round."""
    return table.timing.shuffle_seconds(table.setup.rules) * each.shuffles
