"""Keeping the `days` and `runs` tables in step with the answers."""

import sqlite3

from trainer.drills.answer import Answer
from trainer.history.tally import Tally, pack, unpack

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


def count_in(db: sqlite3.Connection, answer: Answer, day: str, utc_ms: int, rules: str) -> None:
    tally = Tally.of(answer)
    key = (answer.drill, day, answer.skill, answer.system, rules, answer.aided)
    row = (*key, tally.graded, tally.right, pack(tally.times))
    db.execute(_DAY, row)
    db.execute(_RUN, (*row, answer.run_id, utc_ms, utc_ms))
