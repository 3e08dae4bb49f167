"""A time of day, alone or beside a date, with its offset from UTC."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from trainer.base.calendar_names import folded
from trainer.formats.sheets.spreadsheet import cell_text

# All of these are looked for in folded text.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "aest": 10, "aedt": 11}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_OFFSET = r"(?P<offset>[-+](?:1[0-4]|0?\d))(?::?(?P<past>[0-5]\d))?(?![\d:])"
_ZONE = rf"(?: ?(?P<zone>{'|'.join(_ZONES)})(?![a-z]))?(?: ?{_OFFSET})?"
# An unknown zone's name, or the end of 19:00-21:30, does not change the day.
_PASSED_OVER = r"(?: ?- ?\d\d?:\d\d| (?:[a-z]{1,3}t|msk)$)?"
_AFTERNOON = ("p", "μ", "오후", "午後", "下午")
_AT = r"(?:(?<=\d)[t_]|(?:[-@]|\b(?:at|um|a las?|as|alle(?: ore)?|ore|ora|om|klo?|godz|[aovво]))\.? )?"
_LEADING_HALF = r"(?:(?P<first_half>오전|오후|午前|午後|上午|下午) ?)?"
_HALF = r"(?P<half>[apπμ])(?:\.? ?[mμ])?\.?(?![^\W\d_])"
_UNIT = r"(?:h|hrs|uhr|uur|u)\b\.?"
_FIGURES = r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d)(?:[:.]?(?P<second>[0-5]\d)(?:[.,]\d+)?)?)?"
_CLOCK = rf"{_LEADING_HALF}{_FIGURES}(?!\d)(?: ?(?:{_HALF}|{_UNIT}))?{_ZONE}"
_NAMED_TIMES = {"noon": "12pm", "midnight": "12am"}
# Alone, 19300 and 1.250 are numbers and 1-8 is a range.
_ALONE = re.compile(rf"(?!\d{{5}}|\d\d?\.\d{{3}}|\d\d?-){_CLOCK}")
# Among a date's figures it shows by a colon, an h, am or pm, or the T before it.
_SHOWS = rf"(?:(?<=\dt)|(?=\D{{0,3}}\d\d?(?:[:h]\d\d|(?:\.\d\d)? ?(?:[ap]\.? ?m\b|{_UNIT}))))"
_MARKED = re.compile(rf"{_AT}(?<![\d:]){_SHOWS}{_CLOCK}{_PASSED_OVER}")
_LAST = re.compile(rf"(?<=[ ,]){_AT}{_CLOCK}$")


class ClockTime(NamedTuple):
    since_midnight: timedelta
    offset: timedelta | None = None


def clock_of(cell: object) -> ClockTime | None:
    """For a cell that has no date."""
    if isinstance(cell, time):
        return ClockTime(datetime.combine(date.min, cell, None) - datetime.min, cell.utcoffset())
    if isinstance(cell, float) and 0 < cell < 1:  # a time that has lost its format
        return ClockTime(timedelta(days=cell))
    if isinstance(cell, timedelta):
        return ClockTime(cell)
    text = f"{cell:.2f}" if isinstance(cell, float) and cell % 1 else folded(cell_text(cell)).lstrip("'")
    return _clock(_ALONE.fullmatch(_NAMED_TIMES.get(text, text)))


def split_clock(text: str) -> tuple[str, ClockTime | None]:
    """The rest of the text, and a time that could be nothing else, such as 19:30 or 7 pm."""
    return _split(text, _MARKED.search(text))


def split_last_figures(text: str) -> tuple[str, ClockTime | None]:
    """For 19.30 or 1930, which are a time only if a date is left without them."""
    return _split(text, _LAST.search(text))


def _split(text: str, parts: re.Match[str] | None) -> tuple[str, ClockTime | None]:
    clock = _clock(parts)
    return (f"{text[: parts.start()]} {text[parts.end() :]}", clock) if parts and clock else (text, None)


def _clock(parts: re.Match[str] | None) -> ClockTime | None:
    if not parts:
        return None
    hour, half = int(parts["hour"]), parts["half"] or parts["first_half"]
    if hour > 24 or (hour > 12 and half and (half not in _AFTERNOON or not parts["minute"])):
        return None
    if half:
        hour = hour % 12 + 12 * (half in _AFTERNOON)
    offset = timedelta(hours=_ZONES[parts["zone"]]) if parts["zone"] else None
    if parts["offset"]:
        size = timedelta(hours=int(parts["offset"][1:]), minutes=int(parts["past"] or 0))
        offset = -size if parts["offset"][0] == "-" else size
    return ClockTime(
        timedelta(hours=hour, minutes=int(parts["minute"] or 0), seconds=int(parts["second"] or 0)), offset
    )
