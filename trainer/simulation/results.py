"""What a run found, by the count before the deal. Any ramp can be priced from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.counting.ramp import Ramp


@dataclass(frozen=True)
class AtCount:
    """For one unit on each of the user's hands. Where the user sat out, another player's box stands in."""

    rounds: int
    won: float
    squares: float

    @property
    def mean(self) -> float:
        return self.won / self.rounds

    @property
    def variance(self) -> float:
        return max(0.0, self.squares / self.rounds - self.mean**2)


@dataclass(frozen=True)
class Figures:
    """In units for each round dealt, those sat out included."""

    rounds: int
    mean: float
    deviation: float
    average_bet: float  # of all the user's hands together

    @property
    def standard_error(self) -> float:
        return self.deviation / math.sqrt(self.rounds)

    @property
    def score(self) -> float:
        """0 for a game that is not worth playing."""
        return 1e6 * (self.mean / self.deviation) ** 2 if self.mean > 0 and self.deviation else 0.0

    @property
    def n0(self) -> float | None:
        """Rounds until the expected win equals one standard deviation."""
        return 1e6 / self.score if self.score else None


@dataclass(frozen=True)
class Results:
    by_count: Mapping[int, AtCount] = field(default_factory=dict)  # the count that the bet went by, rounded down
    hands: int = 1  # that the user plays in a round

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.by_count.values())

    def advantage(self, count: int) -> float:
        """In percent of the first bet."""
        return 100 * self.by_count[count].mean / self.hands

    def priced(self, ramp: Ramp) -> Figures:
        rounds, bets = self.rounds, [(float(ramp.units(count)), each) for count, each in self.by_count.items()]
        mean = sum(bet * each.won for bet, each in bets) / rounds
        variance = sum(bet**2 * each.squares for bet, each in bets) / rounds - mean**2
        average_bet = self.hands * sum(bet * each.rounds for bet, each in bets) / rounds
        return Figures(rounds, mean, math.sqrt(max(0.0, variance)), average_bet)
