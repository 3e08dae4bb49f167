"""Dates in a spreadsheet. Whether the day or the month comes first is decided once, for the whole file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, time
from functools import cache

from trainer.base.errors import InputError
from trainer.base.numbers import quoted
from trainer.base.words import listed, long_date
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, Uncalculated, cell_text
from trainer.journal.files.clocks import clock_of
from trainer.journal.files.written_date import LEAP_YEAR, PossibleDay, WrittenDate, written_date
from trainer.journal.files.written_date import DateOrder as DateOrder

_Found = tuple[SheetLine, str, WrittenDate]
_languages: ContextVar[Callable[[], set[str]]] = ContextVar("languages", default=set)


class NoYearError(InputError):
    """The cell names a day and a month, and nothing says of which year."""


class DateOrderError(FileError):
    """The file does not show whether the day or the month comes first, so the user must say."""

    def __init__(self, name: str, line: SheetLine, example: str, days: Sequence[PossibleDay]) -> None:
        self.line, self.example = line, example
        self.readings = {day.order: _day_text(day) for day in days if day.order}
        super().__init__(
            f"{name}, {line.place}: the date {example} could be {' or '.join(self.readings.values())}."
            " Say which with --dates day-first or --dates month-first"
        )


def date_order(book: Spreadsheet, cells: Iterable[tuple[SheetLine, object]]) -> DateOrder | None:
    """The order that the file's own dates prove, or else their weekdays. None if it makes no difference."""
    dates = [(line, cell_text(cell).lstrip("'"), written) for line, cell in cells if (written := written_date(cell))]
    ordered = [each for each in dates if any(day.order for day in each[2].days)]
    maybe_serials = [each for each in ordered if each[2].serial]
    if maybe_serials and any(not written.days for _, _, written in dates):
        if len(maybe_serials) == len(ordered):
            return None
        line, text, _ = maybe_serials[0]
        raise book.error(line, f"{text} could be a spreadsheet's number for a date: write it as a date")
    proofs = _proofs((line, text, written.days) for line, text, written in ordered)
    _refuse_year_first(book, ordered, DateOrder.DAY_FIRST in proofs)
    proofs = proofs or _proofs((line, text, _on_its_weekday(written, written.days)) for line, text, written in ordered)
    if len(proofs) > 1:
        (first_line, first), (line, text) = proofs.values()
        raise book.error(line, f"{text} has its day and month the other way round from {first} in {first_line.place}")
    if proofs:
        return next(iter(proofs))
    for line, text, written in ordered:
        if len({day.month for day in _on_its_weekday(written, written.days)}) > 1:
            raise DateOrderError(book.name, line, text, written.days)
    return DateOrder.DAY_FIRST if maybe_serials else None  # 40426 is 4 April either way, but needs an order


@contextmanager
def in_language_of(book: Spreadsheet) -> Iterator[None]:
    """Meanwhile a name of two months goes by the file's other months: beside marca, listopada is Polish."""

    @cache  # and called only for such a name, since it looks at every cell
    def languages() -> set[str]:
        cells = (cell for lines in book.sheets.values() for line in lines for cell in line.cells)
        named = ({day.language for day in written.days} for written in map(written_date, cells) if written)
        foreign = [each for each in named if each - {"", "en"}]
        return set.intersection(*foreign) if foreign else set()

    token = _languages.set(languages)
    try:
        yield
    finally:
        _languages.reset(token)


def is_date(cell: object) -> bool:
    """With or without its year."""
    return written_date(cell) is not None


def is_whole_date(cell: object) -> bool:
    return (written := written_date(cell)) is not None and written.has_year


def may_be_date(cell: object) -> bool:
    return isinstance(cell, Uncalculated) or is_date(cell)


def has_clock(cell: object) -> bool:
    """Whether it holds a time of day, alone or beside a date. A workbook's date at midnight has none."""
    return (written.clock if (written := written_date(cell)) else clock_of(cell)) is not None


def read_moment(cell: object, order: DateOrder | None, year: int | None = None) -> datetime:
    """By the clock where it was written, and at midnight if it has no time. `year` is for a date that lacks one.

    With LEAP_YEAR for it, any day is taken on any weekday.
    """
    written, text = written_date(cell), quoted(cell_text(cell).lstrip("'"))
    if not written:
        raise InputError(f"{text} is not a date")
    midnight = datetime.combine(_day(written, text, order, year), time())
    return midnight + written.clock.since_midnight if written.clock else midnight


def _day(written: WrittenDate, text: str, order: DateOrder | None, year: int | None) -> date:
    days = [day for day in written.days if not order or day.order in (None, order)]
    if written.serial and not (order and days):
        days = [written.serial]
    if not days:
        raise InputError(f"{text} is not a date when it is read {order}")
    if not written.has_year:
        if year is None:
            raise NoYearError(f"{text} has no year")
        if year != LEAP_YEAR and not (days := [day._replace(year=year) for day in days if day.in_year(year)]):
            raise InputError(f"{text} is not a date in {year}")
    if days[0].language and len({day.month for day in days}) > 1:
        for known in (_languages.get()(), {language for _, language in written.weekdays}):
            days = [day for day in days if day.language in known] or days
    if not (fitting := _on_its_weekday(written, days)):
        raise InputError(f"{text} has the wrong weekday: {_day_text(days[0])} is a {_date(days[0]):%A}")
    if fitting[0].language and len(months := sorted({_date(day) for day in fitting})) > 1:
        names = listed([f"{each:%B}" for each in months], "or")
        raise InputError(f"{text} could be in {names}: write the month in figures, as in {months[-1]}")
    return _date(fitting[-1])


def _on_its_weekday(written: WrittenDate, days: Sequence[PossibleDay]) -> list[PossibleDay]:
    weekdays = {number for number, _ in written.weekdays}
    return [day for day in days if not weekdays or day.year is None or _date(day).weekday() in weekdays]


def _proofs(dates: Iterable[tuple[SheetLine, str, Sequence[PossibleDay]]]) -> dict[DateOrder, tuple[SheetLine, str]]:
    proofs: dict[DateOrder, tuple[SheetLine, str]] = {}
    for line, text, days in dates:
        if len(days) == 1 and days[0].order:
            proofs.setdefault(days[0].order, (line, text))
    return proofs


def _refuse_year_first(book: Spreadsheet, dates: Sequence[_Found], seem_day_first: bool) -> None:
    """26-03-06 and 26-04-18 are six weeks apart if they start with their year, and twelve years if they do not."""
    figures = [written.short_year for _, _, written in dates if written.short_year]
    if (
        not seem_day_first
        or not figures
        or not all(PossibleDay(None, *each[1:]).in_year(LEAP_YEAR) for each in figures)
    ):
        return
    line, text, _ = next(each for each in dates if each[2].short_year)
    starts, _, ends = zip(*figures, strict=True)
    are_closer = 3 * (max(starts) - min(starts)) < max(ends) - min(ends)
    # Without separators, the year often comes first.
    are_later = re.match(r"\d{6}", text) and max(ends) < min(starts) <= max(starts) <= date.today().year % 100
    if are_closer or are_later:
        raise book.error(line, f"{text} may start with its year: write the years in full")


def _date(day: PossibleDay) -> date:
    return date(day.year or LEAP_YEAR, day.month, day.day)


def _day_text(day: PossibleDay) -> str:
    return long_date(_date(day)) if day.year else f"{day.day} {_date(day):%B}"
