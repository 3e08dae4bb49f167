"""The user's history and settings."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from trainer.base.json_data import content_id, to_json
from trainer.drills.answer import Answer
from trainer.history import rollups
from trainer.history.database import (
    FILE_NAME,
    DamagedError,
    NotOursError,
    StorageError,
    open_database,
    open_read_only,
    reporting,
    transaction,
)
from trainer.history.filters import EVERYTHING, Filter
from trainer.history.journal_entry import JournalEntry
from trainer.history.journal_records import JournalRecord
from trainer.history.records import Entry

__all__ = ["StorageError", "Store"]

SETUPS_REMEMBERED = 64
LONGEST_GAP = 20_000  # rows
_Row = TypeVar("_Row")


class Store:
    """One connection, for the thread that made it. A worker opens its own on the same `folder`."""

    def __init__(self, folder: Path, db: sqlite3.Connection | None = None) -> None:
        self.folder = folder
        self._path = folder / FILE_NAME
        self._use(db or open_database(self._path))

    @staticmethod
    def for_reading(folder: Path) -> "Store":
        """Opens even where nothing can be written."""
        try:
            return Store(folder)
        except StorageError as error:
            if isinstance(error, DamagedError | NotOursError) or not os.access(folder / FILE_NAME, os.R_OK):
                raise
            return Store(folder, open_read_only(folder / FILE_NAME))

    def for_worker(self) -> Callable[[], "Store"]:
        """Call the result on the worker's thread, to read what this store holds."""
        return partial(Store.for_reading, self.folder)

    def _use(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._db.row_factory = sqlite3.Row
        rollups.prepare(self._db)
        # By object identity. Holding the setup keeps its id() from being used again.
        self._written: dict[int, tuple[Mapping[str, Any], str, str]] = {}
        self._setups: dict[str, Mapping[str, Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def add(self, answer: Answer, spot: str | None = None) -> None:
        """On disk when this returns. An id that is already there adds nothing."""
        self.add_all([Entry(answer, spot)])

    def add_all(self, entries: Iterable[Entry]) -> int:
        """All or nothing. Returns how many were new."""
        with self.writing():
            return sum(self._insert(entry) for entry in entries)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The writes inside it are made together or not at all."""
        if self._db.in_transaction:
            yield
            return
        try:
            with reporting(f"Cannot save to the history {self._path}"), transaction(self._db):
                yield
        except BaseException:
            self._written.clear()  # their rows may have been rolled back
            raise

    def set_cost(self, answer_id: str, cost: float | None) -> None:
        if not self._write("UPDATE answers SET cost = ? WHERE id = ?", cost, answer_id):
            raise StorageError(f"The history has no answer with the id {answer_id!r}")

    def add_extra(self, answer_id: str, extra: Mapping[str, Any]) -> None:
        """Keys to keep, and to export, with an answer."""
        self._write("UPDATE answers SET extra = json_patch(extra, ?) WHERE id = ?", to_json(extra), answer_id)

    def answers(
        self,
        *,
        drill: str | None = None,
        skill: str | None = None,
        system: str | None = None,
        rules: str | None = None,
        run_id: str | None = None,
        aided: bool | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> list[Answer]:
        """Oldest first."""
        wanted = Filter(drill, skill, system, rules, run_id, aided, since, until)
        return [entry.answer for entry, _ in self.entries(wanted)]

    def recent(
        self, limit: int, skill: str | None = None, drill: str | None = None, system: str | None = None
    ) -> list[Answer]:
        """The latest `limit` answers, oldest first."""
        return [entry.answer for entry in self.latest(Filter(drill, skill, system), limit)]

    def latest(self, wanted: Filter, limit: int) -> list[Entry]:
        """The latest `limit` entries, oldest first."""
        where, values = wanted.sql()
        latest = self._read(f"{where} ORDER BY utc_ms DESC, number DESC LIMIT ?", [*values, max(limit, 0)])
        return [entry for entry, _ in latest][::-1]

    def entries(self, wanted: Filter = EVERYTHING) -> Iterator[tuple[Entry, str]]:
        """Each entry with its setup's id, oldest first, read as they are asked for."""
        where, values = wanted.sql()
        return self._read(f"{where} ORDER BY utc_ms, number", values)

    def readable_entries(self) -> Iterator[Entry]:
        """Of a damaged history: row by row, passing over what does not read."""
        return (entry for entry, _ in _row_by_row(lambda number: self._read("number = ?", [number])))

    def mistakes(self, wanted: Filter, limit: int) -> list[Entry]:
        """The latest `limit` wrong answers, oldest first. Quick where `wanted` names a run and a drill."""
        where, values = wanted.sql()
        numbers = f"SELECT number FROM answers INDEXED BY mistakes WHERE correct = 0 AND {where}"
        latest = self._read(f"number IN ({numbers}) ORDER BY +utc_ms DESC, number DESC LIMIT ?", [*values, limit])
        return [entry for entry, _ in latest][::-1]

    def rule_sets(self) -> dict[str, Any]:
        """All the rules that have been practised, by id."""
        with self._reading():
            return {key: json.loads(body) for key, body in self.query("SELECT id, body FROM rules")}

    def setting(self, key: str) -> Any | None:
        """None if it is not there, or no longer reads."""
        for (value,) in self.query("SELECT value FROM settings WHERE key = ?", [key]):
            with suppress(ValueError, TypeError, RecursionError):
                return json.loads(value)
        return None

    def settings(self) -> dict[str, Any]:
        keys = [key for (key,) in self.query("SELECT key FROM settings")]
        return {key: value for key in keys if (value := self.setting(key)) is not None}

    def set_setting(self, key: str, value: object) -> None:
        with reporting(f"Cannot save the setting {key!r}"):
            self._write("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)", key, to_json(value))

    def update_setting(self, key: str, change: Callable[[Any], object]) -> None:
        """`change` is given the value as it stands under the lock, so that what another window saved is kept."""
        with self.writing():
            self.set_setting(key, change(self.setting(key)))

    def journal(self) -> list[JournalEntry]:
        """Oldest first, and within a day in the order of entry."""
        return sorted((each.entry for each in self.journal_records() if each.entry), key=lambda entry: entry.date)

    def save_journal_entry(self, entry: JournalEntry) -> None:
        """Adds it, or replaces the entry with its id. Saving a deleted entry again undoes the deletion."""
        self.change_journal([JournalRecord.of(entry)])

    def delete_journal_entry(self, entry_id: str) -> None:
        self.change_journal([JournalRecord.of_deletion(entry_id)])

    def journal_records(self) -> list[JournalRecord]:
        """In the order of entry, those of deleted entries too."""
        return self._read_journal("1 ORDER BY number")

    def readable_journal_records(self) -> Iterator[JournalRecord]:
        """Of a damaged history."""
        return _row_by_row(lambda number: self._read_journal("number = ?", number))

    def change_journal(self, records: Iterable[JournalRecord]) -> None:
        """Each becomes the latest version of its entry. All or nothing."""
        with self.writing():
            for record in records:
                self.put_journal_record(record.after(next(iter(self._read_journal("id = ?", record.id)), None)))

    def put_journal_record(self, record: JournalRecord) -> None:
        """Just as it is, with its own time of change."""
        upsert = (
            "INSERT INTO journal (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record"
        )
        self._write(upsert, record.id, to_json(record.to_data()))

    def query(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """For this package's readers; SQL goes no further up."""
        with self._reading():
            return self._db.execute(sql, values).fetchall()

    def _reading(self) -> AbstractContextManager[None]:
        return reporting(f"Cannot read the history {self._path}")

    def _write(self, sql: str, *values: object) -> int:
        with self.writing():
            return self._db.execute(sql, values).rowcount

    def _insert(self, entry: Entry) -> bool:
        answer = entry.answer
        if self._db.execute("SELECT 1 FROM answers WHERE id = ?", [answer.id]).fetchone():
            return False
        time = answer.time if answer.time.tzinfo else answer.time.astimezone()
        day, utc_ms = time.date().isoformat(), round(time.timestamp() * 1000)
        setup, rules = self._write_setup(answer.setup)
        row = {
            "id": answer.id,
            "time": time.isoformat(),
            "utc_ms": utc_ms,
            "day": day,
            "session": answer.run_id,
            "drill": answer.drill,
            "skill": answer.skill,
            "system": answer.system,
            "rules": rules,
            "setup": setup,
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
        marks = ", ".join("?" * len(row))
        self._db.execute(f"INSERT INTO answers ({', '.join(row)}) VALUES ({marks})", list(row.values()))
        rollups.count_in(self._db, answer, day, utc_ms, rules)
        return True

    def _write_setup(self, setup: Mapping[str, Any]) -> tuple[str, str]:
        """The ids of the setup and of its rules."""
        if id(setup) not in self._written:
            if len(self._written) >= SETUPS_REMEMBERED:
                self._written.clear()
            rules = setup.get("rules")
            setup_id, rules_id = content_id(setup), content_id(rules)
            self._db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", (setup_id, to_json(setup)))
            self._db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (rules_id, to_json(rules)))
            self._written[id(setup)] = (setup, setup_id, rules_id)
        return self._written[id(setup)][1:]

    def _read_setup(self, setup_id: str) -> Mapping[str, Any]:
        if setup_id not in self._setups:
            (body,) = self._db.execute("SELECT body FROM setups WHERE id = ?", [setup_id]).fetchone()
            self._setups[setup_id] = json.loads(body)
        return self._setups[setup_id]

    def _read_journal(self, clause: str, *values: object) -> list[JournalRecord]:
        rows = self.query(f"SELECT record FROM journal WHERE {clause}", values)
        with self._reading():
            return [JournalRecord.from_data(json.loads(record)) for (record,) in rows]

    def _read(self, clause: str, values: Sequence[object]) -> Iterator[tuple[Entry, str]]:
        with self._reading():
            for row in self._db.execute(f"SELECT * FROM answers WHERE {clause}", values):
                answer = Answer(
                    id=row["id"],
                    time=datetime.fromisoformat(row["time"]),
                    drill=row["drill"],
                    skill=row["skill"],
                    system=row["system"],
                    question=json.loads(row["question"]),
                    expected=json.loads(row["expected"]),
                    given=json.loads(row["given"]),
                    correct=None if row["correct"] is None else bool(row["correct"]),
                    response_ms=row["response_ms"],
                    run_id=row["session"],
                    mark=row["mark"],
                    aided=bool(row["aided"]),
                    paused=bool(row["paused"]),
                    reason=row["reason"],
                    setup=self._read_setup(row["setup"]),
                )
                yield Entry(answer, row["spot"], row["cost"], json.loads(row["extra"])), row["setup"]


def _row_by_row(read: Callable[[int], Iterable[_Row]]) -> Iterator[_Row]:
    number, misses = 0, 0
    while misses < LONGEST_GAP:
        number, misses = number + 1, misses + 1
        with suppress(StorageError):
            for row in read(number):
                misses = 0
                yield row
