"""A year's sessions and costs for a tax return. The CSV and the PDF are both written from this one record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from trainer.base.csv_files import guarded, write_csv
from trainer.base.errors import InputError
from trainer.base.money import rate_text, to_the_cent
from trainer.base.numbers import unmistakable
from trainer.base.words import listed
from trainer.history.database import reporting
from trainer.history.journal.entry import AMOUNTS, JournalEntry
from trainer.journal.movements import Movement
from trainer.journal.summary import Total, by_month, sessions_and_costs, total_of, totals_by

_HEADINGS = (
    *("Date", "Type", "Casino", "Game", "Trip", "Hours", "Buy-in", "Cash-out", "Won", "Lost"),
    *("Tips", "Expenses", "Comps", "Net", "Played in", "Converted at", "Before conversion", "Description"),
)


@dataclass(frozen=True)
class Conversion:
    currency: str
    rate: Fraction
    typed: Fraction  # a session's result or a cost's net, in that currency


@dataclass(frozen=True)
class YearLog:
    """Its entries are rounded as they are printed, so each total is the sum of its rows. They hold nothing private."""

    year: int
    sessions: list[JournalEntry]
    costs: list[JournalEntry]  # of no session
    conversions: dict[str, Conversion]  # by the entry's id

    @property
    def entries(self) -> list[JournalEntry]:
        return self.sessions + self.costs

    @property
    def months(self) -> list[Total]:
        return by_month(self.entries)

    @property
    def casinos(self) -> list[Total]:
        """By name. What names no casino comes last."""
        totals = totals_by(self.entries, lambda entry: entry.casino)
        return sorted(totals, key=lambda total: (not total.name, total.name.casefold()))


def year_log(entries: Iterable[JournalEntry], year: int) -> YearLog:
    entries = sessions_and_costs(entries)
    chosen = sorted((entry for entry in entries if entry.date.year == year), key=lambda entry: entry.date)
    if not chosen:
        others = listed([str(each) for each in years_of(entries)])
        raise InputError(f"The journal has no sessions or costs in {year}" + (others and f", only in {others}"))
    rows = list(map(_as_printed, chosen))
    return YearLog(
        year=year,
        sessions=[row for row in rows if row.is_session],
        costs=[row for row in rows if not row.is_session],
        conversions={entry.id: _conversion(entry) for entry in chosen if entry.currency},
    )


def winning(entries: Iterable[JournalEntry]) -> Total:
    return total_of(entry for entry in entries if entry.result > 0)


def losing(entries: Iterable[JournalEntry]) -> Total:
    return total_of(entry for entry in entries if entry.result < 0)


def years_of(entries: Iterable[JournalEntry]) -> list[int]:
    """Those that have a log, the earliest first."""
    return sorted({entry.date.year for entry in sessions_and_costs(entries)})


def likeliest_year(years: Sequence[int], today: date) -> int:
    """A return is made for the year before. Without that one, it is the nearest."""
    return min(years, key=lambda year: (abs(year - (today.year - 1)), -year))


def write_year_csv(entries: Iterable[JournalEntry], year: int, path: Path) -> int:
    """Returns the number of sessions. It has no row of totals, which a spreadsheet's own sums would count again."""
    log = year_log(entries, year)
    with reporting(f"Cannot write {path}"):
        write_csv(path, [_HEADINGS, *(_cells(entry, log.conversions.get(entry.id)) for entry in log.entries)])
    return len(log.sessions)


def won_and_lost(entry: JournalEntry) -> tuple[Fraction | None, Fraction | None]:
    """A session fills one of the two columns, and a cost neither."""
    if not entry.is_session:
        return None, None
    return (None, -entry.result) if entry.result < 0 else (entry.result, None)


def _as_printed(entry: JournalEntry) -> JournalEntry:
    cents: dict[str, Any] = {name: to_the_cent(amount) for name in AMOUNTS if (amount := getattr(entry, name))}
    if entry.buy_in is not None and entry.cash_out is not None:
        # Three converted amounts that are rounded apart can be a cent out, so the larger stake gives way.
        gain = to_the_cent(entry.result) - (to_the_cent(entry.tips) if entry.tipped_in_chips else 0)
        if gain < 0:
            cents["buy_in"] = to_the_cent(entry.cash_out) - gain
        else:
            cents["cash_out"] = to_the_cent(entry.buy_in) + gain
    notes = "" if entry.is_session else entry.notes
    return replace(entry, hours=_rounded(entry.hours), notes=notes, expected=None, deviation=None, **cents)


def _rounded(hours: Fraction) -> Fraction:
    """To two decimals, but to the same minute, by which an import knows the session."""
    nearest, minutes = round(hours, 2), round(hours * 60)
    return nearest if round(nearest * 60) == minutes else round(Fraction(minutes, 60), 2)


def _conversion(entry: JournalEntry) -> Conversion:
    typed = (entry.result if entry.is_session else entry.net) / entry.rate
    return Conversion(entry.currency, entry.rate, to_the_cent(typed))


def _cells(entry: JournalEntry, conversion: Conversion | None) -> list[str]:
    kind = "Session" if entry.is_session else Movement.of(entry).value
    costs = (amount or None for amount in (entry.tips, entry.expenses, entry.comps))
    figures = (
        entry.hours if entry.is_session else None,
        entry.buy_in,
        entry.cash_out,
        *won_and_lost(entry),
        *costs,
        entry.net,
    )
    foreign = ["", "", ""]
    if conversion:
        rate = rate_text(conversion.rate, least_places=2)
        foreign = [conversion.currency, unmistakable(rate), _figure(conversion.typed)]
    names = map(guarded, (entry.casino, entry.game, entry.trip))
    return [entry.date.isoformat(), kind, *names, *map(_figure, figures), *foreign, guarded(entry.notes)]


def _figure(number: Fraction | None) -> str:
    return "" if number is None else f"{Decimal(number.numerator) / number.denominator:.2f}"
