"""An hour at a table. Everything that turns units a round into money an hour asks here."""

import math
from dataclasses import dataclass

from trainer.counting.betting import Betting
from trainer.library.setup import Setup
from trainer.library.table import Table

HANDS_AN_HOUR = 420  # that a dealer deals, their own included


@dataclass(frozen=True)
class Hour:
    rounds: int
    unit: float  # in money

    @classmethod
    def at(cls, table: Table) -> "Hour":
        return cls(table.pace or usual_pace(table), float(table.unit))

    def win(self, units_a_round: float) -> float:
        return units_a_round * self.unit * self.rounds

    def swing(self, deviation_of_a_round: float) -> float:
        return deviation_of_a_round * self.unit * math.sqrt(self.rounds)


def usual_pace(table: Table) -> int:
    """A round takes as long as the hands in it."""
    rules = table.setup.rules
    boxes = rules.players - 1 + _average_boxes(table.setup, table.betting)
    return round(HANDS_AN_HOUR / (boxes * rules.differences.hands_per_box + 1))


def _average_boxes(setup: Setup, betting: Betting) -> float:
    """It goes by how often each count is expected, so that it needs no run and stays the same while one sharpens."""
    rules, steps = setup.rules, betting.ramp.steps
    # A user who sits out alone watches somebody else's box.
    boxes = [betting.hands(rules, count) if units or rules.players == 1 else 0 for count, units in steps]
    if len(set(boxes)) == 1:
        return boxes[0]
    if rules.continuous:
        start = setup.system.initial_count(rules.counted_decks) if setup.system.divisor is None else 0
        shares_below = [float(start < count) for count, _ in steps[1:]]
    else:
        levels = setup.system.levels(rules.counted_decks, setup.convention, rules.penetration)
        shares_below = [levels.share_below(math.ceil(count)) for count, _ in steps[1:]]
    edges = [0.0, *shares_below, 1.0]
    return sum(number * (edges[place + 1] - edges[place]) for place, number in enumerate(boxes))
