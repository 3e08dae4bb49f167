"""Totals and days of practice. They come from the rollups, so their cost does not grow with the answers."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from trainer.history.filters import EVERYTHING, Filter
from trainer.history.store import Store
from trainer.history.tally import Tally, unpack

STREAK_GAP = timedelta(3)  # from one day of practice to the next, which ends a streak


def answer_counts(
    store: Store, by: Literal["drill", "skill", "system", "rules"], wanted: Filter = EVERYTHING
) -> dict[str, int]:
    where, values = wanted.sql()
    rows = store.query(f"SELECT {by}, sum(answers) FROM days WHERE {where} GROUP BY 1", values)
    return dict(map(tuple, rows))


def practice_days(store: Store, wanted: Filter = EVERYTHING) -> list[date]:
    where, values = wanted.sql()
    rows = store.query(f"SELECT DISTINCT day FROM days WHERE {where} ORDER BY day", values)
    return [date.fromisoformat(row["day"]) for row in rows]


def streak(days: Iterable[date], today: date) -> int:
    """Days of practice since the last two in a row were missed. Today is not missed until it is over."""
    length, later = 0, today
    for day in sorted({day for day in days if day <= today}, reverse=True):
        if later - day >= STREAK_GAP:
            break
        length, later = length + 1, day
    return length


def overall(store: Store, wanted: Filter) -> Tally:
    where, values = wanted.sql()
    rows = store.query(
        f"SELECT sum(answers), sum(graded), sum(right_answers), sum_times(times) FROM days WHERE {where} GROUP BY day",
        values,
    )
    return sum((Tally(answers, graded, right, unpack(times)) for answers, graded, right, times in rows), Tally())
