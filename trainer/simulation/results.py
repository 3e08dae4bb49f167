"""What a run found, by the count before the deal. Without cover, any bets on the same hands can be priced from it.

The side bets' stakes are money, so they are in a figure only if it is asked for with the money that a unit stands for.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from trainer.counting.ramp import Ramp
from trainer.simulation.risk import NO_SIDES, SidePart
from trainer.simulation.sides.results import LUCK, ROUNDS, SQUARES, STAKES, WON, SideResults, Sums

_FEWEST_GROUPS = 30  # with fewer shoes than this, their scatter is too unsure to go by
_FEWEST_PLAYED = 2_000
_LONG_ENOUGH = 20_000_000  # rounds, for a ramp that hardly ever bets


@dataclass(frozen=True)
class AtCount:
    """For one unit on each of the user's hands. Where the user sat out, another player's box stands in."""

    rounds: int
    won: float  # with the luck of the cards taken out
    squares: float  # of the results as they fell
    luck: float = 0.0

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
    luck: float = 0.0


@dataclass(frozen=True, eq=False)
class Groups:
    """The same wins, added up over groups of whole shoes. Rounds of one shoe are alike, but groups are independent."""

    rounds: Sums
    won: Mapping[int, Sums]  # for one unit, by count
    covered: Sums  # as the cover rules had it bet
    watched: Mapping[int, Sums] = field(default_factory=dict)  # the part of `won` that the user was out of the game for

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Groups) and self.as_data() == other.as_data()

    def as_data(self) -> list[Any]:
        won, watched = ([[at, sums.tolist()] for at, sums in each.items()] for each in (self.won, self.watched))
        return [self.rounds.tolist(), won, self.covered.tolist(), watched]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Groups":
        won, watched = ({at: np.array(sums, float) for at, sums in data[place]} for place in (1, 3))
        return cls(np.array(data[0], float), won, np.array(data[2], float), watched)


@dataclass(frozen=True)
class Gap:
    """By how many units a round one game or plan beats another."""

    mean: float
    standard_error: float


@dataclass(frozen=True)
class SideFigures:
    """Of one side bet, in units for each round dealt."""

    share_bet: float
    mean: float
    standard_error: float


@dataclass(frozen=True)
class Figures:
    """In units for each round dealt, those sat out included."""

    rounds: int
    mean: float
    standard_error: float
    deviation: float  # of what a player really meets, luck and all
    average_bet: float  # of all the user's hands and side bets together
    played_share: float = 1.0
    luck: float = 0.0  # what was taken out of the mean
    sides: SidePart = NO_SIDES

    def within(self, error: float) -> bool:
        """Whether the standard error is this small, and rests on enough bets to be believed."""
        believable = self.played_share * self.rounds >= _FEWEST_PLAYED or self.rounds >= _LONG_ENOUGH
        return believable and self.standard_error <= error

    @property
    def average_played_bet(self) -> float:
        """Of the rounds that were not sat out."""
        return self.average_bet / self.played_share if self.played_share else 0.0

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
    groups: Groups | None = None
    shuffles: int = 0  # that were waited for
    # The part of `by_count` in which the user was out of the game, whatever the ramp: not yet joined, or shut out.
    watched: Mapping[int, AtCount] = field(default_factory=dict)
    staying: "Results | None" = None  # of a plan that leaves: a short run without leaving, for a typed pace to go by
    sides: SideResults | None = None

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.by_count.values())

    def as_data(self) -> dict[str, Any]:
        """For JSON. Of the covered ramp it keeps the steps, which are all that pricing goes by."""
        return {
            "by_count": [[count, *astuple(each)] for count, each in self.by_count.items()],
            "hands": self.hands,
            "other_hands": list(self.other_hands.items()),
            "walks": self.walks,
            "covered_steps": self.covered_ramp and [list(map(str, step)) for step in self.covered_ramp.steps],
            "covered": [[count, *astuple(each)] for count, each in self.covered.items()],
            "groups": self.groups and self.groups.as_data(),
            "shuffles": self.shuffles,
            "watched": [[count, *astuple(each)] for count, each in self.watched.items()],
            "staying": self.staying and self.staying.as_data(),
            "sides": self.sides and self.sides.as_data(),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Results":
        steps = data["covered_steps"]
        by_count, watched = (
            {int(count): AtCount(int(rounds), *map(float, sums)) for count, rounds, *sums in data[key]}
            for key in ("by_count", "watched")
        )
        return cls(
            by_count=by_count,
            hands=int(data["hands"]),
            other_hands={int(count): int(hands) for count, hands in data["other_hands"]},
            walks=int(data["walks"]),
            covered_ramp=steps and Ramp(tuple((Fraction(count), Fraction(units)) for count, units in steps)),
            covered={int(count): Staked(*map(float, sums)) for count, *sums in data["covered"]},
            groups=data["groups"] and Groups.from_data(data["groups"]),
            shuffles=int(data["shuffles"]),
            watched=watched,
            staying=data["staying"] and cls.from_data(data["staying"]),
            sides=data["sides"] and SideResults.from_data(data["sides"]),
        )

    def hands_at(self, count: int) -> int:
        return self.other_hands.get(count, self.hands)

    def in_game(self, count: int) -> AtCount:
        """The rounds in which the ramp had its say."""
        every, out = self.by_count[count], self.watched.get(count)
        if out is None:
            return every
        return AtCount(
            every.rounds - out.rounds, every.won - out.won, every.squares - out.squares, every.luck - out.luck
        )

    def hands_bet(self, ramp: Ramp) -> float:
        """In an average round, before any split."""
        return sum(each.played * self.hands_at(count) for count, each in self.staked(ramp).items()) / self.rounds

    def advantage(self, *counts: int) -> float:
        """Over these counts, in percent of the first bet."""
        return 100 * sum(self.by_count[count].won for count in counts) / self._hands_dealt(counts)

    def advantage_error(self, *counts: int) -> float:
        """The standard error of `advantage`. It is that of a player who bets at these neighbouring counts alone."""
        steps = (min(counts) - 1, 0), (min(counts), 1), (max(counts) + 1, 0)
        every_round = Results(self.by_count, groups=self.groups and replace(self.groups, watched={}))
        error = every_round.priced(Ramp(tuple((Fraction(at), Fraction(units)) for at, units in steps))).standard_error
        return 100 * error * self.rounds / self._hands_dealt(counts)

    def _hands_dealt(self, counts: Iterable[int]) -> int:
        return sum(self.by_count[count].rounds * self.hands_at(count) for count in counts)

    def priced(self, ramp: Ramp, unit: Fraction | None = None) -> Figures:
        """For the ramp's units, with the hands, the joining, the leaving and the cover that were dealt."""
        rounds, staked = self.rounds, self.staked(ramp, unit)
        mean = sum(each.won for each in staked.values()) / rounds
        variance = sum(each.squares for each in staked.values()) / rounds - mean**2
        average_bet = sum(self.hands_at(count) * each.bets for count, each in staked.items()) / rounds
        played_share = sum(each.played for each in staked.values()) / rounds
        luck = sum(each.luck for each in staked.values()) / rounds
        deviation, scatter = math.sqrt(max(0.0, variance)), self._scatter(ramp, unit)
        error = deviation / math.sqrt(rounds) if scatter is None else math.hypot(*scatter)
        part = NO_SIDES
        if sides := self._sides(ramp, unit):
            own, (squares, with_main) = float(sides.sums[..., WON].sum()) / rounds, sides.products.sum(axis=0).tolist()
            part = SidePart(own, squares / rounds - own**2, with_main / rounds - own * (mean - own))
            average_bet += float(sides.sums[..., STAKES].sum()) / rounds
        return Figures(rounds, mean, error, deviation, average_bet, played_share, luck, part)

    def side_figures(self, ramp: Ramp, unit: Fraction) -> dict[str, SideFigures]:
        """Of each side bet that the plan makes, by its name."""
        sides, rounds, found = self._sides(ramp, unit), self.rounds, {}
        if sides is None:
            return {}
        for place, name in enumerate(sides.names):
            sums = (sides.sums[:, place].sum(axis=0) / rounds).tolist()
            scatter = self._scatter_of(sides.groups[:, place].sum(axis=0))
            error = math.sqrt(sums[SQUARES] / rounds) if scatter is None else math.hypot(*scatter)
            found[name] = SideFigures(sums[ROUNDS], sums[WON], error)
        return found

    def beats(
        self, ramp: Ramp, other: "Results", other_ramp: Ramp, units: tuple[Fraction | None, ...] = (None, None)
    ) -> Gap:
        """Runs of one seed meet the same shoes, so their gap is known far better than either of them."""
        own, theirs = self.priced(ramp, units[0]), other.priced(other_ramp, units[1])
        scatter, their_scatter = self._scatter(ramp, units[0]), other._scatter(other_ramp, units[1])
        if scatter is None or their_scatter is None:
            return Gap(own.mean - theirs.mean, math.hypot(own.standard_error, theirs.standard_error))
        return Gap(own.mean - theirs.mean, math.hypot(*(scatter - their_scatter)))

    def _sides(self, ramp: Ramp, unit: Fraction | None) -> SideResults | None:
        """Those that are made beside this ramp, in units."""
        if self.sides is None or unit is None:
            return None
        # A run with cover has already weighed each round by its bet.
        bets = [1.0 if self.covered_ramp else float(ramp.units(count)) for count in self.sides.counts]
        return self.sides.beside(bets, float(unit))

    def _scatter(self, ramp: Ramp, unit: Fraction | None) -> Sums | None:
        groups = self.groups
        if groups is None:
            return None
        won = groups.covered
        if self.covered_ramp is None:
            won = np.dot([float(ramp.units(count)) for count in groups.won], list(groups.won.values()))
            won = won - sum(float(ramp.units(count)) * sums for count, sums in groups.watched.items())
        sides = self._sides(ramp, unit)
        return self._scatter_of(won + sides.groups.sum(axis=(0, 1)) if sides else won)

    def _scatter_of(self, won: Sums) -> Sums | None:
        """Each group's part in the error of the mean. Their squares add up to its square."""
        groups = self.groups
        if groups is None or (filled := np.count_nonzero(groups.rounds)) < _FEWEST_GROUPS:
            return None
        rounds = groups.rounds.sum()
        scatter: Sums = (won - groups.rounds * won.sum() / rounds) / rounds * math.sqrt(filled / (filled - 1))
        return scatter

    def staked(self, ramp: Ramp, unit: Fraction | None = None) -> Mapping[int, Staked]:
        """`bets` are the main ones alone."""
        staked = dict(self._main_staked(ramp))
        if sides := self._sides(ramp, unit):
            rows = zip(sides.counts, sides.sums.sum(axis=1).tolist(), sides.products.tolist(), strict=True)
            for count, sums, (squares, with_main) in rows:
                main = staked[count]
                squares += main.squares + 2 * with_main
                staked[count] = Staked(main.played, main.bets, main.won + sums[WON], squares, main.luck + sums[LUCK])
        return staked

    def _main_staked(self, ramp: Ramp) -> Mapping[int, Staked]:
        if self.covered_ramp is not None:
            if ramp.steps != self.covered_ramp.steps:
                raise ValueError("a run with cover prices only the ramp that it dealt")
            return self.covered
        staked = {}
        for count in self.by_count:
            each, bet = self.in_game(count), float(ramp.units(count))
            staked[count] = Staked(
                each.rounds if bet else 0, bet * each.rounds, bet * each.won, bet**2 * each.squares, bet * each.luck
            )
        return staked
