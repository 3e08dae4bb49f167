"""The user's history and settings."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from trainer.base.json_data import content_id, to_json
from trainer.drills.answer import Answer
from trainer.history import rollups, rows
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
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.records import JournalChange, JournalEdit, JournalRecord
from trainer.history.records import Entry, check_importable
from trainer.history.rows import GARBLED, LOST, DamagedRow, Row
from trainer.history.settings.keys import users_work

__all__ = ["StorageError", "Store"]

SETUPS_REMEMBERED = 32
_Value = TypeVar("_Value")


class Store:
    """One connection, for the thread that made it. A worker opens its own on the same `folder`.

    A row that does not read is passed over, and noted in `damaged`. See mending.py for what becomes of it.
    """

    def __init__(self, folder: Path, db: sqlite3.Connection | None = None) -> None:
        self.folder = folder
        self._path = folder / FILE_NAME
        self.damaged: dict[tuple[str, int], DamagedRow] = {}
        self.journal_writes = 0  # grows whenever this store changes the journal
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
        self._db.text_factory = rows.as_text
        self._db.create_function("is_utf8", 1, rows.is_utf8, deterministic=True)
        rollups.prepare(self._db)
        # By object identity. Holding the setup keeps its id() from being used again.
        self._written: dict[int, tuple[Mapping[str, Any], str, str]] = {}
        self._setups: dict[str, Mapping[str, Any]] = {}
        self._lost_setups: set[str] | None = None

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
        self._lost_setups = None
        with self._transaction():
            return sum(self._insert(entry) for entry in entries)

    def writing(self) -> AbstractContextManager[None]:
        """The writes inside it are made together or not at all."""
        return self._transaction()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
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
        patch = "UPDATE answers SET extra = json_patch(extra, ?) WHERE id = ? AND json_valid(extra)"
        self._write(patch, to_json(extra), answer_id)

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

    def exportable_entries(self) -> Iterator[tuple[Entry, str]]:
        """Like `entries`, but an answer that an import would refuse counts as damaged."""
        return self._read("1 ORDER BY utc_ms, number", [], check_importable)

    def setup_of(self, row: Row) -> tuple[Mapping[str, Any], str]:
        """An answer's setup, and its id. If the setup is lost, the answer keeps its rules."""
        if (setup := self.setup(row["setup"])) is not None:
            return setup, row["setup"]
        rules = next(self.each_row("SELECT * FROM rules WHERE id = ?", [rows.searchable(row["rules"])]), None)
        setup = rows.setup_of_rules(rules)
        return setup, content_id(setup)

    def setup(self, setup_id: str) -> Mapping[str, Any] | None:
        if setup_id not in self._setups:
            if len(self._setups) >= SETUPS_REMEMBERED:
                del self._setups[next(iter(self._setups))]
            self._setups |= self._bodies("setups", "id = ?", rows.searchable(setup_id))
        return self._setups.get(setup_id)

    def put_body(self, table: str, body: object) -> str:
        """Into `setups` or `rules`, over a damaged copy if there is one. Returns its id."""
        body_id = content_id(body)
        if not self._bodies(table, "id = ?", body_id):
            upsert = f"INSERT INTO {table} VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body"
            self._write(upsert, body_id, to_json(body))
        return body_id

    def mistakes(self, wanted: Filter, limit: int) -> list[Entry]:
        """The latest `limit` wrong answers, oldest first. Quick where `wanted` names a run and a drill."""
        where, values = wanted.sql()
        numbers = f"SELECT number FROM answers INDEXED BY mistakes WHERE correct = 0 AND {where}"
        latest = self._read(f"number IN ({numbers}) ORDER BY +utc_ms DESC, number DESC LIMIT ?", [*values, limit])
        return [entry for entry, _ in latest][::-1]

    def rule_sets(self) -> dict[str, Any]:
        """All the rules that have been practised, by id."""
        return self._bodies("rules", "1")

    def setting(self, key: str) -> Any | None:
        """None if it is not there, or no longer reads."""
        return next((value for _, value in self._sound("settings", rows.setting_from, "key = ?", key)), None)

    def settings(self) -> dict[str, Any]:
        saved = self._sound("settings", rows.setting_from, "1 ORDER BY key")
        return {row["key"]: value for row, value in saved if value is not None}

    def set_setting(self, key: str, value: object) -> None:
        with reporting(f"Cannot save the setting {key!r}"):
            self._write("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)", key, to_json(value))

    def update_setting(self, key: str, change: Callable[[Any], object]) -> None:
        """`change` is given the value as it stands under the lock, so that what another window saved is kept."""
        with self.writing():
            self.set_setting(key, change(self.setting(key)))

    def holds_work(self) -> bool:
        """Anything that is worth a backup."""
        has_records = self.query("SELECT 1 FROM answers UNION ALL SELECT 1 FROM journal LIMIT 1")
        return bool(has_records or users_work(self.settings()))

    def note_unreadable(self, key: str, parts: Iterable[tuple[str, ...]]) -> None:
        """For what is sound JSON, but no longer the chart or the table that it should be."""
        for part in parts:
            self.damaged[key, hash(part)] = DamagedRow("settings", 0, {"key": key}, part)

    @property
    def version(self) -> object:
        """It changes whenever another connection has written."""
        return self._db, self.query("PRAGMA data_version")[0][0]

    def journal(self) -> list[JournalEntry]:
        """Oldest first, and within a day in the order of entry."""
        return sorted((each.entry for each in self.journal_records() if each.entry), key=lambda entry: entry.date)

    def journal_is_longer_than(self, records: int) -> bool:
        return bool(self.query("SELECT 1 FROM journal LIMIT 1 OFFSET ?", [records]))

    def journal_records(self) -> list[JournalRecord]:
        """In the order of entry, those of deleted entries too."""
        return self._read_journal("1 ORDER BY number")

    def journal_record(self, entry_id: str) -> JournalRecord | None:
        return next(iter(self._read_journal("id = ?", entry_id)), None)

    def edit_journal(self, edits: Mapping[str, JournalEdit]) -> None:
        """By id. Each edit is given its entry as it stands under the lock. All or nothing."""
        self.apply_to_journal([JournalChange.of_edit(entry_id, edit) for entry_id, edit in edits.items()])

    def apply_to_journal(self, changes: Sequence[JournalChange]) -> None:
        with self._transaction():
            for change in changes:
                stored = self.journal_record(change.id)
                if (record := change.apply(stored)) and record != stored:
                    self.put_journal_record(record)

    def put_journal_record(self, record: JournalRecord) -> None:
        """Just as it is, with its own time of change."""
        upsert = (
            "INSERT INTO journal (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record"
        )
        self.journal_writes += 1
        self._write(upsert, record.id, to_json(record.to_data()))

    def query(self, sql: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        """For this package's readers; SQL goes no further up."""
        with self._reading():
            return self._db.execute(sql, values).fetchall()

    def each_row(self, sql: str, values: Sequence[object] | Mapping[str, object] = ()) -> Iterator[Any]:
        """Like `query`, but the rows are read as they are asked for."""
        with self._reading():
            # Not `yield from`, which would close the cursor of a connection that may be closed by then.
            for row in self._db.execute(sql, values):  # noqa: UP028
                yield row

    def _reading(self) -> AbstractContextManager[None]:
        return reporting(f"Cannot read the history {self._path}")

    def _write(self, sql: str, *values: object) -> int:
        with self._transaction():
            return self._db.execute(sql, values).rowcount

    def _insert(self, entry: Entry) -> bool:
        answer = entry.answer
        if saved := self._db.execute("SELECT setup FROM answers WHERE id = ?", [answer.id]).fetchone():
            if self._lost_setups is None:
                self._lost_setups = {key for (key,) in self.query("SELECT id FROM setups WHERE body = ?", [LOST])}
            if saved["setup"] in self._lost_setups:
                self._write_setup(answer.setup)
            return False
        row = rows.answer_row(entry, *self._write_setup(answer.setup))
        marks = ", ".join("?" * len(row))
        self._db.execute(f"INSERT INTO answers ({', '.join(row)}) VALUES ({marks})", list(row.values()))
        rollups.count_in(self._db.execute, row)
        return True

    def _write_setup(self, setup: Mapping[str, Any]) -> tuple[str, str]:
        """The ids of the setup and of its rules."""
        if id(setup) not in self._written:
            if len(self._written) >= SETUPS_REMEMBERED:
                self._written.clear()
            setup_id, rules_id = self.put_body("setups", setup), self.put_body("rules", setup.get("rules"))
            self._written[id(setup)] = (setup, setup_id, rules_id)
        return self._written[id(setup)][1:]

    def _read_journal(self, clause: str, *values: object) -> list[JournalRecord]:
        return [record for _, record in self._sound("journal", rows.journal_record_from, clause, *values)]

    def _bodies(self, table: str, clause: str, *values: object) -> dict[str, Any]:
        saved = self._sound(table, rows.body_from, f"body != ? AND {clause}", LOST, *values)
        return {row["id"]: body for row, body in saved}

    def _sound(
        self, table: str, read: Callable[[Row], _Value], clause: str, *values: object
    ) -> list[tuple[Row, _Value]]:
        found: list[tuple[Row, _Value]] = []
        for row in self.query(f"SELECT rowid AS place, * FROM {table} WHERE {clause}", values):
            cells = dict(row)
            number = cells.pop("place")
            try:
                found.append((cells, read(cells)))
            except GARBLED:
                self.damaged[table, number] = DamagedRow(table, number, cells)
        return found

    def _read(
        self, clause: str, values: Sequence[object], check: Callable[[Entry], None] = lambda _: None
    ) -> Iterator[tuple[Entry, str]]:
        setups: dict[tuple[str, str], tuple[Mapping[str, Any], str]] = {}  # the latest only: answers come in runs
        for row in self.each_row(f"SELECT * FROM answers WHERE {clause}", values):
            if (key := (row["setup"], row["rules"])) not in setups:
                setups = {key: self.setup_of(row)}
            setup, setup_id = setups[key]
            try:
                entry = rows.entry_from(row, setup)
                check(entry)
            except GARBLED:
                self.damaged["answers", row["number"]] = DamagedRow("answers", row["number"], dict(row))
            else:
                yield entry, setup_id
