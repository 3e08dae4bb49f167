"""Noticing that another program, such as a sync tool, has replaced a history that is open, and keeping both.

SQLite does not notice. It would lay the old file's log over the new file, and so undo what came in.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from trainer.base.private_files import make_private
from trainer.history import backups
from trainer.history.copies import damaged_histories, new_place
from trainer.history.database import FILE_NAME, open_bare, reporting
from trainer.history.journal.records import JournalRecord
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.history.unsaved import Unsaved

_CHECKPOINT_SECONDS = 2.0  # after its commit, another connection may go on writing to the file
_GIST = """SELECT (SELECT CAST(number || id AS BLOB) FROM answers ORDER BY number DESC LIMIT 1),
    (SELECT CAST(group_concat(value) AS BLOB) FROM settings),
    (SELECT CAST(group_concat(record) AS BLOB) FROM journal)"""


class Fate(Enum):
    SAME = auto()
    MOVED = auto()  # another window has set it aside, or its log was removed: opening it anew is enough
    REPLACED = auto()  # by another file, or by none
    WRITTEN_OVER = auto()


class OpenFile:
    """The file behind a connection."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path, self._db = path, db
        self.inode, self._log = inode_of(path), inode_of(f"{path}-wal")
        self._version = self._read_version()
        self._others_until = 0.0
        self._stamp, self._gist = self._read_stamp(), self._read_gist()

    def note_write(self) -> None:
        """Of SQLite's. Most go to the log, and leave the file as it is."""
        if (stamp := self._read_stamp()) != self._stamp:
            self._stamp, self._gist = stamp, self._read_gist()

    def fate(self) -> Fate:
        if inode_of(self._path) != self.inode:
            aside = (inode_of(place / FILE_NAME) for place in damaged_histories(self._path.parent))
            return Fate.MOVED if self.inode in aside else Fate.REPLACED
        stamp, version = self._read_stamp(), self._read_version()
        if version != self._version or (stamp != self._stamp and time.monotonic() < self._others_until):
            self._version, self._others_until = version, time.monotonic() + _CHECKPOINT_SECONDS
            self.note_write()
        elif stamp != self._stamp:
            if self._read_gist() != self._gist:
                return Fate.WRITTEN_OVER
            self._stamp = stamp  # sync tools also change just the file's time
        return Fate.SAME if inode_of(f"{self._path}-wal") == self._log else Fate.MOVED

    def part_from(self, fate: Fate, close: Callable[[], None]) -> Path:
        """Leaves the incoming file clean in its place, and returns the folder in which ours is kept."""
        with reporting(f"Another program replaced the history {self._path}, and the earlier one cannot be kept"):
            if fate is Fate.WRITTEN_OVER:
                return self._after_writing_over(close)
            place = self._after_replacement()
            close()
            return place

    def _after_replacement(self) -> Path:
        """The connection still has all of the old file."""
        try:
            with ExitStack() as undo:
                undo.callback(backups.discard, place := new_place(self._path.parent))
                with closing(sqlite3.connect(place / FILE_NAME)) as copy:
                    make_private(place / FILE_NAME)
                    self._db.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                undo.pop_all()
        finally:
            if inode_of(f"{self._path}-wal") == self._log:
                for suffix in ("-wal", "-shm"):
                    Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        return place

    def _after_writing_over(self, close: Callable[[], None]) -> Path:
        """Closing folds our log into the file, so what came in is copied out first."""
        folder = self._path.parent
        incoming = backups.back_up_now(folder, "incoming", with_log=False)
        close()
        place = backups.set_aside(folder)
        incoming.rename(self._path)
        return place

    def _read_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            stat = self._path.stat()
            return stat.st_size, stat.st_mtime_ns
        return None

    def _read_gist(self) -> object:
        """Of the file without its log."""
        with suppress(sqlite3.Error, UnicodeError), closing(open_bare(self._path)) as alone:
            return hash(alone.execute(_GIST).fetchone())
        return None

    def _read_version(self) -> int:
        with reporting(f"Cannot read the history {self._path}"):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])


class Written:
    """What a window has saved, and the settings that it last saw. Writing over the file may destroy any of them."""

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.journal: dict[str, JournalRecord] = {}
        self.settings: dict[str, Any] = {}
        self._version: object = None

    def note(self, saved: Unsaved, store: Store) -> None:
        self.entries |= saved.entries
        self.journal |= {each: record for each in saved.seen_records if (record := store.journal_record(each))}
        if (version := store.version) != self._version or saved.settings:
            self._version, self.settings = version, store.settings()


def inode_of(path: Path | str) -> int | None:
    with suppress(OSError):
        return Path(path).stat().st_ino
    return None
