"""The rows of the history's tables, and what they stand for. A row that does not read raises one of `GARBLED`."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from trainer.base.json_data import content_id, to_json
from trainer.drills.answer import Answer
from trainer.history.journal.records import JournalRecord
from trainer.history.records import Entry, check_data
from trainer.history.settings.names import NAMED, called, legible

Row = Mapping[str, Any]
GARBLED = (ValueError, TypeError, OverflowError, RecursionError)
LOST = ""  # the body of a setup or of rules that was set aside, while answers still refer to its id
ANSWER_COLUMNS = (
    "number", "id", "time", "utc_ms", "day", "session", "drill", "skill", "system", "rules", "setup", "question",
    "expected", "given", "correct", "response_ms", "mark", "aided", "paused", "reason", "spot", "cost", "extra",
)  # fmt: skip
_TEXTS = ("id", "session", "drill", "skill", "system", "mark", "reason")
# Bytes that are not UTF-8 become lone surrogates, so that they spoil their own row and not the whole query.
as_text = partial(str, encoding="utf-8", errors="surrogateescape")


@dataclass(frozen=True)
class DamagedRow:
    table: str
    number: int  # SQLite's rowid, or 0 for a setting that is sound JSON
    cells: Row
    part: tuple[str, ...] | None = None  # of such a setting, the part that does not read

    @property
    def name(self) -> str:
        match self.table:
            case "answers":
                when = legible(self.cells["time"])[:19].replace("T", " ")
                return f"the {legible(self.cells['drill'])} answer of {when} (id {legible(self.cells['id'])})"
            case "settings":
                key, name = str(self.cells["key"]), next(iter(self.part or ()), "")
                return called(key, name) if name and key in NAMED else f"the record of {called(key, name)}"
            case "journal":
                _, found, rest = str(self.cells["record"]).partition('"date":"')
                day = f" of {legible(rest[:10])}" if found else ""
                return f"the journal entry{day} (id {legible(self.cells['id'])})"
        what = "rules" if self.table == "rules" else "chart and count system"
        return f"the record of the {what} that some answers were given under (id {legible(self.cells['id'])})"


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def searchable(cell: object) -> str:
    """A cell that may be damaged, as text that SQLite accepts in a query."""
    return str(cell).encode(errors="replace").decode()


def time_at(utc_ms: int) -> datetime:
    """`fromtimestamp` fails on Windows for a time before 1970, which a wrong clock can give."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=utc_ms)


def answer_row(entry: Entry, setup_id: str, rules_id: str) -> dict[str, Any]:
    answer = entry.answer
    time = answer.time if answer.time.tzinfo else answer.time.astimezone()
    return {
        "id": answer.id,
        "time": time.isoformat(),
        "utc_ms": round(time.timestamp() * 1000),
        "day": time.date().isoformat(),
        "session": answer.run_id,
        "drill": answer.drill,
        "skill": answer.skill,
        "system": answer.system,
        "rules": rules_id,
        "setup": setup_id,
        "question": to_json(answer.question),
        "expected": to_json(answer.expected),
        "given": to_json(answer.given),
        "correct": answer.correct,
        "response_ms": answer.response_ms,
        "mark": answer.mark,
        "aided": answer.aided,
        "paused": answer.paused,
        "reason": answer.reason,
        "spot": entry.spot,
        "cost": entry.cost,
        "extra": to_json(entry.extra),
    }


def entry_from(row: Row, setup: Mapping[str, Any]) -> Entry:
    "".join([row["spot"] or "", *(row[name] for name in _TEXTS)]).encode()  # fails unless all of it is sound text
    question, extra = json.loads(row["question"]), json.loads(row["extra"])
    if not (isinstance(question, dict) and isinstance(extra, dict) and isinstance(row["response_ms"], int)):
        raise TypeError("a cell holds the wrong kind of value")
    time = datetime.fromisoformat(row["time"])
    if not time.tzinfo:
        raise ValueError("the time has lost its offset")
    answer = Answer(
        id=row["id"],
        time=time,
        drill=row["drill"],
        skill=row["skill"],
        system=row["system"],
        question=question,
        expected=json.loads(row["expected"]),
        given=json.loads(row["given"]),
        correct=None if row["correct"] is None else bool(row["correct"]),
        response_ms=row["response_ms"],
        run_id=row["session"],
        mark=row["mark"],
        aided=bool(row["aided"]),
        paused=bool(row["paused"]),
        reason=row["reason"],
        setup=setup,
    )
    return Entry(answer, row["spot"], row["cost"], extra)


def setting_from(row: Row) -> Any:
    (row["key"] + row["value"]).encode()  # fails unless both are sound text
    value = json.loads(row["value"])
    to_json(value)  # fails for a number that has become infinite
    return value


def journal_record_from(row: Row) -> JournalRecord:
    data = json.loads(row["record"])
    check_data("record", data, 0)
    return JournalRecord.from_data(data)


def body_from(row: Row) -> Any:
    """Of a setup or of rules. The id is a hash of the body, so any change to either shows."""
    body = json.loads(row["body"])
    if content_id(body) != row["id"]:
        raise ValueError("the body does not match its id")
    return body


def setup_of_rules(rules: Row | None) -> dict[str, Any]:
    """What is left to an answer whose setup is lost."""
    with suppress(*GARBLED):
        if rules is not None:
            return {"rules": body_from(rules)}
    return {}
