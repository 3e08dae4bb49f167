"""Prices games in money an hour, roughly at first and then more sharply. All the dealing is for a worker."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from trainer.counting.betting import Betting, within_limits
from trainer.counting.chart import Cell, Chart
from trainer.counting.ramp import Ramp
from trainer.lab.bench import plan_as_dealt
from trainer.lab.earnings import Earnings
from trainer.library.setup import Setup
from trainer.pricing import runs
from trainer.pricing.pace import rounds_per_hour
from trainer.profile.options import LabOptions
from trainer.simulation.game import Game
from trainer.simulation.proposal import SURE, walk_of
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk

T = TypeVar("T")
_FIRST_ROUNDS, _GROWTH = 2_000_000, 10


@dataclass(frozen=True)
class Hourly:
    """Money an hour, with its standard error."""

    mean: float
    error: float

    @property
    def is_clear(self) -> bool:
        """Whether it is too far from 0 to be luck."""
        return abs(self.mean) > SURE * self.error

    def clearly_above(self, other: "Hourly") -> bool:
        return self.mean - other.mean > SURE * math.hypot(self.error, other.error)

    def __neg__(self) -> "Hourly":
        return Hourly(-self.mean, self.error)


@dataclass(frozen=True)
class ComparedGame:
    setup: Setup
    betting: Betting
    title: str = ""
    dealing: Mapping[str, Any] = field(default_factory=dict)  # changes to the rules that leave the chart alone
    bad_company: bool = False

    @property
    def as_dealt(self) -> Setup:
        return replace(self.setup, rules=replace(self.setup.rules, **self.dealing))

    @property
    def placed(self) -> Ramp:
        return within_limits(self.betting, self.setup.rules)

    def with_tactics(self, **changes: Any) -> "ComparedGame":
        return replace(self, betting=replace(self.betting, tactics=replace(self.betting.tactics, **changes)))

    def with_ramp(self, ramp: Ramp) -> "ComparedGame":
        return replace(self, betting=replace(self.betting, ramp=ramp))

    def to_simulate(self, report: runs.Report = runs.unreported) -> Game:
        game = runs.game_for(self.setup, self.betting, report)
        strategy = replace(game.strategy, rules=self.as_dealt.rules)
        return replace(game, strategy=strategy, others=_bad_chart(strategy.basic) if self.bad_company else None)


def _bad_chart(basic: Chart) -> Chart:
    """Splits every pair, never doubles, and stands on any 12 or more."""
    cells = {spot: Cell(split=True) if spot.kind == "pair" else Cell(stand=spot.row >= 12) for spot in basic.cells}
    return replace(basic, name="bad", title="A bad player", cells=cells)


@dataclass(frozen=True)
class Priced:
    game: ComparedGame
    results: Results
    pace: int  # rounds an hour

    @cached_property
    def _earnings(self) -> Earnings:
        return Earnings(self.results, self.game.placed, float(self.unit), self.pace)

    @property
    def figures(self) -> Figures:
        return self._earnings.figures

    @property
    def unit(self) -> Fraction:
        return self.game.betting.options.unit

    @property
    def top_bet(self) -> Fraction:
        return self.unit * max(units for _, units in self.game.placed.steps)

    @property
    def win(self) -> Hourly:
        return Hourly(self._earnings.win, self._earnings.error)

    def walk(self, bankroll: float) -> Walk:
        return walk_of(self.figures, self.unit, bankroll)

    def beats(self, other: "Priced") -> Hourly:
        return Hourly(*self._earnings.more_than(other._earnings))


Price = Callable[[ComparedGame], Priced]


def pricer(options: LabOptions, rounds: int, report: runs.Report = runs.unreported) -> Price:
    """Games that differ only in their bets share one run."""
    dealt: list[tuple[object, Results]] = []

    def price(game: ComparedGame) -> Priced:
        setup = game.as_dealt
        conditions = game.setup, setup.rules, game.bad_company, plan_as_dealt(game.betting, setup.rules)
        results = next((found for those, found in dealt if those == conditions), None)
        if results is None:
            results = runs.finished(game.to_simulate(report), rounds, report)
            dealt.append((conditions, results))
        return Priced(game, results, rounds_per_hour(options, setup, game.betting))

    return price


def sharpening_answers(
    question: Callable[[Price], Iterable[T]], options: LabOptions, rounds: int, report: runs.Report
) -> Iterator[list[T]]:
    """Asks the question with more and more rounds. Each part of the answer takes the place of its rougher self."""
    parts: list[T] = []
    length = _FIRST_ROUNDS
    while True:
        length = rounds if 2 * length > rounds else length
        for place, part in enumerate(question(pricer(options, length, report))):
            parts[place : place + 1] = [part]
            yield list(parts)
        if length == rounds:
            return
        length *= _GROWTH
