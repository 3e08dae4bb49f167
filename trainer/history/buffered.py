"""The window's store. What cannot be written now waits in memory, so that a drill never stops."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from trainer.base.json_data import content_id, to_json
from trainer.drills.answer import Answer
from trainer.history import backups, merging, transfer
from trainer.history.database import (
    FILE_NAME,
    DamagedError,
    StorageError,
    open_database,
    open_in_memory,
    open_read_only,
)
from trainer.history.journal_records import JournalRecord, with_changes
from trainer.history.records import Entry
from trainer.history.store import Store

OPENING_WAIT, WRITING_WAIT = 2.0, 0.2  # seconds, for another window's lock


class BufferedStore(Store):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, open_in_memory())
        self.trouble = ""  # why nothing can be written
        self.listeners: list[Callable[[], None]] = []  # called after each attempt to write
        self._entries: dict[str, Entry] = {}
        self._costs: dict[str, float | None] = {}
        self._extras: dict[str, Mapping[str, Any]] = {}
        self._changes: dict[str, list[Callable[[Any], object]]] = {}  # by setting, to be made in this order
        self._journal: list[JournalRecord] = []  # changes, to be made in this order
        self._file: int | None = None  # the inode that is open for writing
        self._log: int | None = None  # the inode of its write-ahead log
        self._damaged: int | None = None  # the inode of a history that has yet to be set aside
        self.flush(OPENING_WAIT)

    @property
    def unsaved_answers(self) -> int:
        return len(self._entries)

    @property
    def waiting(self) -> int:
        """How many answers and changes to the journal are not yet written."""
        return len(self._entries) + len(self._journal)

    @property
    def has_unsaved(self) -> bool:
        chosen = [key for key in merging.portable(self._changes) if not key.startswith(merging.WORKED_OUT)]
        return bool(self._entries or self._journal or chosen)

    def add(self, answer: Answer, spot: str | None = None) -> None:
        self._entries[answer.id] = Entry(answer, spot)
        self.flush()

    def set_cost(self, answer_id: str, cost: float | None) -> None:
        if answer_id in self._entries:
            self._entries[answer_id] = replace(self._entries[answer_id], cost=cost)
        else:
            self._costs[answer_id] = cost
        self.flush()

    def add_extra(self, answer_id: str, extra: Mapping[str, Any]) -> None:
        if entry := self._entries.get(answer_id):
            self._entries[answer_id] = replace(entry, extra={**entry.extra, **extra})
        else:
            self._extras[answer_id] = {**self._extras.get(answer_id, {}), **extra}
        self.flush()

    def setting(self, key: str) -> Any | None:
        value = None
        with suppress(StorageError):
            value = super().setting(key)
        return self._changed(key, value)

    def set_setting(self, key: str, value: object) -> None:
        data = json.loads(to_json(value))
        self._changes[key] = [lambda _: data]
        self.flush()

    def update_setting(self, key: str, change: Callable[[Any], object]) -> None:
        self._changes.setdefault(key, []).append(change)
        self.flush()

    def journal_records(self) -> list[JournalRecord]:
        saved = []
        with suppress(DamagedError):  # the next flush sets the history aside, and offers to restore it
            saved = super().journal_records()
        return with_changes(saved, self._journal)

    def change_journal(self, records: Iterable[JournalRecord]) -> None:
        self._journal += list(records)
        self.flush()

    def for_worker(self) -> Callable[[], Store]:
        folder, writable = self.folder, self._file is not None
        waiting = {key: self.setting(key) for key in self._changes}
        journal = list(self._journal)

        def open_reader() -> Store:
            db = open_database(folder / FILE_NAME) if writable else _stand_in(folder)
            reader = _Reader(folder, db, waiting, journal)
            reader.damaged = self.damaged  # so that the window hears of the rows that a worker cannot read
            return reader

        return open_reader

    def flush(self, wait: float | None = None) -> None:
        """Only the first write that meets a lock waits for it."""
        wait = (0 if self.trouble else WRITING_WAIT) if wait is None else wait
        try:
            try:
                self._write_waiting(wait)
            except DamagedError:
                self._damaged = self._file or self._inode()
                self._write_waiting(wait)
            self.trouble = ""
        except StorageError as error:
            self.trouble = str(error)
            if self._file is None:
                self._swap(_stand_in(self.folder), None)
        for listener in self.listeners:
            listener()

    def found_damaged(self) -> None:
        self._damaged = self._file
        self.flush()

    def renew_locks(self) -> None:
        """A file dialog looks into the files that it lists, which cancels our locks: see base/history_files.py."""
        if self._file is not None:
            self._swap(open_in_memory(), None)
            self.flush()

    def save_unsaved(self, path: Path) -> None:
        transfer.check_target(path, self.folder)
        entries = [(entry, content_id(entry.answer.setup)) for entry in self._entries.values()]
        changed = {record.id for record in self._journal}
        journal = [record for record in self.journal_records() if record.id in changed]
        transfer.write_entries(entries, path, None, {key: self.setting(key) for key in self._changes}, journal)

    def _write_waiting(self, wait: float) -> None:
        if self._file is not None and (self._file, self._log) != (self._inode(), self._inode("-wal")):
            self._swap(open_in_memory(), None)  # another process has set the history aside, or removed its log
        if self._damaged is not None and self._damaged == self._inode():
            self._swap(open_in_memory(), None)
            place = backups.set_aside(self.folder).name  # until this succeeds, nothing is written to the file
            self._changes[merging.SET_ASIDE] = [lambda _: place]
            self.damaged.clear()
        self._damaged = None
        if self._file is None:
            self._swap(open_database(self._path, wait=wait), self._inode())
        if not (self._entries or self._costs or self._extras or self._changes or self._journal):
            return
        self._db.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
        with self.writing():
            self.add_all(self._entries.values())
            for answer_id, cost in self._costs.items():
                self._write("UPDATE answers SET cost = ? WHERE id = ?", cost, answer_id)
            for answer_id, extra in self._extras.items():
                super().add_extra(answer_id, extra)
            for key in self._changes:
                super().set_setting(key, self._changed(key, super().setting(key)))
            super().change_journal(self._journal)
        self._entries, self._costs, self._changes = {}, {}, {}
        self._extras, self._journal = {}, []

    def _changed(self, key: str, value: Any) -> Any:
        """The saved value, with the changes that still wait."""
        if key not in self._changes:
            return value
        for change in self._changes[key]:
            value = change(value)
        return json.loads(to_json(value))

    def _swap(self, db: sqlite3.Connection, file: int | None) -> None:
        self._db.close()
        self._use(db)
        self._file, self._log = file, self._inode("-wal")

    def _inode(self, suffix: str = "") -> int | None:
        with suppress(OSError):
            return Path(f"{self._path}{suffix}").stat().st_ino
        return None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with super()._reading():
                yield
        except DamagedError:
            self._damaged = self._damaged or self._file  # dealt with at the next flush
            raise


class _Reader(Store):
    def __init__(
        self, folder: Path, db: sqlite3.Connection, waiting: dict[str, Any], journal: list[JournalRecord]
    ) -> None:
        super().__init__(folder, db)
        self._waiting, self._journal = waiting, journal

    def setting(self, key: str) -> Any | None:
        return self._waiting[key] if key in self._waiting else super().setting(key)

    def settings(self) -> dict[str, Any]:
        return super().settings() | self._waiting

    def journal_records(self) -> list[JournalRecord]:
        return with_changes(super().journal_records(), self._journal)


def _stand_in(folder: Path) -> sqlite3.Connection:
    try:
        return open_read_only(folder / FILE_NAME)
    except StorageError:
        return open_in_memory()
