"""Figures for Progress. They come from the rollups, so their cost does not grow with the answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Literal

from trainer.drills.skills import Skill
from trainer.history.filters import EVERYTHING, Filter
from trainer.history.rows import time_at
from trainer.history.store import Store
from trainer.history.tally import Tally, unpack

Period = Literal["day", "week", "month"]

STREAK_GAP = timedelta(3)  # from one day of practice to the next, which ends a streak
_FIRST_DAY: dict[Period, str] = {
    "day": "day",
    "week": "date(day, '-6 days', 'weekday 1')",
    "month": "date(day, 'start of month')",
}


@dataclass(frozen=True)
class RunTotals:
    run_id: str
    started: datetime
    tally: Tally


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def answer_counts(
    store: Store, by: Literal["drill", "skill", "system", "rules"], wanted: Filter = EVERYTHING
) -> dict[str, int]:
    where, values = wanted.sql()
    rows = store.query(f"SELECT {by}, sum(answers) FROM days WHERE {where} GROUP BY 1", values)
    return dict(map(tuple, rows))


def last_drill(store: Store) -> str | None:
    rows = store.query("SELECT drill FROM answers ORDER BY utc_ms DESC, number DESC LIMIT 1")
    return rows[0]["drill"] if rows else None


def most_practised_drill(store: Store, wanted: Filter) -> str | None:
    """The one with unaided answers on most days, and then with most answers. Lessons come last."""
    where, values = replace(wanted, aided=False).sql()
    rows = store.query(
        f"SELECT drill FROM days WHERE {where} GROUP BY drill"
        " ORDER BY min(skill = ?), count(DISTINCT day) DESC, sum(answers) DESC LIMIT 1",
        [*values, Skill.LESSON],
    )
    return rows[0]["drill"] if rows else None


def answers_by_day(store: Store, wanted: Filter) -> dict[date, int]:
    where, values = wanted.sql()
    rows = store.query(f"SELECT day, sum(answers) FROM days WHERE {where} GROUP BY day ORDER BY day", values)
    return {date.fromisoformat(day): answers for day, answers in rows}


def longest_streak(days: Iterable[date]) -> int:
    lengths: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        lengths[day] = lengths.get(day - 1, 0) + 1
    return max(lengths.values(), default=0)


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


def by_period(store: Store, wanted: Filter, period: Period = "day") -> dict[date, Tally]:
    """Under the first day of each period, oldest first. Weeks start on Monday."""
    where, values = wanted.sql()
    rows = store.query(
        f"SELECT {_FIRST_DAY[period]}, sum(answers), sum(graded), sum(right_answers), sum_times(times)"
        f" FROM days WHERE {where} GROUP BY 1 ORDER BY 1",
        values,
    )
    return {
        date.fromisoformat(day): Tally(answers, graded, right, unpack(times))
        for day, answers, graded, right, times in rows
    }


def by_run(store: Store, wanted: Filter) -> list[RunTotals]:
    """Oldest first. Answers that name no run count as one run a day."""
    where, values = wanted.sql()
    rows = store.query(
        "SELECT session, min(first_ms), sum(answers), sum(graded), sum(right_answers), sum_times(times)"
        f" FROM runs WHERE {where} GROUP BY drill, session, CASE session WHEN '' THEN day END ORDER BY 2",
        values,
    )
    return [
        RunTotals(run_id, time_at(ms), Tally(answers, graded, right, unpack(times)))
        for run_id, ms, answers, graded, right, times in rows
    ]


def overall(store: Store, wanted: Filter) -> Tally:
    return total(by_period(store, wanted, "month").values())
