"""Columns that hold a running total, and not each session's own figure."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import sqrt
from statistics import fmean

from trainer.journal.files.cells import is_figure
from trainer.journal.files.checks.money import results_of
from trainer.journal.files.figures import (
    CENT,
    MINUTES_OFF,
    ROUNDED_MONEY,
    LogFigures,
    Series,
    agree,
    combined,
    known,
    pairs,
    spread,
    steps_of_running_sum,
)
from trainer.journal.files.roles import COSTS, DURATIONS, Role

_RESULTS = (Role.RESULT, Role.NET, Role.WON)
_RUNNING = {Role.RESULT: Role.RUNNING_RESULT, Role.HOURS: Role.RUNNING_HOURS, Role.EXPECTED: Role.RUNNING_EXPECTED}
_RISING = 6  # rows. So many would rise by chance once in 720 logs
_WANDERING = 8  # rows. Fewer cannot show it


def check_running_totals(figures: LogFigures) -> None:
    table = figures.table
    for place in table.guessed(*_RESULTS, Role.EXPECTED, *DURATIONS, *COSTS):
        role = table.role(place)
        own = figures.hours(place) if role in DURATIONS else figures.amounts(place)
        within = MINUTES_OFF if role in DURATIONS else ROUNDED_MONEY if role is Role.EXPECTED else CENT
        others = list(_of_each_session(figures, place))
        if any(steps_of_running_sum(own, parts, within) for parts in others):
            remark = f"The column {table.called(place)} is a running total, and was not used."
            table.take(place, Role.IGNORE, remark)
        elif not any(agree(own, parts, within) for parts in others):
            _ask_about_unknown_columns(figures, place, own, within)
            wanders = role is Role.RESULT and not others and _wanders(known(own))
            if wanders or _only_rises(figures, place, own):
                sign = "stays close to the row before" if wanders else "only ever rises"
                question = f"{table.called(place)} {sign}. Is it a running total?"
                answers = {
                    "It is a running total": {place: _RUNNING.get(role, Role.IGNORE)},
                    "It is each session's": {place: role},
                }
                raise table.doubt(question, answers)


def _of_each_session(figures: LogFigures, place: int) -> Iterator[Series]:
    """The other ways in which the table tells what this column does."""
    table = figures.table
    role = table.role(place)
    if role in _RESULTS:
        costs = combined(combined(figures.of(Role.TIPS), figures.of(Role.EXPENSES)), figures.of(Role.COMPS), -1)
        for result in results_of(figures, without=place):
            yield from (result, combined(result, costs, -1))
    elif role in DURATIONS:
        yield from (figures.hours(other) for other in table.places(*DURATIONS) if other != place)
        yield figures.span
    else:
        yield from (figures.amounts(other) for other in table.places(role) if other != place)
    for other in table.places(Role.HOURLY_EXPECTED) if role is Role.EXPECTED else ():
        both = zip(figures.amounts(other), _hours(figures), strict=True)
        yield [None if rate is None or hours is None else rate * hours for rate, hours in both]


def _ask_about_unknown_columns(figures: LogFigures, place: int, own: Series, within: float) -> None:
    table = figures.table
    role = table.role(place)
    for other in table.unknown:
        if not any(map(is_figure, table.sample(other))):
            continue
        parts = figures.hours(other, role) if role in DURATIONS else figures.amounts(other)
        # Any column may fit a few rows by chance, and hours of 1, 2 and 3 are the running sum of a column of ones.
        steps, least = [part for part in known(parts) if part], 3 if role in _RESULTS or table.says_total(place) else 5
        is_sum = any(agree(own[::way], _sums(parts[::way]), within) for way in (1, -1))
        if is_sum and len(steps) >= least and len(set(steps)) > 1:
            question = f"{table.called(place)} is the running sum of {table.called(other)}. Which is each session's?"
            answers = {table.called(other): {other: role, place: Role.IGNORE}, table.called(place): {place: role}}
            raise table.doubt(question, answers)


def _sums(parts: Series) -> Series:
    return list(accumulate(part or 0 for part in parts))


def _wanders(values: list[float]) -> bool:
    """By von Neumann's ratio, which is near 2 where rows have nothing to do with each other, and near 0 for a sum."""
    count, steps = len(values), [now - before for before, now in pairwise(values)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    # A log that is sorted by its results, even casino by casino, also keeps close to the row before.
    if count < _WANDERING or min(rises, falls) < len(steps) / 5 or len(set(steps)) < _WANDERING / 2 + 1:
        return False
    mean = fmean(values)
    ratio = min(2 - 2.33 * 2 * sqrt((count - 2) / (count**2 - 1)), 1)  # by chance, about once in 100 logs at most
    return sum(step * step for step in steps) < ratio * sum((value - mean) * (value - mean) for value in values)


def _only_rises(figures: LogFigures, place: int, own: Series) -> bool:
    """From the top or from the bottom. An expected win must also grow with the hours as a running total would."""
    table = figures.table
    role, says_total = table.role(place), table.says_total(place)
    if role in DURATIONS and says_total:
        values = known(own)
        return len(values) > 2 and any(all(a < b for a, b in pairwise(each)) for each in (values, values[::-1]))
    rows = [row for row in pairs(own, _hours(figures)) if row[1]] if role is Role.EXPECTED else []
    for each in (rows, rows[::-1]) if len(rows) >= (2 if says_total else 3) else ():
        gains = [(now - before) / hours for (before, _), (now, hours) in pairwise([(0, 0), *each])]
        # A short log under a plain heading must be far steadier as a running total.
        margin = 1 if says_total or len(rows) >= _RISING else 5
        if min(gains) > 0 and margin * spread(gains) < spread([now / hours for now, hours in each]):
            return True
    return False


def _hours(figures: LogFigures) -> Series:
    places = figures.table.places(*DURATIONS)
    return min(map(figures.hours, places), key=lambda each: sum(known(each))) if places else figures.span
