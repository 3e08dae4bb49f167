"""The little of each answer at a table that it takes to see whether the user tires."""

from typing import NamedTuple

from trainer.drills.skills import Skill
from trainer.history.filters import Filter
from trainer.history.store import Store

LATEST = 20_000  # about a day and a night at the table


class TableAnswer(NamedTuple):
    ms: int  # when it was given
    skill: str
    correct: bool
    counts: bool  # otherwise it shows only that the user was still at the table


def table_answers(store: Store, system: str, drills: tuple[str, ...]) -> list[TableAnswer]:
    """The latest, oldest first."""
    where, values = Filter(system=system, drills=drills).sql()
    rows = store.query(
        "SELECT utc_ms, skill, correct, correct IS NOT NULL AND NOT aided AND skill != ? FROM answers"
        f" INDEXED BY answers_by_time WHERE {where} AND typeof(utc_ms) = 'integer'"
        " ORDER BY utc_ms DESC, number DESC LIMIT ?",
        [Skill.TALK, *values, LATEST],
    )
    return [TableAnswer(ms, str(skill), bool(correct), bool(counts)) for ms, skill, correct, counts in reversed(rows)]
