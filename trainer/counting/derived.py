"""What the analysis finds, and how that becomes indices in a user's own count."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.counting.chart import Cell, Index, Spot
from trainer.counting.convention import Convention
from trainer.counting.swap import HandValues
from trainer.counting.system import System
from trainer.game.cards import DECK_SIZE
from trainer.game.hand import Action

HI_LO_SPREAD = math.sqrt(40 / DECK_SIZE)
TYPICAL_SHARE = 0.6  # of the shoe still unseen, in an average round
_DEALT = [0.75 * (step + 0.5) / 12 for step in range(12)]  # shares of a shoe, up to a usual cut card

Progress = Callable[[float], None]  # told the share that is done; it may raise to cancel


def silently(share: float) -> None:
    pass


@dataclass(frozen=True)
class Basics:
    cells: Mapping[Spot, Cell]
    house_edge: float  # percent of the first bet, with the best play of every hand
    hand_values: HandValues = field(default_factory=dict)  # in Switch


@dataclass(frozen=True)
class Crossing:
    spot: Spot | None  # None: insurance
    action: Action
    count: float  # per deck, from a neutral shoe
    upward: bool  # the action is right above the count
    worth: float  # units per 100 rounds, with `bet_at`

    def index(self, value: float, running: bool = False) -> Index:
        return Index(self.action, Fraction(value), ">=" if self.upward else "<", running)


def bet_at(hi_lo_count: float) -> float:
    """The 1-8 spread by which indices are ranked."""
    return min(max(2 * (hi_lo_count - 1), 1), 8)


def count_spreads(decks: int) -> list[float]:
    """The standard deviation of the true count through a shoe, for tags whose own is 1."""
    return [DECK_SIZE * math.sqrt(dealt / (1 - dealt) / (DECK_SIZE * decks - 1)) for dealt in _DEALT]


def indices_for(
    crossings: Sequence[Crossing], basics: Basics, system: System, convention: Convention, decks: int
) -> list[Index]:
    if system.divisor is not None:
        per_divisor = float(system.divisor)
        return [each.index(_true_index(each.count * per_divisor, convention.tc_rounding)) for each in crossings]
    typical, indices = _typical_true_counts(system, decks), []
    for each in crossings:
        value = _running_index(each.count, typical)
        # An unbalanced count starts far from its middle. That alone must not leave basic strategy.
        off_the_top = math.ceil(float(system.initial_count(decks)) + each.count * decks)
        leaves_below = each.upward == bool(each.spot and basics.cells[each.spot].basic(each.action, True))
        if system.imbalance and leaves_below == (system.imbalance > 0):
            value = min(value, off_the_top) if leaves_below else max(value, off_the_top)
        indices.append(each.index(value, running=True))
    return indices


def _true_index(count: float, rounding: str) -> int:
    """The index that, under this rounding, takes effect nearest to the crossing."""

    def takes_effect(index: int) -> float:
        return index - {"floor": 0, "round": 0.5, "truncate": index <= 0}[rounding]

    near = math.floor(count)
    return min(range(near - 1, near + 3), key=lambda index: abs(takes_effect(index) - count))


def _typical_true_counts(system: System, decks: int) -> dict[int, float]:
    """For each running count, the mean true count at the depths where it is met."""
    reach, imbalance = 20 * system.spread, float(system.imbalance)
    start = float(system.initial_count(decks))
    ends = (start, start + imbalance * decks)
    spreads, typical = [system.spread * each for each in count_spreads(decks)], {}
    for running in range(math.floor(min(ends) - reach * decks / 2), math.ceil(max(ends) + reach * decks / 2)):
        lefts = [decks * (1 - dealt) for dealt in _DEALT]
        counts = [(running - start - imbalance * (decks - left)) / left for left in lefts]
        logs = [-((c / s) ** 2) / 2 - math.log(s * left) for c, s, left in zip(counts, spreads, lefts, strict=True)]
        weights = [math.exp(each - max(logs)) for each in logs]
        typical[running] = sum(map(math.prod, zip(weights, counts, strict=True))) / sum(weights)
    return typical


def _running_index(count: float, typical: Mapping[int, float]) -> int:
    return next((running for running, true in typical.items() if true >= count), max(typical))
