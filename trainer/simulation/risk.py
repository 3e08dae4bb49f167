"""What luck does to a bankroll, taking the results as a random walk with a steady drift and fixed bets."""

import math
from dataclasses import dataclass
from random import Random

_HALVINGS = 40
_FAR = 25  # standard deviations, beyond which the normal tail is too small for a float to multiply


def _below(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


@dataclass(frozen=True)
class Walk:
    """All in the same money. The mean and the deviation are those of one round."""

    bankroll: float
    mean: float
    deviation: float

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
