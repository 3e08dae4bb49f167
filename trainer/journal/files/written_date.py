"""One cell taken apart into the days that it could name. Choosing among them is left to `dates`."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from trainer.base.calendar_names import NameMeaning, folded, months_named, weekdays_named
from trainer.formats.sheets.allowance import check_time
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.clocks import ClockTime, split_clock, split_last_figures

_LONGEST = 90
LEAP_YEAR = 2000  # stands in for a year that is not known
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")  # a spreadsheet's date that has lost its format
_SERIAL_ZERO = datetime(1899, 12, 30)
_LIKELY_SERIALS = range(34_700, 50_000)  # from 1995 to 2036
_LIKELY_YEARS = range(2010, 2040)
_TIMESTAMP = re.compile(r"([12]\d{9})(?:\d{3})?(?:\.\d+)?")
_PACKED_WITH_TIME = re.compile(r"^((?:19|20)\d{6})(\d{4}|\d{6})$")
_ZONE_NAME = re.compile(r"\([a-z ]+ time\)$|\[\w+/\w+\]$")
_EASTERN = re.compile(r"(?:(\d{4}|\d\d) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?)(?!\d) ?[日일号]?")
_ENDINGS = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|ste|e(?!-?\d)|[o°]|:[ae]|-го)(?![^\W\d_])")
_FILLERS = re.compile(r"(?<![^\W\d_])(?:of|the|on|am|den|le|el|il|del?|feira|gada|года|року|[dmrгр])(?![^\W\d_])\.?")
_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN = r"(?: ?[-/.] ?| )"
_THREE_FIGURES = re.compile(rf"(\d{{4}}|\d\d?){_BETWEEN}(\d\d?)\.?,?{_BETWEEN}'?(\d{{4}}|\d\d?)\.?")
# Never a decimal, and never a range such as 1-8.
_TWO_FIGURES = re.compile(r"(\d\d?) ?/ ?(\d\d?)|(\d\d?)\. ?(\d\d?)\.|(\d\d)-(\d\d)")
_TWO_BY_A_WEEKDAY = re.compile(r"(\d\d?)[-/.](0?[1-9]|1[0-2])\.?")
_SEVERAL_DAYS = re.compile(  # if the word is a month
    rf"(?<![-/.\d])\d\d?\.? ?[-/] ?\d\d?\.? +({_WORD.pattern})|({_WORD.pattern})\.? \d\d? ?- ?\d\d?(?![-\d])"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class PossibleDay(NamedTuple):
    year: int | None
    month: int
    day: int
    order: DateOrder | None = None  # if it depends on one
    language: str = ""  # of the month's name

    def in_year(self, year: int) -> date | None:
        """Its own year comes first."""
        with suppress(ValueError):
            return date(year if self.year is None else self.year, self.month, self.day)
        return None


@dataclass(frozen=True)
class WrittenDate:
    days: tuple[PossibleDay, ...]
    clock: ClockTime | None = None
    weekdays: frozenset[NameMeaning] = frozenset()
    serial: PossibleDay | None = None  # what it is as a spreadsheet's own date. 40326 also has `days`
    short_year: tuple[int, int, int] | None = None  # its figures, if the first might be the year instead

    @property
    def has_year(self) -> bool:
        return all(day.year is not None for day in self.days)


def written_date(cell: object) -> WrittenDate | None:
    if isinstance(cell, date):
        return _of_serial(cell if isinstance(cell, datetime) else datetime.combine(cell, time()))
    text = cell_text(cell).lstrip("'")
    return _of_text(text) if len(text) <= _LONGEST else None


def _of_serial(moment: datetime) -> WrittenDate:
    since_midnight = moment.replace(tzinfo=None) - datetime.combine(moment, time())
    clock = ClockTime(since_midnight, moment.utcoffset()) if since_midnight or moment.tzinfo else None
    return WrittenDate((), clock, serial=PossibleDay(moment.year, moment.month, moment.day))


@lru_cache(maxsize=2**16)  # a journal asks about each of its dates several times
def _of_text(text: str) -> WrittenDate | None:
    check_time()
    if _SERIAL.fullmatch(text):
        return _of_five_figures(text)
    if stamp := _TIMESTAMP.fullmatch(text):
        return _of_serial(datetime.fromtimestamp(int(stamp[1]), UTC).astimezone())
    text = _PACKED_WITH_TIME.sub(r"\1t\2", _ZONE_NAME.sub("", folded(text)))
    rest, clock = split_clock(text)
    if clock:
        return replace(written, clock=clock) if (written := _of_day(rest)) else None
    # After 14 Mar, 19.30 is a time and 1930 a year.
    rest, clock = split_last_figures(text)
    has_point = clock and re.search(r" \d\d?\.\d\d$", text)
    whole = _of_day(text)
    if clock and (has_point or not whole) and (written := _of_day(rest)) and (has_point or written.has_year):
        return replace(written, clock=clock)
    return whole


def _of_five_figures(text: str) -> WrittenDate:
    """A number loses its leading zero, so 60326 may be 06/03/26."""
    serial = _of_serial(_SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400)))
    packed = _of_day(text) if text.isdecimal() else None
    if not packed or packed.days[0].year not in _LIKELY_YEARS:
        return serial
    return replace(packed, serial=serial.serial) if int(text) in _LIKELY_SERIALS else packed


def _of_day(text: str) -> WrittenDate | None:
    eastern = _EASTERN.search(text)
    text = _EASTERN.sub(" 0 ", text, count=1)
    text = re.sub(r"[()\[\]]", " ", _FILLERS.sub(" ", _ENDINGS.sub("", text))).replace("d'", " ")
    words, figures = _WORD.findall(text), re.findall(r"\d+", text)
    if not figures or len(figures) > 3 or len(words) > 2 or re.search(r"[^-\w/.,' ]", text):
        return None
    if (days := _SEVERAL_DAYS.search(text)) and months_named(days[1] or days[2]):
        return None
    bare = " ".join(re.sub(r"[^\W\d_]+[-/.,]*", " ", text).split()).strip(", ")
    bare = bare.strip("- ") if words else bare
    if eastern:
        year, month, day = eastern.groups()
        written = _possible(PossibleDay(_year(year) if year else None, int(month), int(day))) if bare == "0" else None
        return _with_weekday(written, words)
    # In mar. 17/03 the word is Tuesday, and in Mar 17 or 17 Mar it is March.
    follows_weekday = len(words) == 1 and re.search(rf"{words[0]}[.,]* \d", text) and _TWO_BY_A_WEEKDAY.fullmatch(bare)
    if follows_weekday and (written := _with_weekday(_either_way(*figures), words)):
        return written
    for month in reversed(words):
        others = list(words)
        others.remove(month)
        if written := _with_weekday(_with_month(month, figures), others):
            return written
    return _with_weekday(_in_figures(bare), words)


def _with_weekday(written: WrittenDate | None, words: list[str]) -> WrittenDate | None:
    if not written or not words:
        return written
    weekdays = weekdays_named(words[0]) if len(words) == 1 else None
    return replace(written, weekdays=weekdays) if weekdays else None


def _with_month(word: str, figures: list[str]) -> WrittenDate | None:
    day, *years = sorted(figures, key=lambda figure: len(figure) > 2)
    if len(day) > 2 or [len(year) for year in years] not in ([], [2], [4]):
        return None
    year = _year(years[0]) if years else None
    if word in _ROMAN:
        return _possible(PossibleDay(year, _ROMAN.index(word) + 1, int(day))) if years else None
    return _possible(*(PossibleDay(year, month, int(day), None, language) for month, language in months_named(word)))


def _in_figures(text: str) -> WrittenDate | None:
    if text.isdecimal() and 5 <= len(text) <= 8:
        text = text.zfill(len(text) + len(text) % 2)
        if len(text) == 8 and text[:2] in ("19", "20") and text[4:6] <= "12":
            return _possible(PossibleDay(int(text[:4]), int(text[4:6]), int(text[6:])))
        return _either_way(text[:2], text[2:4], text[4:]) if len(text) == 6 or text[4:6] in ("19", "20") else None
    if parts := _THREE_FIGURES.fullmatch(text):
        if len(parts[1]) == 4:
            return _possible(PossibleDay(int(parts[1]), int(parts[2]), int(parts[3])))
        return _either_way(*parts.groups()) if len(parts[3]) > 1 else None
    parts = _TWO_FIGURES.fullmatch(text)
    return _either_way(*filter(None, parts.groups())) if parts else None


def _either_way(first: str, second: str, last: str = "") -> WrittenDate | None:
    year, one, other = _year(last) if last else None, int(first), int(second)
    written = _possible(
        PossibleDay(year, other, one, DateOrder.DAY_FIRST), PossibleDay(year, one, other, DateOrder.MONTH_FIRST)
    )
    return replace(written, short_year=(one, other, int(last))) if written and len(last) == 2 else written


def _possible(*days: PossibleDay) -> WrittenDate | None:
    real = tuple(day for day in days if day.in_year(LEAP_YEAR) and day.year != date.max.year)
    return WrittenDate(real) if real else None


def _year(figures: str) -> int:
    year = int(figures)
    return year if len(figures) > 2 else year + (2000 if year < 70 else 1900)
