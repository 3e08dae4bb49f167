"""Opening the history file safely: locks, versions, backups and transactions."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from trainer.game.errors import InputError
from trainer.storage.migrations import MIGRATIONS, Migration

FILE_NAME = "history.sqlite3"
BUSY_SECONDS = 10.0
SMALLEST_DATABASE = 512


class StorageError(InputError):
    """The history cannot be opened, read or written."""


@contextmanager
def reporting(what: str) -> Iterator[None]:
    """Turn a fault of the disk, the database or the data into one line that starts with `what`."""
    try:
        yield
    except StorageError:
        raise
    except (sqlite3.Error, OSError, ValueError, TypeError, OverflowError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise StorageError(f"{what}: {cause}") from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    # IMMEDIATE waits for another writer; a deferred transaction would fail on meeting one.
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def open_database(path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> sqlite3.Connection:
    with reporting(f"Cannot open the history {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would take a file of one byte for an empty database, and write over it.
        if path.is_file() and 0 < path.stat().st_size < SMALLEST_DATABASE:
            raise sqlite3.DatabaseError("file is not a database")
        db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            version = _version(db, path, len(migrations))
            _use_wal(db)
            db.execute("PRAGMA synchronous = FULL")
            while version < len(migrations):
                version = _migrate_once(db, path, migrations)
            db.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            db.close()
            raise
        return db


def _version(db: sqlite3.Connection, path: Path, newest: int) -> int:
    version, tables, ours = db.execute(
        "SELECT (SELECT user_version FROM pragma_user_version), count(*),"
        " total(name IN ('answers', 'setups')) = 2 FROM sqlite_master"
    ).fetchone()
    if version > newest:
        raise StorageError(
            f"The history {path} is from a newer Countroom (schema {version}; this one reads up to"
            f" {newest}) and was left untouched: update Countroom"
        )
    if not (version > 0 and ours) and (version or tables):
        raise StorageError(f"{path} is not a Countroom history and was left untouched")
    return int(version)


def _use_wal(db: sqlite3.Connection) -> None:
    # The switch ignores the busy timeout, so two first starts at once need a retry.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _migrate_once(db: sqlite3.Connection, path: Path, migrations: Sequence[Migration]) -> int:
    with transaction(db):
        # Read again under the lock: another process may have got here first.
        version = _version(db, path, len(migrations))
        if version == len(migrations):
            return version
        if version:
            _back_up(path, version)
        for statement in migrations[version]:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {version + 1}")
    return version + 1


def _back_up(path: Path, version: int) -> None:
    backup = path.parent / "backups" / f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}-v{version}{path.suffix}"
    backup.parent.mkdir(exist_ok=True)
    # Named only once whole, so that half a copy is never taken for a backup.
    partial = backup.with_suffix(".partial")
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(backup)
    finally:
        partial.unlink(missing_ok=True)
