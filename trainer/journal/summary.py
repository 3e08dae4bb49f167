"""Sessions added up: altogether, by casino or by table, and one after another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from trainer.history.journal.entry import JournalEntry, same_name
from trainer.journal.luck import Record
from trainer.readiness.result import Readiness


@dataclass(frozen=True)
class Total:
    name: str
    sessions: int
    hours: float
    result: float
    hourly: float | None  # of the sessions whose hours were noted
    expected: float | None  # of the sessions that have an expected win
    with_expected: int  # how many those are


@dataclass(frozen=True)
class Point:
    """Everything up to and including one session."""

    day: date
    hours: float
    result: float
    expected: float
    deviation: float


def can_be_judged(entry: JournalEntry) -> bool:
    return entry.expected is not None and bool(entry.deviation and entry.hours)


def total_of(entries: Sequence[JournalEntry], name: str = "") -> Total:
    hours = math.fsum(entry.hours for entry in entries)
    expected = [entry.expected for entry in entries if entry.expected is not None]
    return Total(
        name=name,
        sessions=len(entries),
        hours=hours,
        result=math.fsum(entry.result for entry in entries),
        hourly=math.fsum(entry.result for entry in entries if entry.hours) / hours if hours else None,
        expected=math.fsum(expected) if expected else None,
        with_expected=len(expected),
    )


def grouped(entries: Iterable[JournalEntry], name_of: Callable[[JournalEntry], str]) -> dict[str, list[JournalEntry]]:
    """Each goes by its latest spelling."""
    groups = defaultdict(list)
    for entry in entries:
        groups[same_name(name_of(entry))].append(entry)
    return {name_of(group[-1]): group for group in groups.values()}


def totals_by(entries: Iterable[JournalEntry], name_of: Callable[[JournalEntry], str]) -> list[Total]:
    """The most played first."""
    totals = [total_of(group, name) for name, group in grouped(entries, name_of).items()]
    return sorted(totals, key=lambda total: -total.hours)


def record_of(entries: Iterable[JournalEntry]) -> Record | None:
    """Of the sessions that can be judged, if there are any."""
    judged = [entry for entry in entries if can_be_judged(entry)]
    if not judged:
        return None
    *_, end = running(judged)
    edge = math.fsum(abs(entry.expected or 0) for entry in judged)
    return Record(end.hours, end.result, end.expected, end.deviation**2, edge)


def scored_records(entries: Sequence[JournalEntry], scores: Mapping[str, Readiness]) -> list[tuple[Record, Readiness]]:
    """A score speaks only for the sessions at its own table."""
    records = ((record_of(entry for entry in entries if entry.game == name), score) for name, score in scores.items())
    return [(record, score) for record, score in records if record]


def running(entries: Iterable[JournalEntry]) -> Iterator[Point]:
    hours = result = expected = variance = 0.0
    for entry in entries:
        hours += float(entry.hours)
        result += float(entry.result)
        expected += entry.expected or 0
        variance += (entry.deviation or 0) ** 2
        yield Point(entry.date, hours, result, expected, math.sqrt(variance))
