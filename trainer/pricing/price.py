"""The one way from a table to money: `price`, or `sharpening` for figures as they come. Both are for a worker."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from trainer.base.money import estimate_text, margin_text
from trainer.library.table import Table
from trainer.pricing.hour import Hour
from trainer.pricing.runs import SEED, Deal, Report, dealing, unreported
from trainer.simulation.proposal import SURE, walk_of
from trainer.simulation.results import Figures, Results, SideFigures
from trainer.simulation.risk import Walk

T = TypeVar("T")
_FIRST_ROUNDS, _GROWTH = 2_000_000, 10
_SHORTER = 4  # a plan is chosen on this many times fewer rounds than price it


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

    def __abs__(self) -> "Hourly":
        return Hourly(abs(self.mean), self.error)

    def text(self, signed: bool = False) -> str:
        return f"{estimate_text(self.mean, signed)} ± {margin_text(self.error)}"


@dataclass(frozen=True)
class Priced:
    """`results` are those of any table with the same `deal_id`."""

    table: Table
    results: Results

    @cached_property
    def figures(self) -> Figures:
        return self.results.priced(self.table.placed, self.table.unit)

    @cached_property
    def sides(self) -> Mapping[str, SideFigures]:
        """Each side bet's part of `figures`, by its name. One that the plan never makes is absent."""
        return self.results.side_figures(self.table.placed, self.table.unit)

    @cached_property
    def hour(self) -> Hour:
        return Hour.of(self.table, self.results)

    @property
    def win(self) -> Hourly:
        return Hourly(self.hour.win(self.figures.mean), self.hour.win(self.figures.standard_error))

    def side_win(self, name: str) -> Hourly:
        side = self.sides.get(name)
        return Hourly(self.hour.win(side.mean), self.hour.win(side.standard_error)) if side else Hourly(0.0, 0.0)

    @property
    def swing(self) -> float:
        """The standard deviation of one hour's result."""
        return self.hour.swing(self.figures.deviation)

    def walk(self, bankroll: float) -> Walk:
        return walk_of(self.figures, self.table.unit, bankroll)

    def beats(self, other: "Priced") -> Hourly:
        """Its error leaves out the luck that the two runs share."""
        own, theirs = self.win, other.win
        units = self.table.unit, other.table.unit
        gap = self.results.beats(self.table.placed, other.results, other.table.placed, units).standard_error
        shared = self.figures.standard_error**2 + other.figures.standard_error**2 - gap**2
        variance = own.error**2 + theirs.error**2 - self.hour.win(other.hour.win(shared))
        return Hourly(own.mean - theirs.mean, math.sqrt(max(0.0, variance)))


def sharpening(table: Table, deal: Deal, report: Report = unreported) -> Iterator[Priced]:
    for results in dealing(table, deal, report):
        yield Priced(table, results)


def price(table: Table, deal: Deal, report: Report = unreported) -> Priced:
    return deque(sharpening(table, deal, report), maxlen=1)[0]


class Price:
    """For a question that prices many tables, and some of them again and again."""

    def __init__(self, rounds: int, report: Report = unreported) -> None:
        self._rounds, self._report = rounds, report
        self._dealt: dict[tuple[str, int], Results] = {}

    def __call__(self, table: Table) -> Priced:
        return self._priced(table, Deal(self._rounds))

    def to_choose(self, table: Table) -> Priced:
        """From other shoes. A plan that was picked on the rounds that then price it would be paid for their luck."""
        return self._priced(table, Deal(min(self._rounds, max(_FIRST_ROUNDS, self._rounds // _SHORTER)), SEED + 1))

    def _priced(self, table: Table, deal: Deal) -> Priced:
        key = table.deal_id, deal.seed
        if key not in self._dealt:
            self._dealt[key] = price(table, deal, self._report).results
        return Priced(table, self._dealt[key])


def sharpening_answers(question: Callable[[Price], Iterable[T]], rounds: int, report: Report) -> Iterator[list[T]]:
    """Asks the question with more and more rounds. Each part of the answer takes the place of its rougher self."""
    parts: list[T] = []
    length = _FIRST_ROUNDS
    while True:
        length = rounds if 2 * length > rounds else length
        for place, part in enumerate(question(Price(length, report))):
            parts[place : place + 1] = [part]
            yield list(parts)
        if length == rounds:
            return
        length *= _GROWTH
