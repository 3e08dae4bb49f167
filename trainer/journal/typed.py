"""A session's fields as they are typed into the form, and as they are put back in it."""

from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.words import long_date
from trainer.journal.files.dates import DateOrder, is_whole_date, read_moment

_DAYS_AGO = {"today": 0, "yesterday": 1}


def read_day(text: str, today: date) -> date:
    """Without a year, it is the last such day. It is never in the future, which often settles what `3/6` is."""
    if text.lower() in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[text.lower()])
    if is_whole_date(text):
        days = _readings(text)
    else:
        days = _readings(f"{text} {today.year}")
        if days and min(days) > today:
            days = _readings(f"{text} {today.year - 1}")
    if not days:
        raise InputError(f"{text[:40]!r} is not a date, such as 6 Mar or 2026-03-06")
    past = sorted(each for each in days if each <= today)
    if not past:
        raise InputError(f"{long_date(min(days))} is in the future")
    if len(past) > 1:
        raise InputError(f"That could be {' or '.join(map(long_date, past))}. Type the month's name")
    return past[0]


def hours_text(hours: Fraction) -> str:
    minutes = hours * 60
    if minutes.denominator > 1:
        return str(float(hours))
    return f"{minutes // 60}:{int(minutes) % 60:02}" if minutes else ""


def _readings(text: str) -> set[date]:
    days = set()
    for order in DateOrder:
        with suppress(InputError):
            days.add(read_moment(text, order).date())
    return days
