"""The window's store. What cannot be written now waits in memory, so that a drill never stops."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from trainer.base.json_data import to_json
from trainer.base.words import sentences
from trainer.drills.answer import Answer
from trainer.history import backups, transfer
from trainer.history.database import (
    FILE_NAME,
    DamagedError,
    StorageError,
    open_database,
    open_in_memory,
    open_read_only,
)
from trainer.history.journal.records import JournalChange, JournalRecord, with_changes
from trainer.history.records import Entry
from trainer.history.replacement import Fate, OpenFile, Written, inode_of
from trainer.history.settings import keys, made
from trainer.history.settings.carrying import Carried
from trainer.history.store import Store
from trainer.history.unsaved import SettingChange, Unsaved, WorkersView, with_setup_ids

OPENING_WAIT, WRITING_WAIT = 2.0, 0.2  # seconds, for another window's lock


class BufferedStore(Store):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, open_in_memory())
        self.trouble = ""  # why nothing can be written
        self.news: list[str] = []  # of changes that the window did not make, for it to show and to clear
        self.listeners: list[Callable[[], None]] = []  # called after each attempt to write
        self._unsaved = Unsaved()
        self._is_gathering = False  # inside `writing`
        self._file: OpenFile | None = None  # None while nothing is open for writing
        self._is_damaged = False  # and has yet to be set aside
        self._damaged_inode: int | None = None
        self._written_here = Written()
        self._displaced: tuple[Path, Fate] | None = None  # what this window had, before another program replaced it
        self.flush(OPENING_WAIT)

    @property
    def unsaved_answers(self) -> int:
        return len(self._unsaved.entries)

    @property
    def unsaved_work(self) -> dict[str, object]:
        """Empty if closing would lose nothing that the user made. It differs after any further work."""
        unsaved = self._unsaved
        before = keys.users_work(unsaved.seen)
        after = keys.users_work(unsaved.laid_over(unsaved.seen))
        settings = {key: after.get(key) for key in unsaved.seen if after.get(key) != before.get(key)}
        work = {"answers": len(unsaved.entries), "journal": len(unsaved.journal), "settings": settings}
        work["replaced history"] = bool(self.trouble) and self._has_lost_its_file()
        return {kind: each for kind, each in work.items() if each}

    def close(self) -> None:
        if self._has_lost_its_file():  # or its log would be laid over the file that took its place
            self._try_to_write(OPENING_WAIT)
        self._file = None
        super().close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The changes inside it wait until it ends. If it fails, only they are dropped, and no answer ever is."""
        unsaved, was_gathering = self._unsaved, self._is_gathering
        before = dict(unsaved.settings), dict(unsaved.seen), unsaved.journal
        self._is_gathering = True
        try:
            yield
        except BaseException:
            unsaved.settings, unsaved.seen, unsaved.journal = before
            raise
        finally:
            self._is_gathering = was_gathering
        self.flush()

    def add_all(self, entries: Iterable[Entry]) -> int:
        """These do not wait."""
        with self._transaction():
            return self._direct.add_all(entries)

    def add(self, answer: Answer, spot: str | None = None) -> None:
        self._unsaved.entries[answer.id] = Entry(answer, spot)
        self.flush()

    def set_cost(self, answer_id: str, cost: float | None) -> None:
        if entry := self._unsaved.entries.get(answer_id):
            self._unsaved.entries[answer_id] = replace(entry, cost=cost)
        else:
            self._unsaved.costs[answer_id] = cost
        self.flush()

    def add_extra(self, answer_id: str, extra: Mapping[str, Any]) -> None:
        unsaved = self._unsaved
        if entry := unsaved.entries.get(answer_id):
            unsaved.entries[answer_id] = replace(entry, extra={**entry.extra, **extra})
        else:
            unsaved.extras[answer_id] = {**unsaved.extras.get(answer_id, {}), **extra}
        self.flush()

    def setting(self, key: str) -> Any | None:
        return self._unsaved.changed(key, self._saved_setting(key))

    def settings(self) -> dict[str, Any]:
        saved = {}
        with suppress(StorageError):
            saved = super().settings()
        return self._unsaved.laid_over(saved)

    def set_setting(self, key: str, value: object) -> None:
        data = json.loads(to_json(value))
        self._unsaved.settings.pop(key, None)
        self.update_setting(key, lambda _: data)

    def update_setting(self, key: str, change: SettingChange) -> None:
        unsaved = self._unsaved
        if key not in unsaved.seen:
            unsaved.seen[key] = self._saved_setting(key)
        unsaved.settings[key] = (*unsaved.settings.get(key, ()), change)
        self.flush()

    def journal_records(self) -> list[JournalRecord]:
        saved = []
        with suppress(DamagedError):  # the next flush sets the history aside, and offers to restore it
            saved = super().journal_records()
        return with_changes(saved, self._unsaved.journal)

    def journal_record(self, entry_id: str) -> JournalRecord | None:
        record = self._saved_record(entry_id)
        for change in self._unsaved.journal:
            record = change.apply(record) if change.id == entry_id else record
        return record

    def for_worker(self) -> Callable[[], Store]:
        if self._has_lost_its_file():
            self.flush()
        folder, writable, unsaved = self.folder, self._file is not None, self._unsaved
        settings = {key: self.setting(key) for key in unsaved.settings}
        entries, journal = list(unsaved.entries.values()), unsaved.journal

        def open_reader() -> Store:
            db = open_database(folder / FILE_NAME) if writable else _stand_in(folder)
            reader = WorkersView(folder, db, entries, settings, journal)
            reader.damaged = self.damaged  # so that the window hears of the rows that a worker cannot read
            return reader

        return open_reader

    def flush(self, wait: float | None = None) -> None:
        """Only the first write that meets a lock waits for it."""
        if self._is_gathering:
            return
        self._try_to_write((0 if self.trouble else WRITING_WAIT) if wait is None else wait)
        for listener in self.listeners:
            listener()

    def found_damaged(self) -> None:
        self._note_damage()
        self.flush()

    def renew_locks(self) -> None:
        """A file dialog looks into the files that it lists, which cancels our locks: see base/history_files.py."""
        if self._file and not self._has_lost_its_file():
            self._let_go()
        self.flush()

    def save_unsaved(self, path: Path) -> None:
        """With all the settings, since a table is nothing without its chart."""
        transfer.check_target(path, self.folder)
        changed = {change.id for change in self._unsaved.journal}
        journal = [record for record in self.journal_records() if record.id in changed]
        settings = self.settings() | {keys.EDITED_FROM: keys.portable(self._unsaved.seen)}
        transfer.write_entries(with_setup_ids(list(self._unsaved.entries.values())), path, None, settings, journal)

    def apply_to_journal(self, changes: Sequence[JournalChange]) -> None:
        seen = self._unsaved.seen_records
        seen |= {change.id: self._saved_record(change.id) for change in changes if change.id not in seen}
        self._unsaved.journal += tuple(changes)
        self.journal_writes += 1
        self.flush()

    def _saved_setting(self, key: str) -> Any | None:
        with suppress(StorageError):
            return super().setting(key)
        return None

    def _saved_record(self, entry_id: str) -> JournalRecord | None:
        with suppress(StorageError):
            return super().journal_record(entry_id)
        return None

    def _try_to_write(self, wait: float) -> None:
        try:
            try:
                self._write_unsaved(wait)
            except DamagedError:
                self._note_damage()
                self._write_unsaved(wait)
            self.trouble = ""
        except StorageError as error:
            self.trouble = str(error)
            if self._file is None:
                self._swap(_stand_in(self.folder))

    def _write_unsaved(self, wait: float) -> None:
        self._open_for_writing(wait)
        self._db.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
        if self._displaced:
            self._take_back(*self._displaced)
        if saved := self._unsaved:
            with self._transaction():
                news = self._unsaved.write_to(self._direct)
            self._unsaved = Unsaved()  # only now, since the commit itself may fail
            self.news += news
        self._written_here.note(saved, self._direct)

    def _take_back(self, place: Path, fate: Fate) -> None:
        """Adds what this window had to the history that replaced it. If that fails, the window offers it again."""
        with self._transaction():
            self._direct.set_setting(keys.SET_ASIDE, place.name)
        self._displaced, unsaved, written = None, self._unsaved, self._written_here
        # A table that waits names a chart of the old history, so it must take the same way as that chart.
        waiting = Unsaved(settings={key: changes for key, changes in unsaved.settings.items() if key in made.KEYS})

        def amend(offered: Carried) -> None:
            if fate is Fate.WRITTEN_OVER:
                offered.settings = written.settings
                offered.journal += written.journal.values()
                unsaved.entries = written.entries | unsaved.entries
            offered.settings = waiting.laid_over(offered.settings)

        found = backups.recover(self.folder, place, amend=amend)
        for key in waiting.settings:
            del unsaved.settings[key], unsaved.seen[key]
        if not found.damage:
            backups.discard(place)
        joined = (
            "Another program changed your history while this window was open, so Countroom joined the two versions."
        )
        self.news.append(sentences(joined, found.remarks))

    def _open_for_writing(self, wait: float) -> None:
        if self._is_damaged and self._damaged_inode == inode_of(self._path):
            self._let_go()
            place = backups.set_aside(self.folder)  # until this succeeds, nothing is written to the file
            self._unsaved.settings[keys.SET_ASIDE] = (lambda _: place.name,)
            self.damaged.clear()
        self._is_damaged = False
        fate = self._file.fate() if self._file else Fate.SAME
        if fate is Fate.MOVED:
            self._let_go()
        elif self._file and fate is not Fate.SAME:
            self._displaced = self._file.part_from(fate, self._let_go), fate
        if self._file is None:
            self._swap(open_database(self._path, wait=wait))
            self._file = OpenFile(self._path, self._db)

    def _has_lost_its_file(self) -> bool:
        with suppress(StorageError):
            return self._file is not None and self._file.fate() is not Fate.SAME
        return False

    def _note_damage(self) -> None:
        if not self._is_damaged:
            self._is_damaged, self._damaged_inode = True, self._file.inode if self._file else inode_of(self._path)

    def _use(self, db: sqlite3.Connection) -> None:
        super()._use(db)
        self._direct = Store(self.folder, db)  # on the same connection, for the writes that do not wait
        self._direct.damaged = self.damaged

    def _let_go(self) -> None:
        self._swap(open_in_memory())

    def _swap(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._use(db)
        self._file = None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._direct.writing():
                yield
        finally:
            if self._file and not self._db.in_transaction:
                self._file.note_write()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with super()._reading():
                yield
        except DamagedError:
            if self._file and not self._has_lost_its_file():
                self._note_damage()  # dealt with at the next flush
            raise


def _stand_in(folder: Path) -> sqlite3.Connection:
    try:
        return open_read_only(folder / FILE_NAME)
    except StorageError:
        return open_in_memory()
