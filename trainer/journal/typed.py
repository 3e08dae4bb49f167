"""A session's fields as they are typed into the form, and as they are put back in it."""

from datetime import date, timedelta
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.words import long_date
from trainer.journal.files.dates import DateOrder, is_date, read_moment

_DAYS_AGO = {"today": 0, "yesterday": 1}


def read_day(text: str, today: date) -> date:
    """Without a year, it is the last such day. It is never in the future, which often settles what `3/6` is."""
    if text.lower() in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[text.lower()])
    days, refusals = _readings(text, today.year)
    if not days or min(days) > today:
        days = _readings(text, today.year - 1)[0] or days
    if not days:
        raise refusals[0]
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


def _readings(text: str, year: int) -> tuple[set[date], list[InputError]]:
    dated = text if is_date(text) else f"{text} {year}"  # here 14.3 is no decimal
    if not is_date(dated):
        return set(), [InputError(f"{text[:40]!r} is not a date, such as 6 Mar or 2026-03-06")]
    days, refusals = set(), []
    for order in DateOrder:
        try:
            days.add(read_moment(dated, order, year).date())
        except InputError as error:
            refusals.append(error)
    return days, refusals
