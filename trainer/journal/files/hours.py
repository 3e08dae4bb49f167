"""How long a session lasted: from a duration, or from the times at which it began and ended."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.dates import DateOrder, is_date, read_moment

_HOUR, _MINUTE = r"(?:hours?|hrs?|h|std|stunden?)\.?", r"(?:minutes?|minuten|mins?|m|')\.?"
_COLONS = re.compile(rf"(\d{{0,4}}):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?(?:{_HOUR})?")
_IN_WORDS = re.compile(
    rf"(?:pt)?(?:([\d.,/ ½¼¾]{{1,20}}?) ?{_HOUR},? ?(?:and )?)?(?:(\d{{1,5}}) ?(?:{_MINUTE})?)?(?: ?([0-5]?\d)s)?"
)
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d)(?::([0-5]\d))?)? ?(?:([ap])\.? ?(?:m\.?)?|h|hrs|uhr)?")
_NAMED_TIMES = {"noon": "12pm", "midnight": "12am"}
_FROM_TO = re.compile(r"(\S.*?) ?(?:-|\bto\b) ?(\S.*)")
_EXCEL_ZERO = datetime(1899, 12, 31)  # a duration of a day or more may come as a date just after it


def read_hours(cell: object) -> Fraction:
    """`2.5`, `2,5`, `2:30`, `2h30`, `150 min`, `19:00-21:30`, or a spreadsheet's time or duration."""
    if isinstance(cell, time):
        return _clock(cell)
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
    """An end that is earlier on the clock than the start is on the next day."""
    if is_date(start) and is_date(end):
        hours = _in_hours(read_moment(end, order) - read_moment(start, order))
        if hours < 0:
            raise InputError("the session ends before it starts")
        return hours
    began, ended = (_clock(read_moment(cell, order).time() if is_date(cell) else cell) for cell in (start, end))
    if ended < began < 13 and isinstance(end, str) and re.fullmatch(r"[1-9]\d?([:.]\d\d)?", cell_text(end)):
        raise InputError(f"{cell_text(start)} to {cell_text(end)} could be read two ways: add am and pm")
    return (ended - began) % 24


def has_clock(cell: object) -> bool:
    """Whether it holds a time of day, alone or beside a date."""
    if is_date(cell):
        return cell.time() != time() if isinstance(cell, datetime) else isinstance(cell, str) and looks_like_time(cell)
    with suppress(InputError):
        return _clock(cell) <= 24
    return False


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


def _clock(cell: object) -> Fraction:
    """Hours since midnight."""
    if isinstance(cell, datetime):
        cell = cell.time()
    if isinstance(cell, time):
        cell = datetime.combine(date.min, cell) - datetime.min
    if isinstance(cell, float) and 0 < cell < 1:  # a time that has lost its format
        cell = timedelta(days=cell)
    if isinstance(cell, timedelta):
        return _in_hours(cell)
    text = f"{cell:.2f}" if isinstance(cell, float) and cell % 1 else cell_text(cell).lower().lstrip("'")
    parts = _CLOCK.fullmatch(_NAMED_TIMES.get(text, text))
    if not parts or int(parts[1]) > (12 if parts[4] else 24):
        raise InputError(f"{cell_text(cell)[:40]!r} is not a time of day, such as 19:30 or 7:30 pm")
    hour = int(parts[1]) % 12 + 12 * (parts[4] == "p") if parts[4] else int(parts[1])
    return hour + Fraction(int(parts[2] or 0), 60) + Fraction(int(parts[3] or 0), 3600)
