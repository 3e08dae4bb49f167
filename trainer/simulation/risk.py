"""What luck does to a bankroll, taking the results as a random walk with a steady drift and fixed bets."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

_HALVINGS = 40
_NO_DRIFT = 1e-4  # an edge that moves the odds of a goal by less than this is lost in rounding, and counts as none
_FAR = 25  # standard deviations, beyond which the normal tail is too small for a float to multiply


def _below(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


class SidePart(NamedTuple):
    """What the side bets put into a round's result."""

    mean: float = 0.0
    variance: float = 0.0
    covariance: float = 0.0  # with the main bet

    def times(self, unit: float) -> "SidePart":
        return SidePart(self.mean * unit, self.variance * unit**2, self.covariance * unit**2)


NO_SIDES = SidePart()


@dataclass(frozen=True)
class Walk:
    """All in the same money. The mean and the deviation are those of one round."""

    bankroll: float
    mean: float
    deviation: float
    sides: SidePart = NO_SIDES  # of those

    def resized(self, scale: float) -> "Walk":
        """With the main bets multiplied so. The side bets' stakes stay as they are."""
        mean, variance, covariance = self.sides
        main_variance = self.deviation**2 - variance - 2 * covariance
        return replace(
            self,
            mean=scale * (self.mean - mean) + mean,
            deviation=math.sqrt(max(0.0, scale**2 * main_variance + 2 * scale * covariance + variance)),
            sides=SidePart(mean, variance, scale * covariance),
        )

    @property
    def lifetime_ruin(self) -> float:
        if not self.deviation:
            return float(self.mean < 0)
        return math.exp(-2 * max(self.mean, 0) * self.bankroll / self.deviation**2)

    def bankroll_for(self, risk: float) -> float:
        """The least that keeps the lifetime risk of ruin so low."""
        return -math.log(risk) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else math.inf

    def trip_ruin(self, rounds: float) -> float:
        """The chance of losing it all at any time on the way."""
        return self._at_most(0, rounds)

    def behind(self, rounds: float) -> float:
        return self._at_most(self.bankroll, rounds) if self.deviation or self.mean else 0.0

    def reaches(self, goal: float) -> float:
        """The chance that the bankroll grows to the goal before it is lost."""
        if goal <= self.bankroll or not self.deviation:
            return float(goal <= self.bankroll or self.mean > 0)
        pull = 2 * abs(self.mean) / self.deviation**2
        if pull * goal < _NO_DRIFT:
            return self.bankroll / goal
        with_an_edge = math.expm1(-pull * self.bankroll) / math.expm1(-pull * goal)
        return with_an_edge if self.mean > 0 else with_an_edge * math.exp(-pull * (goal - self.bankroll))

    def rounds_to_reach(self, goal: float) -> float:
        """The average, among the players who get there."""
        if goal <= self.bankroll:
            return 0.0
        if not self.deviation:
            return (goal - self.bankroll) / self.mean if self.mean > 0 else math.inf
        pull = self.mean / self.deviation**2
        if abs(pull) * goal < _NO_DRIFT:
            return (goal**2 - self.bankroll**2) / (3 * self.deviation**2)
        return (goal / math.tanh(pull * goal) - self.bankroll / math.tanh(pull * self.bankroll)) / self.mean

    def rounds_until_ahead(self, share: float) -> float:
        """From then on this share of players, which is over half, is ahead. Infinite if too many are ruined first."""
        if self.mean <= 0 or self.lifetime_ruin >= 1 - share:
            return math.inf
        low, high = 0.0, 1.0
        while self.behind(high) > 1 - share:
            low, high = high, 2 * high
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if self.behind(middle) > 1 - share else (low, middle)
        return high

    def quantile(self, share: float, rounds: float) -> float:
        """The bankroll that this share of players end at or below. The ruined stay at 0."""
        if self.trip_ruin(rounds) >= share:
            return 0.0
        low, high = 0.0, self.bankroll + abs(self.mean) * rounds + 10 * self.deviation * math.sqrt(rounds)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if self._at_most(middle, rounds) < share else (low, middle)
        return high

    def path(self, rounds: float, steps: int, rng: Random) -> list[float]:
        path, each = [self.bankroll], rounds / steps
        for _ in range(steps):
            path.append(path[-1] and max(0.0, path[-1] + rng.gauss(self.mean * each, self.deviation * math.sqrt(each))))
        return path

    def _at_most(self, level: float, rounds: float) -> float:
        drift, swing = self.mean * rounds, self.deviation * math.sqrt(rounds)
        if not swing:
            return float(self.bankroll + drift <= level)
        # The reflection principle adds those who would end higher, but touched 0 first.
        z, exponent = (drift - self.bankroll - level) / swing, -2 * self.mean * self.bankroll / self.deviation**2
        log_tail = math.log(_below(z)) if z > -_FAR else -(z**2) / 2 - math.log(-z * math.sqrt(2 * math.pi))
        return min(1.0, _below((level - self.bankroll - drift) / swing) + math.exp(exponent + log_tail))
