"""What the analysis finds, and how that becomes indices in a user's own count."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.counting.chart import Cell, Index, Spot
from trainer.counting.convention import HALF, Convention
from trainer.counting.levels import Levels, usual_penetration
from trainer.counting.swap import HandValues
from trainer.counting.system import System
from trainer.game.cards import STANDARD_DECK, Deck
from trainer.game.hand import Action

HI_LO_SPREAD = math.sqrt(40 / STANDARD_DECK.size)
TYPICAL_SHARE = 0.6  # of the shoe still unseen, in an average round
_DEALT = [0.75 * (step + 0.5) / 12 for step in range(12)]  # shares of a shoe, up to a usual cut card
_SELDOM_MET = 1 / 2000  # of all decisions: a count that is rarer still gets no index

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


def count_spreads(deck: Deck, decks: int) -> list[float]:
    """The standard deviation of the true count through a shoe, for tags whose own is 1."""
    return [deck.size * math.sqrt(dealt / (1 - dealt) / (deck.size * decks - 1)) for dealt in _DEALT]


def indices_for(
    crossings: Sequence[Crossing],
    basics: Basics,
    system: System,
    convention: Convention,
    decks: int,
    penetration: Fraction | None = None,
) -> list[Index]:
    """Each index is chosen by what the counts that fall in its step are worth."""
    levels = _dealt_levels(system, convention, decks, penetration)
    indices = []
    for each in crossings:
        value = levels.first_worth(each.count)
        # An unbalanced count starts far from its middle. That alone must not leave basic strategy.
        drifts = system.imbalance and system.divisor is None
        if drifts and leaves_basic_below(each, basics) == (system.imbalance > 0):
            off_the_top = math.ceil(float(system.initial_count(decks)) + each.count * decks)
            value = min(value, off_the_top) if system.imbalance > 0 else max(value, off_the_top)
        indices.append(each.index(value, running=system.divisor is None))
    return indices


def within_reach(
    crossings: Sequence[Crossing],
    basics: Basics,
    system: System,
    convention: Convention,
    decks: int,
    penetration: Fraction | None = None,
) -> list[Crossing]:
    """The crossings whose index leaves basic strategy at counts that a shoe really reaches."""
    levels = _dealt_levels(system, convention, decks, penetration)
    indices = indices_for(crossings, basics, system, convention, decks, penetration)
    reached = []
    for each, index in zip(crossings, indices, strict=True):
        below = levels.share_below(int(index.value))
        share = below if leaves_basic_below(each, basics) else 1 - below
        if share >= _SELDOM_MET:
            reached.append(each)
    return reached


def _dealt_levels(system: System, convention: Convention, decks: int, penetration: Fraction | None) -> Levels:
    """Drills ask about half a shoe at least, however little of it the table deals."""
    return system.levels(decks, convention, max(penetration or usual_penetration(decks), HALF))


def leaves_basic_below(crossing: Crossing, basics: Basics) -> bool:
    cell = basics.cells.get(crossing.spot) if crossing.spot else None
    return crossing.upward == bool(cell and cell.basic(crossing.action, True))
