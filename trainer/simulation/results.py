"""What a run found, by the count before the deal. Without cover, any bets on the same hands can be priced from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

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
class Staked:
    """What was really bet and won at one count, in units."""

    played: float  # rounds
    bets: float  # their sum, on one hand
    won: float
    squares: float


@dataclass(frozen=True)
class Figures:
    """In units for each round dealt, those sat out included."""

    rounds: int
    mean: float
    deviation: float
    average_bet: float  # of all the user's hands together
    played_share: float = 1.0

    @property
    def average_played_bet(self) -> float:
        """Of the rounds that were not sat out."""
        return self.average_bet / self.played_share if self.played_share else 0.0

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
    other_hands: Mapping[int, int] = field(default_factory=dict)  # by count, where the plan plays another number
    walks: int = 0  # shoes left early
    covered_ramp: Ramp | None = None  # with cover, each bet hangs on the one before, so only this ramp can be priced
    covered: Mapping[int, Staked] = field(default_factory=dict)

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.by_count.values())

    def hands_at(self, count: int) -> int:
        return self.other_hands.get(count, self.hands)

    def without_cover(self) -> "Results":
        return replace(self, covered_ramp=None, covered={})

    def advantage(self, count: int) -> float:
        """In percent of the first bet."""
        return 100 * self.by_count[count].mean / self.hands_at(count)

    def priced(self, ramp: Ramp) -> Figures:
        """For the ramp's units, with the hands, the leaving and the cover that were dealt."""
        rounds, staked = self.rounds, self._staked(ramp)
        mean = sum(each.won for each in staked.values()) / rounds
        variance = sum(each.squares for each in staked.values()) / rounds - mean**2
        average_bet = sum(self.hands_at(count) * each.bets for count, each in staked.items()) / rounds
        played_share = sum(each.played for each in staked.values()) / rounds
        return Figures(rounds, mean, math.sqrt(max(0.0, variance)), average_bet, played_share)

    def _staked(self, ramp: Ramp) -> Mapping[int, Staked]:
        if self.covered_ramp is not None:
            if ramp.steps != self.covered_ramp.steps:
                raise ValueError("a run with cover prices only the ramp that it dealt")
            return self.covered
        staked = {}
        for count, each in self.by_count.items():
            bet = float(ramp.units(count))
            staked[count] = Staked(each.rounds if bet else 0, bet * each.rounds, bet * each.won, bet**2 * each.squares)
        return staked
