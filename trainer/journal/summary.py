"""Entries added up: altogether, by casino, table, trip, month or year, and one after another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import accumulate, starmap
from operator import truediv

from trainer.base.numbers import exact_sum
from trainer.history.journal.entry import EntryKind, JournalEntry, same_name
from trainer.journal.luck import AfterCosts, Record
from trainer.readiness.result import Readiness


@dataclass(frozen=True)
class Total:
    name: str
    sessions: int
    hours: float
    result: Fraction  # at the table
    tips: Fraction
    expenses: Fraction
    comps: Fraction
    hourly: float | None  # at the table, in the sessions whose hours were noted
    expected: float | None  # of the sessions that have an expected win
    with_expected: int  # how many those are
    entries: Sequence[JournalEntry] = field(repr=False)  # the sessions and the costs that were added up

    @property
    def costs(self) -> Fraction:
        return self.tips + self.expenses - self.comps

    @property
    def hourly_costs(self) -> float:
        """Sessions whose hours were not noted are taken to be as long as the others."""
        timed = sum(bool(entry.hours) for entry in self.entries)
        return float(self.costs) * timed / self.sessions / self.hours if timed else 0

    @property
    def has_costs(self) -> bool:
        return bool(self.tips or self.expenses or self.comps)

    @property
    def net(self) -> Fraction:
        return self.result - self.costs

    @property
    def takings(self) -> AfterCosts | None:
        expected = self.expected if self.with_expected == self.sessions else None
        return AfterCosts(float(self.result), float(self.costs), expected) if self.has_costs else None

    @property
    def first(self) -> date:
        return min(entry.date for entry in self.entries)

    @property
    def last(self) -> date:
        return max(entry.date for entry in self.entries)


@dataclass(frozen=True)
class Point:
    """Everything up to and including one session."""

    day: date
    hours: float
    result: float
    expected: float
    deviation: float


def can_be_judged(entry: JournalEntry) -> bool:
    return entry.expected is not None and bool(entry.deviation and entry.hours)  # only a session has hours


def sessions_and_costs(entries: Iterable[JournalEntry]) -> list[JournalEntry]:
    """Money that was only moved is in no total."""
    return [entry for entry in entries if entry.kind in (EntryKind.SESSION, EntryKind.COST)]


def total_of(entries: Iterable[JournalEntry], name: str = "") -> Total:
    entries = sessions_and_costs(entries)
    sessions = [entry for entry in entries if entry.is_session]
    hours = exact_sum(entry.hours for entry in sessions)
    expected = [entry.expected for entry in sessions if entry.expected is not None]
    return Total(
        name=name,
        sessions=len(sessions),
        hours=float(hours),
        result=exact_sum(entry.result for entry in sessions),
        tips=exact_sum(entry.tips for entry in entries),
        expenses=exact_sum(entry.expenses for entry in entries),
        comps=exact_sum(entry.comps for entry in entries),
        hourly=float(exact_sum(entry.result for entry in sessions if entry.hours) / hours) if hours else None,
        expected=math.fsum(expected) if expected else None,
        with_expected=len(expected),
        entries=entries,
    )


def grouped(entries: Iterable[JournalEntry], name_of: Callable[[JournalEntry], str]) -> dict[str, list[JournalEntry]]:
    """Each goes by its latest spelling."""
    groups, key_of = defaultdict(list), cache(same_name)
    for entry in entries:
        groups[key_of(name_of(entry))].append(entry)
    return {name_of(group[-1]): group for group in groups.values()}


def totals_by(entries: Iterable[JournalEntry], name_of: Callable[[JournalEntry], str]) -> list[Total]:
    """The most played first."""
    totals = [total_of(group, name) for name, group in grouped(sessions_and_costs(entries), name_of).items()]
    return sorted(totals, key=lambda total: -total.hours)


def by_table(entries: Iterable[JournalEntry]) -> list[Total]:
    return totals_by((entry for entry in entries if entry.is_session), lambda entry: entry.game)


def by_trip(entries: Iterable[JournalEntry]) -> list[Total]:
    """The earliest first. What belongs to no trip comes last, without a name, so that the rows add up to the whole."""
    return sorted(totals_by(entries, lambda entry: entry.trip), key=lambda total: (not total.name, total.first))


def by_month(entries: Iterable[JournalEntry]) -> list[Total]:
    """The earliest first, each named like `March 2026`."""
    return _by_period(entries, lambda day: day.replace(day=1), "%B %Y")


def by_year(entries: Iterable[JournalEntry]) -> list[Total]:
    """The earliest first."""
    return _by_period(entries, lambda day: date(day.year, 1, 1), "%Y")


def _by_period(entries: Iterable[JournalEntry], start_of: Callable[[date], date], form: str) -> list[Total]:
    periods = defaultdict(list)
    for entry in sessions_and_costs(entries):
        periods[start_of(entry.date)].append(entry)
    return [total_of(periods[start], f"{start:{form}}") for start in sorted(periods)]


def record_of(entries: Iterable[JournalEntry]) -> Record | None:
    """Of the sessions that can be judged, if there are any."""
    judged = [entry for entry in entries if can_be_judged(entry)]
    if not judged:
        return None
    (end,) = running(judged, most=1)
    edge = math.fsum(abs(entry.expected or 0) for entry in judged)
    return Record(end.hours, end.result, end.expected, end.deviation**2, edge)


def scored_records(entries: Sequence[JournalEntry], scores: Mapping[str, Readiness]) -> list[tuple[Record, Readiness]]:
    """A score speaks only for the sessions at its own table."""
    records = ((record_of(entry for entry in entries if entry.game == name), score) for name, score in scores.items())
    return [(record, score) for record, score in records if record]


def running(entries: Sequence[JournalEntry], most: int) -> list[Point]:
    """At most so many, evenly spread. The last is always among them."""
    hours = list(accumulate(_floats(entry.hours for entry in entries)))
    result = list(accumulate(_floats(entry.result for entry in entries)))
    expected = list(accumulate(entry.expected or 0.0 for entry in entries))
    variance = list(accumulate((entry.deviation or 0.0) ** 2 for entry in entries))
    places = range(len(entries) - 1, -1, -math.ceil(len(entries) / most))[::-1]
    return [Point(entries[at].date, hours[at], result[at], expected[at], math.sqrt(variance[at])) for at in places]


def _floats(amounts: Iterable[Fraction]) -> Iterator[float]:
    """Several times quicker than `float`."""
    return starmap(truediv, (amount.as_integer_ratio() for amount in amounts))
