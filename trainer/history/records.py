"""An answer as JSON: the record that `history` prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.base.json_data import content_id
from trainer.drills.answer import Answer


@dataclass(frozen=True)
class Entry:
    """An answer with what the history keeps beside it."""

    answer: Answer
    spot: str | None = None  # the chart's cell, for a play
    cost: float | None = None  # percent of the bet
    extra: Mapping[str, Any] = field(default_factory=dict)  # a record's keys that we do not know


def to_record(answer: Answer, setup_id: str | None = None) -> dict[str, Any]:
    """Pass `setup_id` if it is known: working it out means hashing the whole chart."""
    chart = answer.setup.get("chart")
    return {
        "id": answer.id,
        "time": answer.time.isoformat(timespec="microseconds" if answer.time.microsecond % 1000 else "milliseconds"),
        "drill": answer.drill,
        "skill": answer.skill,
        "system": answer.system,
        "question": dict(answer.question),
        "expected": answer.expected,
        "given": answer.given,
        "correct": answer.correct,
        "response_ms": answer.response_ms,
        "session": answer.run_id,
        "mark": answer.mark,
        "aided": answer.aided,
        "paused": answer.paused,
        "reason": answer.reason,
        "rules": answer.setup.get("rules"),
        "convention": answer.setup.get("convention"),
        "chart": chart.get("name") if isinstance(chart, Mapping) else chart,
        "setup": setup_id or content_id(answer.setup),
    }


def entry_record(entry: Entry, setup_id: str | None = None) -> dict[str, Any]:
    record = to_record(entry.answer, setup_id) | {"spot": entry.spot, "cost": entry.cost}
    return record | {key: value for key, value in entry.extra.items() if key not in record}
