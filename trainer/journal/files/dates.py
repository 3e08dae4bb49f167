"""Dates in a spreadsheet. Whether the day or the month comes first is decided once, for the whole file."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache

from trainer.base.errors import InputError
from trainer.base.words import long_date
from trainer.formats.sheets.allowance import check_time
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, Uncalculated, cell_text

_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)(?: ?[-/.] ?| )(\d\d?)(?: ?[-/.] ?| )(?:\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(?<![\d:])\d{4} ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d\d?)(?![\d:])")
_SERIAL = re.compile(r"[2-7]\d{4}(?:\.\d+)?")  # a spreadsheet's date that has lost its format
_SERIAL_ZERO = datetime(1899, 12, 30)
_LONGEST = 60
_DEFAULT, _OTHER_DEFAULT = datetime(2000, 1, 1), datetime(2004, 3, 2)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class NoYearError(InputError):
    """The cell names a day and a month, and nothing says of which year."""


class DateOrderError(FileError):
    """The file does not show whether the day or the month comes first, so the user must say."""

    def __init__(self, name: str, line: SheetLine, example: str) -> None:
        self.example = example
        self.readings = {order: long_date(read_moment(example, order)) for order in DateOrder}
        super().__init__(
            f"{name}, {line.place}: the date {example} could be {' or '.join(self.readings.values())}."
            " Say which with --dates day-first or --dates month-first"
        )


def date_order(book: Spreadsheet, cells: Iterable[tuple[SheetLine, object]]) -> DateOrder | None:
    """The order that the file's own dates prove. None if it makes no difference."""
    proofs: dict[DateOrder, tuple[SheetLine, str]] = {}
    doubt, short_years = None, []
    for line, cell in cells:
        text = _plain(cell)
        if _YEAR_FIRST.search(text) or not (parts := _YEAR_LAST.search(text)):
            continue
        if re.search(r"\D\d\d$", parts[0]):
            short_years.append((line, parts[0]))
        if any(_reads(text, order) for order in proofs):
            continue
        orders = [order for order in DateOrder if _reads(text, order)]
        if len(orders) == 1:
            proofs.setdefault(orders[0], (line, text))
        elif orders and int(parts[1]) != int(parts[2]):
            doubt = doubt or (line, text)
    # Dates that all start alike but end differently, as 26-03-06 and 26-04-18 do, may start with their year.
    starts, ends = {text[:2] for _, text in short_years}, {text[-2:] for _, text in short_years}
    if DateOrder.DAY_FIRST in proofs and len(starts) == 1 < len(ends):
        line, text = short_years[0]
        raise book.error(line, f"{text} may start with its year: write the years in full")
    if len(proofs) > 1:
        (first_line, first), (line, text) = proofs.values()
        raise book.error(line, f"{text} has its day and month the other way round from {first} in {first_line.place}")
    if doubt and not proofs:
        raise DateOrderError(book.name, *doubt)
    return next(iter(proofs), None)


def is_date(cell: object) -> bool:
    return any(_reads(cell, order, 2000) for order in DateOrder)


def is_whole_date(cell: object) -> bool:
    return any(_reads(cell, order) for order in DateOrder)


def may_be_date(cell: object) -> bool:
    return isinstance(cell, Uncalculated) or is_date(cell)


def read_moment(cell: object, order: DateOrder | None, year: int | None = None) -> datetime:
    """At midnight, if the cell holds no time."""
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime.combine(cell, time())
    text = _plain(cell)
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text) * 86400))
    year_first = _YEAR_FIRST.search(text)
    parts = year_first or _YEAR_LAST.search(text)
    day_first = bool(parts) and not year_first and order is DateOrder.DAY_FIRST
    if len(text) > _LONGEST:
        raise InputError(f"{text[:_LONGEST]!r}… is not a date")
    # dateutil fills in what is missing, which shows when it is given another default.
    moment = _parse(text, day_first, _DEFAULT)
    is_whole = parts and moment and moment.year != _DEFAULT.year
    other = moment if is_whole else _parse(text, day_first, _OTHER_DEFAULT)
    if not moment or not other:
        raise InputError(f"{text!r} is not a date")
    if (moment.month, moment.day) != (other.month, other.day):
        raise InputError(f"{text!r} is not a whole date, such as 2026-03-06")
    if moment.year != other.year:
        if not re.search(r"[a-z]{3}|\d/\d|\d\.\d\d?\.", text, re.I):
            raise InputError(f"{text!r} is not a date")
        if year is None:
            raise NoYearError(f"{text!r} has no year")
        return read_moment(f"{text} {year}", order)
    # It also swaps the day and the month where they do not fit.
    if parts and moment.month != int(parts[2 if day_first else 1]):
        how = f" when it is read {order}" if order and not year_first else ""
        raise InputError(f"{text!r} is not a date{how}")
    if parts and moment.day != int(parts[1 if day_first else 2]):
        raise InputError(f"{text!r} is not a date")
    return moment


@lru_cache(maxsize=2**16)  # a journal asks about each of its dates several times
def _parse(text: str, day_first: bool, default: datetime) -> datetime | None:
    from dateutil import parser  # here, so that start-up does not wait for it

    check_time()
    try:
        moment: datetime = parser.parse(text, default=default, dayfirst=day_first, ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    return moment


def _plain(cell: object) -> str:
    text = cell_text(cell).lstrip("'")
    return re.sub(r"(?<=\d\.) (?=\d)|[()]", "", text)


def _reads(cell: object, order: DateOrder, year: int | None = None) -> bool:
    try:
        read_moment(cell, order, year)
    except InputError:
        return False
    return True
