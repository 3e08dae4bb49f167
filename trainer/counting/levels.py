"""How often each count is met in a dealt shoe, and what the unseen cards are then really like.

A level is the whole number that indices and ramps go by: the true count, or else the running count. At each
depth the running count is taken to be normally distributed, over the values that the tags can make.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.counting.convention import Convention
from trainer.game.cards import Deck

FIRST_SEEN = 3  # a hand and an upcard
_MOST_DEPTHS = 36
_FARTHEST = 6  # standard deviations
_HAIR = 1e-9  # keeps a count that lies exactly on a boundary on its own side


def usual_penetration(decks: int) -> Fraction:
    return {1: Fraction(60, 100), 2: Fraction(65, 100)}.get(decks, Fraction(75, 100))


@dataclass(frozen=True)
class Drift:
    """How a system's running count moves through a shoe."""

    deck: Deck
    decks: int
    start: float
    imbalance: float  # for each deck
    spread: float  # of one card's tag
    step: float

    def mean(self, seen: int) -> float:
        return self.start + self.imbalance * seen / self.deck.size

    def deviation(self, seen: int) -> float:
        cards = self.deck.size * self.decks
        return self.spread * math.sqrt(seen * (cards - seen) / (cards - 1))


class AtLevel(NamedTuple):
    share: float  # of all decisions
    per_deck: float  # the mean exact count per deck, from a neutral shoe


class _Depth(NamedTuple):
    mean: float
    deviation: float
    decks_left: float
    divided_by: float  # in the user's own arithmetic


class Levels:
    def __init__(self, drift: Drift, divisor: Fraction | None, convention: Convention, penetration: Fraction) -> None:
        self._drift = drift
        self._rounding = "floor" if divisor is None else convention.tc_rounding
        self._steps: dict[int, AtLevel] = {}
        self._shares_below: dict[int, float] = {}
        cards = drift.deck.size * drift.decks
        deepest = min(round(cards * penetration) + FIRST_SEEN, cards - 1)
        self._depths = [
            _Depth(
                mean=drift.mean(seen),
                deviation=drift.deviation(seen),
                decks_left=(cards - seen) / drift.deck.size,
                divided_by=1.0 if divisor is None else float(convention.decks_left(cards - seen, drift.deck) / divisor),
            )
            for seen in range(FIRST_SEEN, deepest, math.ceil(deepest / _MOST_DEPTHS))
        ]
        lowest = min((each.mean - _FARTHEST * each.deviation) / each.divided_by for each in self._depths)
        highest = max((each.mean + _FARTHEST * each.deviation) / each.divided_by for each in self._depths)
        self._all = range(math.floor(lowest), math.ceil(highest) + 1)

    def first_worth(self, per_deck: float) -> int:
        """The level from which to act, for something that gains in proportion above this exact count."""
        near = self._all.start + bisect_left(self._all, per_deck, key=lambda level: self.step(level).per_deck)
        # In one deck neighbouring levels are met at different depths, so their worth may not rise in order.
        candidates = range(near - 2, near + 3)
        gains = [self.step(level).share * (self.step(level).per_deck - per_deck) for level in candidates]
        nearest_first = sorted(candidates, key=lambda level: abs(level - near))
        return max(nearest_first, key=lambda level: sum(gains[level - candidates.start :]))

    def as_rare_as(self, level: int, other: "Levels") -> int:
        """The level that is reached most nearly as often as that one of another count."""
        share = other.share_below(level)
        above = self._all.start + bisect_left(self._all, share, key=self.share_below)
        return min(above, above - 1, key=lambda each: abs(self.share_below(each) - share))

    def share_below(self, level: int) -> float:
        if level not in self._shares_below:
            edges = (self._deviations(self._least_running(level, each), each) for each in self._depths)
            self._shares_below[level] = sum(_above(-edge) for edge in edges) / len(self._depths)
        return self._shares_below[level]

    def step(self, level: int) -> AtLevel:
        if level not in self._steps:
            self._steps[level] = self._step(level)
        return self._steps[level]

    def _step(self, level: int) -> AtLevel:
        share = weighted = nominal = 0.0
        for depth in self._depths:
            nominal += (level * depth.divided_by - depth.mean) / depth.decks_left
            least = self._least_running(level, depth)
            beyond = self._least_running(level + 1, depth)
            low = self._deviations(least, depth)
            high = self._deviations(beyond, depth)
            # Taken from the nearer tail, where the difference keeps its digits.
            chance = _above(low) - _above(high) if low > 0 else _above(-high) - _above(-low)
            if chance > 0:
                running = depth.mean + depth.deviation * (_density(low) - _density(high)) / chance
                running = min(max(running, least), beyond - self._drift.step)
                share += chance
                weighted += chance * (running - depth.mean) / depth.decks_left
        if not share:  # the user's arithmetic skips this level
            return AtLevel(0.0, nominal / len(self._depths))
        return AtLevel(share / len(self._depths), weighted / share)

    def _least_running(self, level: int, depth: _Depth) -> float:
        """The lowest running count that reads as this level or more."""
        if self._rounding == "round":
            boundary = level - 0.5 - _HAIR
        elif self._rounding == "truncate" and level <= 0:
            boundary = level - 1 + _HAIR
        else:
            boundary = level - _HAIR
        drift = self._drift
        return drift.start + math.ceil((boundary * depth.divided_by - drift.start) / drift.step) * drift.step

    def _deviations(self, running: float, depth: _Depth) -> float:
        """Where the counts from `running` upward begin, on the normal curve."""
        return (running - self._drift.step / 2 - depth.mean) / depth.deviation


def _above(deviations: float) -> float:
    return math.erfc(deviations / math.sqrt(2)) / 2


def _density(deviations: float) -> float:
    return math.exp(-(deviations**2) / 2) / math.sqrt(math.tau)
