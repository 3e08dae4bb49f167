"""A betting plan, moved to the counts that mean as much in another system, shoe or deck."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from trainer.counting.betting import Betting
from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.levels import Levels, usual_penetration
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.game.cards import Deck
from trainer.library.setup import Setup

_Move = Callable[[Fraction], Fraction]


class _Counting(NamedTuple):
    """All that decides what a count means, and how often it comes."""

    system: System
    decks: int
    convention: Convention
    penetration: Fraction

    @classmethod
    def of(cls, setup: Setup) -> "_Counting":
        return cls(setup.system, setup.rules.counted_decks, setup.convention, setup.rules.penetration)

    @property
    def opening(self) -> Fraction:
        return Reading.off_the_top(self.decks, self.system, self.convention).level

    @property
    def scale(self) -> float:
        """Its counts in one of Hi-Lo's. A running count takes half the shoe to be left."""
        return self.system.spread / HI_LO_SPREAD * float(self.system.divisor or self.decks / 2)

    @property
    def levels(self) -> Levels:
        return self.system.levels(self.decks, self.convention, self.penetration)

    def low_count(self, hi_lo: float) -> Fraction:
        return self.opening + round(hi_lo * self.scale)


def is_same_count(one: System, other: System) -> bool:
    """Whatever decks they are counted over."""
    return one.for_deck(other.deck) == other


def carried_over(betting: Betting, old: Setup, new: Setup) -> Betting:
    """The same bets, hands and cover. Each raise comes about as often, so the risk stays about the same."""
    same_scale = old.system.divisor is not None or old.rules.decks == new.rules.decks
    if is_same_count(old.system, new.system) and same_scale:
        return plan_from_deck(betting, old.rules.deck, new)
    move = partial(_as_rare, _Counting.of(old), _Counting.of(new))
    return replace(betting, ramp=_moved_ramp(betting.ramp, move), tactics=_moved_tactics(betting.tactics, move))


def plan_from_deck(betting: Betting, deck: Deck, setup: Setup) -> Betting:
    """For a plan whose counts are those of the setup's own system over another deck."""
    ramp, tactics = ramp_from_deck(betting.ramp, deck, setup), tactics_from_deck(betting.tactics, deck, setup)
    return replace(betting, ramp=ramp, tactics=tactics)


def ramp_from_deck(ramp: Ramp, deck: Deck, setup: Setup) -> Ramp:
    move = _from_deck(deck, setup)
    return _moved_ramp(ramp, move) if move else ramp


def tactics_from_deck(tactics: Tactics, deck: Deck, setup: Setup) -> Tactics:
    move = _from_deck(deck, setup)
    return _moved_tactics(tactics, move) if move else tactics


def low_count(hi_lo: float, setup: Setup) -> Fraction:
    """For a Hi-Lo true count of 0 or less in blackjack, which is acted on early in a shoe.

    It goes by the distance from the start, because a running count that drifts upward starts far below its average.
    """
    return _Counting.of(setup).low_count(hi_lo)


def _from_deck(deck: Deck, setup: Setup) -> _Move | None:
    """None where the counts mean the same. They must not move again with each change of the cut."""
    old, new, decks = setup.system.for_deck(deck), setup.system, setup.rules.counted_decks
    if old.imbalance == new.imbalance:
        return None
    if new.divisor is not None:
        by = new.neutral_true_count - old.neutral_true_count
        return partial(_shifted, by, setup.convention.tc_rounding == "truncate")
    return partial(_as_rare, *(_Counting(each, decks, Convention(), usual_penetration(decks)) for each in (old, new)))


def _shifted(by: int, truncates: bool, count: Fraction) -> Fraction:
    """A count of zero or less that was rounded toward zero is reached a whole count sooner."""
    if not truncates:
        return count + by
    exact = math.ceil(count) - (count <= 0) + by
    return Fraction(exact + (exact <= 0))


@lru_cache(256)
def _as_rare(old: _Counting, new: _Counting, count: Fraction) -> Fraction:
    if count <= old.opening:
        return new.low_count(float(count - old.opening) / old.scale)
    return Fraction(new.levels.as_rare_as(math.ceil(count), old.levels))


def _moved_ramp(ramp: Ramp, move: _Move) -> Ramp:
    (first, _), *later = ramp.steps
    sources = {move(count): count for count, _ in later}  # of steps that fall on one count, the highest holds
    sources[min([move(first), *(count - 1 for count in sources)])] = first
    hands = {count: number for count, source in sources.items() if (number := ramp.hands_at(source))}
    return Ramp.of([(count, ramp.units(source)) for count, source in sources.items()], hands)


def _moved_tactics(tactics: Tactics, move: _Move) -> Tactics:
    counts: dict[str, Any] = {key: move(count) for key, count in tactics.stated_counts.items()}
    if "exit_below" in counts:
        counts["exit_below"] = min(counts["exit_below"], counts["enter_at"])
    return replace(tactics, **counts)
