"""The side bets in a plan, the second count that may be kept for them, and the counts at which each is made."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from trainer.base.numbers import exact, parse_number, signed
from trainer.counting.chart import Index
from trainer.counting.system import System
from trainer.game.side_bets import SIDE_BETS, SideOffer

INSURANCE_BET = "insurance"  # it may go by the second count, as a side bet may
LOWEST_LEVEL = -400
# In units a round, for one unit on the bet. The first is a quarter in 100 rounds at a limit of $25.
WORTH_THE_TROUBLE, _NEXT_TO_NOTHING = 1e-4, 1e-6
_SLIGHT = 0.001  # of its win: a bet that loses less by ignoring the count is always made


def bet_title(name: str) -> str:
    return "Insurance" if name == INSURANCE_BET else SIDE_BETS[name].title


@dataclass(frozen=True)
class SidePlan:
    """What the user has chosen. A bet that the table does not offer waits here unused."""

    stakes: tuple[tuple[str, Fraction], ...] = ()  # money on each box, by the bet's name, in the names' order
    second: System | None = None  # a whole copy, so that it needs no other setting
    by_second: frozenset[str] = frozenset()  # the bets that go by it
    however_little: bool = False  # `simulate` bets even where the window would say that it is not worth it

    def stake_on(self, name: str) -> Fraction | None:
        """0 leaves the bet out, and with None nothing has been decided."""
        return dict(self.stakes).get(name)

    def to_data(self) -> dict[str, Any]:
        return {
            "stakes": {name: exact(stake) for name, stake in self.stakes},
            "second": self.second and self.second.to_data(),
            "by_second": sorted(self.by_second),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "SidePlan":
        stakes = sorted((str(name), parse_number(str(stake))) for name, stake in data.get("stakes", {}).items())
        second = System.from_data(data["second"]) if data.get("second") else None
        return cls(tuple(stakes), second, frozenset(map(str, data.get("by_second", ()))))


class Trigger(NamedTuple):
    """The levels at which a side bet pays. With neither end it never does."""

    at_or_above: int | None = None
    at_or_below: int | None = None

    @property
    def never(self) -> bool:
        return self.at_or_above is None and self.at_or_below is None

    @property
    def ends(self) -> list[tuple[int, int]]:
        """Each level from which the bet is due, and the way in which it stays so: 1 for upward, −1 for downward."""
        return [] if self == ALWAYS else [(end, way) for end, way in zip(self, (1, -1), strict=True) if end is not None]

    def met(self, level: Fraction | float) -> bool:
        above, below = self
        return (above is not None and level >= above) or (below is not None and level <= below)

    def __str__(self) -> str:
        """Such as `at +6 or higher`."""
        if self == ALWAYS:
            return "at every count"
        ends = (f"at {signed(end)} or {'higher' if way > 0 else 'lower'}" for end, way in self.ends)
        return ", and ".join(ends) or "never"


ALWAYS = Trigger(at_or_above=LOWEST_LEVEL)


class BetAtLevel(NamedTuple):
    """For one unit on a side bet."""

    share: float  # of all rounds
    mean: float
    mean_square: float


@dataclass(frozen=True)
class SideOutlook:
    """What one unit on a side bet makes, for someone who goes by one count and plays every round."""

    by_level: Mapping[int, BetAtLevel]

    @cached_property
    def best_trigger(self) -> Trigger:
        """However little it wins. It has a second end only if that is worth the trouble by itself."""
        above = max(self.by_level, key=lambda start: (self.win(Trigger(start)), start))
        below = max(self.by_level, key=lambda end: (self.win(Trigger(None, end)), -end))
        lesser, better = sorted([Trigger(above), Trigger(None, below)], key=self.win)
        if self.win(better) < _NEXT_TO_NOTHING:
            return Trigger()
        if self.win(better) - self.win(ALWAYS) < max(_NEXT_TO_NOTHING, _SLIGHT * self.win(better)):
            return ALWAYS
        return Trigger(above, below) if below < above and self.win(lesser) >= WORTH_THE_TROUBLE else better

    @property
    def trigger(self) -> Trigger:
        """The advice: never, where the best would add next to nothing."""
        return self.best_trigger if self.win(self.best_trigger) >= WORTH_THE_TROUBLE else Trigger()

    def share_bet(self, trigger: Trigger) -> float:
        return sum(each.share for level, each in self.by_level.items() if trigger.met(level))

    def win(self, trigger: Trigger) -> float:
        """In units for each round dealt."""
        return sum(each.share * each.mean for level, each in self.by_level.items() if trigger.met(level))

    def mean_at(self, level: Fraction | float) -> float:
        """A level that is next to never met takes its nearest neighbour's."""
        return self.by_level[min(self.by_level, key=lambda each: abs(each - math.floor(level)))].mean


class SideWager(NamedTuple):
    """It is made on each box that the user plays, in the rounds that begin with the trigger met."""

    offer: SideOffer  # with its prizes
    stake: Fraction  # in money, within the limit
    trigger: Trigger  # in plain levels, with no adjustment for aces
    by_second: bool = False


@dataclass(frozen=True)
class Sides:
    """A side plan as it is played at one table."""

    wagers: tuple[SideWager, ...] = ()
    second: System | None = None  # None unless something goes by it
    insurance: Index | None = None  # by the second count's level, in place of the chart's
    # For any bet that the table offers, by any count. It is slow the first time, so call it on a worker first.
    outlook: Callable[[str, System], SideOutlook] | None = field(default=None, compare=False, repr=False)
