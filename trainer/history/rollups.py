"""Keeping the `days` and `runs` tables in step with the answers."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from trainer.history.rows import Row
from trainer.history.tally import Tally, pack, unpack

Execute = Callable[[str, Sequence[Any]], Iterable[Any]]
_ADD_UP = """answers = answers + 1, graded = graded + excluded.graded,
    right_answers = right_answers + excluded.right_answers, times = add_times(times, excluded.times)"""
_DAY = f"""INSERT INTO days (drill, day, skill, system, rules, aided, answers, graded, right_answers, times)
    VALUES (?, ?, ?, ?, ?, ?, 1, ?, ?, ?)
    ON CONFLICT (drill, day, skill, system, rules, aided) DO UPDATE SET {_ADD_UP}"""
_RUN = f"""INSERT INTO runs (drill, day, skill, system, rules, aided, answers, graded, right_answers, times,
        session, first_ms, last_ms)
    VALUES (?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (drill, day, session, skill, system, rules, aided) DO UPDATE SET {_ADD_UP},
        first_ms = min(first_ms, excluded.first_ms), last_ms = max(last_ms, excluded.last_ms)"""


class _SumTimes:
    def __init__(self) -> None:
        self._times = 0

    def step(self, blob: bytes) -> None:
        self._times += unpack(blob)

    def finalize(self) -> bytes:
        return pack(self._times)


def prepare(db: sqlite3.Connection) -> None:
    db.create_function("add_times", 2, lambda a, b: pack(unpack(a) + unpack(b)), deterministic=True)
    db.create_aggregate("sum_times", 1, _SumTimes)  # type: ignore[arg-type]  # the stubs allow only integers


def count_in(execute: Execute, row: Row) -> None:
    """`row` is one of the table `answers`."""
    tally = Tally.of_one(row["correct"], 0 if row["paused"] else row["response_ms"])
    key = [row[name] for name in ("drill", "day", "skill", "system", "rules", "aided")]
    figures = (*key, tally.graded, tally.right, pack(tally.times))
    execute(_DAY, figures)
    execute(_RUN, (*figures, row["session"], row["utc_ms"], row["utc_ms"]))


def count_again(execute: Execute, month: str) -> None:
    """After answers were removed from a month such as 2026-03. The rest are inserted again, to run the triggers."""
    within = "WHERE substr(day, 1, 7) = ?"
    execute(f"CREATE TEMP TABLE recounted AS SELECT * FROM answers {within}", [month])
    for table in ("answers", "days", "runs", "cells", "paces", "bests"):
        execute(f"DELETE FROM {table} {within}", [month])
    execute("INSERT INTO answers SELECT * FROM recounted", [])
    for row in execute("SELECT * FROM recounted", []):
        count_in(execute, row)
    execute("DROP TABLE recounted", [])
