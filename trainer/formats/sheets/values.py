"""The numbers, dates and times that both kinds of workbook save as text. What is none of them stays text."""

import math
from contextlib import suppress
from datetime import date, datetime, time, timedelta


def number(text: str) -> float | str:
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return value
    return text


def iso_moment(text: str) -> date | time | str:
    for kind in (date, datetime, time):
        with suppress(ValueError):
            moment = kind.fromisoformat(text)
            return moment.replace(tzinfo=None) if isinstance(moment, datetime | time) else moment
    return text


def time_or_duration(span: timedelta) -> time | timedelta:
    return (datetime.min + span).time() if span.days == 0 else span
