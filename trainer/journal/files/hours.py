"""How long a session lasted: from a duration, or from the times at which it began and ended."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.clocks import ClockTime, clock_of
from trainer.journal.files.dates import DateOrder, is_whole_date, read_moment
from trainer.journal.files.written_date import WrittenDate, written_date

_HOUR, _MINUTE = r"(?:hours?|hrs?|h|std|stunden?)\.?", r"(?:minutes?|minuten|mins?|m|')\.?"
_COLONS = re.compile(rf"(\d{{0,4}}):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?(?:{_HOUR})?")
_IN_WORDS = re.compile(
    rf"(?:pt)?(?:([\d.,/ ½¼¾]{{1,20}}?) ?{_HOUR},? ?(?:and )?)?(?:(\d{{1,5}}) ?(?:{_MINUTE})?)?(?: ?([0-5]?\d)s)?"
)
_FROM_TO = re.compile(r"(\S.*?) ?(?:-|\bto\b) ?(\S.*)")
_EXCEL_ZERO = datetime(1899, 12, 31)  # a duration of a day or more may come as a date just after it
_LONGEST_FROM_MIDNIGHT = 12  # hours. Beyond that, a workbook's date at midnight is more likely to have no time
_EVERY_CALENDAR = range(2001, 2029)


def read_hours(cell: object) -> Fraction:
    """`2.5`, `2,5`, `2:30`, `2h30`, `150 min`, `19:00-21:30`, or a spreadsheet's time or duration."""
    if isinstance(cell, time):
        return _in_hours(_clock(cell, None).since_midnight)
    if isinstance(cell, datetime) and cell.year <= 1900:
        cell = cell - _EXCEL_ZERO
    if isinstance(cell, timedelta):
        return _in_hours(cell)
    text = cell_text(cell).lower().lstrip("'")
    with suppress(InputError):
        return _decimal(text)
    if parts := _COLONS.fullmatch(text) or _IN_WORDS.fullmatch(text):
        with suppress(InputError):
            return _decimal(parts[1] or "0") + Fraction(int(parts[2] or 0), 60) + Fraction(int(parts[3] or 0), 3600)
    if (span := _FROM_TO.fullmatch(text[:60])) and looks_like_time(text):
        return hours_between(span[1], span[2], None)
    raise InputError(f"{cell_text(cell)[:40]!r} is not a number of hours, such as 2.5 or 2:30")


def hours_between(start: object, end: object, order: DateOrder | None) -> Fraction:
    """Unless both have dates, an end that is earlier on the clock than the start is on the next day."""
    start, end = (cell.time() if isinstance(cell, datetime) and cell.year <= 1900 else cell for cell in (start, end))
    first, last = written_date(start), written_date(end)
    began, ended = _clock(start, first), _clock(end, last)
    # The clocks may have been changed in between.
    shift = timedelta() if began.offset is None or ended.offset is None else began.offset - ended.offset
    if first and last:
        hours = _in_hours(_span(start, end, order) + shift)
        if hours < 0:
            raise InputError("the session ends before it starts")
        if not began.since_midnight and not ended.since_midnight and (hours or not (first.clock or last.clock)):
            raise _no_time(start)
        return hours
    by_the_clock = ended.since_midnight < began.since_midnight < timedelta(hours=13)
    if by_the_clock and isinstance(end, str) and re.fullmatch(r"[1-9]\d?([:.]\d\d)?", cell_text(end)):
        raise InputError(f"{cell_text(start)} to {cell_text(end)} could be read two ways: add am and pm")
    hours = _in_hours(ended.since_midnight - began.since_midnight + shift) % 24
    if (dated := first or last) and not dated.clock and hours > _LONGEST_FROM_MIDNIGHT:
        raise _no_time(start if first else end)
    return hours


def looks_like_time(cell: object) -> bool:
    if isinstance(cell, date | time | timedelta):
        return True
    return bool(re.search(r"\d[:h]\d\d|\d ?[ap]\.?m", cell_text(cell).lower()))


def _decimal(text: str) -> Fraction:
    text = text.replace(",", ".")
    hours = Fraction(text) if re.fullmatch(r"\d\.?\d{0,30}(e[-+]?\d\d?)?", text) else parse_number(text)
    # A spreadsheet holds 2:20 as 2.3333333.
    to_the_second = Fraction(round(hours * 3600), 3600)
    return to_the_second if abs(hours - to_the_second) < Fraction(1, 10**6) else hours


def _in_hours(span: timedelta) -> Fraction:
    return Fraction(round(span.total_seconds()), 3600)


def _clock(cell: object, written: WrittenDate | None) -> ClockTime:
    if clock := written.clock if written else clock_of(cell):
        return clock
    if not written:
        raise InputError(f"{cell_text(cell)[:40]!r} is not a time of day, such as 19:30 or 7:30 pm")
    if written.days:
        raise _no_time(cell)
    return ClockTime(timedelta())  # a workbook cannot tell midnight from no time at all


def _no_time(cell: object) -> InputError:
    shown = f"{cell:%Y-%m-%d}" if isinstance(cell, date) else cell_text(cell)
    return InputError(f"{shown} has no time of day, so the session's hours cannot be worked out")


def _span(start: object, end: object, order: DateOrder | None) -> timedelta:
    """A date without a year is taken in whichever year has it on its weekday, and the end may be in the next."""
    whole = [read_moment(cell, order).year for cell in (start, end) if is_whole_date(cell)]
    refusals = []
    for year in (whole[0], whole[0] - 1) if whole else _EVERY_CALENDAR:
        for last_year in (year, year + 1):
            try:
                span = read_moment(end, order, last_year) - read_moment(start, order, year)
            except InputError as error:
                refusals.append(error)
                continue
            if len(whole) == 2 or abs(span.days) < 180:
                return span
    raise refusals[0] if refusals else InputError("its start and its end are months apart")
