"""The risk of ruin and the time to double, for someone who resizes their bets whenever the bankroll reaches a point.

The bets are fixed from one point until the next above or below it, so each such stretch is a `Walk`.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.simulation.risk import Walk


@dataclass(frozen=True)
class Room:
    """How far a table's limits let all bets be scaled together."""

    least: Fraction
    most: Fraction

    @classmethod
    def at(cls, rules: Rules, placed: Ramp, unit: Fraction) -> "Room":
        bets = [units * unit for _, units in placed.steps if units]
        return cls(rules.table_min / min(bets), rules.table_max / max(bets))

    def scale(self, point: Fraction) -> Fraction:
        """What the bets are multiplied by, at this share of today's bankroll."""
        return min(max(point, self.least), self.most)


class _Climb(NamedTuple):
    """From one point up to the next, with any falls and recoveries on the way.

    Both chances are kept, since taking one from 1 would lose a small other.
    """

    made: float
    ruined: float
    rounds: float  # on average, among those who make it


@dataclass(frozen=True)
class ResizedWalk:
    today: Walk
    scales: Mapping[Fraction, Fraction]  # a share of today's bankroll -> what the main bets are multiplied by there

    @property
    def lifetime_ruin(self) -> float:
        ruined, climbing = 0.0, 1.0
        for climb in self._climbs(math.inf):
            ruined, climbing = ruined + climbing * climb.ruined, climbing * climb.made
        return ruined and ruined / (ruined + climbing)  # so that a sure ruin is exactly 1, whatever was rounded

    @property
    def doubles(self) -> float:
        """The chance that the bankroll doubles before it is lost."""
        return math.prod(climb.made for climb in self._climbs(2))

    @property
    def rounds_to_double(self) -> float:
        """The average, among the players who get there."""
        return sum(climb.rounds for climb in self._climbs(2))

    def _climbs(self, goal: float) -> Iterator[_Climb]:
        """From today's bankroll up to this multiple of it. Each follows from the one below, so all start from ruin."""
        points = sorted({Fraction(1), *(point for point in self.scales if point < goal)})
        levels, today = [0.0, *map(float, points), goal], self.today
        climb = _Climb(0.0, 1.0, 0.0)
        for point, below, above in zip(points, levels, levels[2:], strict=False):
            stretch = replace(
                today.resized(float(self.scales.get(point, 1))), bankroll=(point - below) * today.bankroll
            )
            climb = _climb(stretch, (above - point) * today.bankroll, climb)
            if point >= 1:
                yield climb


def _climb(stretch: Walk, rise: float, recovery: _Climb) -> _Climb:
    """The bankroll of `stretch` is the fall to the point below, and `recovery` is the climb back from there."""
    width, mirrored = stretch.bankroll + rise, Walk(rise, -stretch.mean, stretch.deviation)
    if math.isinf(rise):
        up, down, rising, falling = 1 - stretch.lifetime_ruin, stretch.lifetime_ruin, math.inf, math.inf
    else:
        up, down = stretch.reaches(width), mirrored.reaches(width)
        rising, falling = stretch.rounds_to_reach(width), mirrored.rounds_to_reach(width)
    settled = up + down * recovery.ruined  # the others fall, recover and try again
    if not settled:  # the bankroll never moves
        return _Climb(0.0, 0.0, math.inf)
    setbacks = down * recovery.made / settled
    lost_time = setbacks and setbacks * (falling + recovery.rounds)
    return _Climb(up / settled, down * recovery.ruined / settled, rising + lost_time)
