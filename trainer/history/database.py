"""Opening the history file safely: locks, versions, backups and transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.base.history_files import FILE_NAME as FILE_NAME
from trainer.base.history_files import protect
from trainer.base.json_data import to_json
from trainer.base.private_files import make_private_folder
from trainer.history.data_folder import BACKUPS, has_backups, keep_private
from trainer.history.migrations import MIGRATIONS, Migration, migrate, schema_fault
from trainer.history.settings.keys import MISSING, SET_ASIDE

BUSY_SECONDS = 10.0
SMALLEST_DATABASE = 512
_CREATION_SECONDS = 0.5
# Reads the log without the `-shm` file, as https://www.sqlite.org/wal.html#noshm describes. It takes no locks.
_UNSHARED = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
_AS_IT_IS = "mode=ro&immutable=1"  # without its log. Without the mode, SQLite would create a missing file
_WRITE_VERSION_AT, _HIGHEST_WRITE_VERSION = 18, b"\x02"


class StorageError(InputError):
    """The history cannot be opened, read or written."""


class DamagedError(StorageError):
    pass


class NotOursError(StorageError):
    """From a newer release, or from another program."""


@contextmanager
def reporting(what: str) -> Iterator[None]:
    """Turn a fault of the disk, the database or the data into one line that starts with `what`."""
    try:
        yield
    except StorageError:
        raise
    except (sqlite3.Error, OSError, ValueError, TypeError, OverflowError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(what, error) from error
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise StorageError(f"{what}: {cause}") from error


def _damaged(what: str, cause: object) -> DamagedError:
    return DamagedError(f"{what}: it is damaged ({cause}). Open Countroom's window to restore a backup")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    # IMMEDIATE waits for another writer; a deferred transaction would fail on meeting one.
    try:
        db.execute("BEGIN IMMEDIATE")
        with db:
            yield
    except (sqlite3.OperationalError, StorageError) as error:
        if getattr(error.__cause__ or error, "sqlite_errorname", "") == "SQLITE_READONLY":
            _check_write_version(db.execute("PRAGMA database_list").fetchone()[2])
        raise


def _check_write_version(name: str) -> None:
    """SQLite calls a file read-only if this byte of its header is too high, and has no way to show the byte.

    Reading it cancels our locks, so it is done only when SQLite refuses to write a file that could be written.
    """
    if os.access(name, os.W_OK):
        with Path(name).open("rb") as file:
            if file.read(_WRITE_VERSION_AT + 1)[_WRITE_VERSION_AT:] > _HIGHEST_WRITE_VERSION:
                raise _damaged(f"Cannot save to the history {name}", "its header forbids writing")


def open_database(
    path: Path, migrations: Sequence[Migration] = MIGRATIONS, wait: float = BUSY_SECONDS
) -> sqlite3.Connection:
    with reporting(f"Cannot open the history {path}"):
        make_private_folder(path.parent)
        protect(path.parent)
        # SQLite would take a file of one byte for an empty database, and write over it.
        if path.is_file() and 0 < path.stat().st_size < SMALLEST_DATABASE:
            raise _damaged(f"Cannot open the history {path}", "file is not a database")
        if _was_emptied(path):
            raise _damaged(f"Cannot open the history {path}", "the file is empty")
        if _has_log(path) and not path.exists():  # SQLite would delete the log, with the latest answers in it
            raise _damaged(f"Cannot open the history {path}", "only its log is there")
        if Path(f"{path}-wal").exists():
            # A look first: closing a writable connection would fold the log into a file that we then refuse.
            with suppress(sqlite3.OperationalError), closing(_connect(path, "mode=ro")) as look:
                _version(look, path, len(migrations))
        db = sqlite3.connect(path, timeout=wait, isolation_level=None)
        try:
            version = _version(db, path, len(migrations))
            keep_private(path.parent)
            db.execute("PRAGMA fullfsync = ON")  # for checkpoints too; see `write_through` for why
            _use_wal(db, wait)
            db.execute("PRAGMA synchronous = FULL")
            while version < len(migrations):
                version = _migrate_once(db, path, migrations)
            db.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            db.close()
            raise
        return db


def _was_emptied(path: Path) -> bool:
    """A new history is empty too, but only for the moment in which another window creates it."""

    def is_empty() -> bool:
        return path.is_file() and not path.stat().st_size

    if not (is_empty() and has_backups(path.parent)):
        return False
    time.sleep(_CREATION_SECONDS)
    return is_empty()


def _has_log(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return Path(f"{path}-wal").stat().st_size > 0
    return False


def open_read_only(path: Path) -> sqlite3.Connection:
    """For a folder that is full, locked or read-only."""
    with reporting(f"Cannot open the history {path}"):
        protect(path.parent)
        try:
            return _readable(path, "mode=ro")
        except sqlite3.OperationalError:  # SQLite cannot make the files that readers share
            # `immutable` would pass over the log, which holds the latest answers.
            return _readable(path, _UNSHARED if _has_log(path) else _AS_IT_IS)


def open_backup(path: Path) -> sqlite3.Connection:
    with reporting(f"Cannot read {path}"):
        return _readable(path, _AS_IT_IS)


def open_bare(path: Path) -> sqlite3.Connection:
    """The file without its log, unchecked."""
    return _connect(path, _AS_IT_IS)


def open_in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """Empty, or a copy of `source` brought up to date."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    if source:
        source.backup(db)
    migrate(db, MIGRATIONS[db.execute("PRAGMA user_version").fetchone()[0] :])
    db.execute("PRAGMA query_only = ON")
    return db


def copy_checked(path: Path, target: Path, with_log: bool = True) -> None:
    """The copy gets its name only once it is whole and sound."""
    make_private_folder(target.parent)
    with (
        replacing(target) as draft,
        closing(_connect(path, "mode=ro", BUSY_SECONDS) if with_log else open_bare(path)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise _damaged(f"Cannot copy the history {path}", verdict.splitlines()[-1])


def _connect(path: Path, how: str, wait: float = 0.1) -> sqlite3.Connection:
    return sqlite3.connect(f"{file_uri(path.absolute())}?{how}", timeout=wait, isolation_level=None, uri=True)


def file_uri(path: PurePath) -> str:
    r"""With its slashes escaped too. `as_uri` makes a host of what follows \\ or \\?\, and SQLite refuses a host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def _readable(path: Path, how: str) -> sqlite3.Connection:
    db = _connect(path, how)
    try:
        if how == _UNSHARED:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        if _version(db, path, len(MIGRATIONS)) == len(MIGRATIONS):
            return db
    except BaseException:
        db.close()
        raise
    with closing(db):
        return open_in_memory(db)


def _version(db: sqlite3.Connection, path: Path, newest: int) -> int:
    what = f"Cannot open the history {path}"
    try:
        db.execute("SAVEPOINT look")  # or another process could migrate between the two readings
        try:
            version, tables, ours = db.execute(
                "SELECT (SELECT user_version FROM pragma_user_version), count(*),"
                " total(name IN ('answers', 'setups')) = 2 FROM sqlite_master"
            ).fetchone()
            fault = schema_fault(db, version)
        finally:
            if db.in_transaction:
                db.execute("RELEASE look")
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
        raise _damaged(what, "the description of its tables is malformed") from error
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_ERROR":  # the query is sound, so the header is not
            raise _damaged(what, error) from error
        raise
    if fault:
        raise _damaged(what, fault)
    if version > newest:
        raise NotOursError(
            f"The history {path} is from a newer Countroom (schema {version}; this one reads up to"
            f" {newest}) and was left untouched: update Countroom"
        )
    if not (version > 0 and ours) and (version or tables):
        raise NotOursError(f"{path} is not a Countroom history and was left untouched")
    return int(version)


def _use_wal(db: sqlite3.Connection, wait: float) -> None:
    # The switch ignores the busy timeout, so two first starts at once need a retry.
    deadline = time.monotonic() + wait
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
        reached = version + 1 if version else len(migrations)  # a new history has nothing to back up between steps
        migrate(db, migrations[version:reached])
        if not version and has_backups(path.parent):
            db.execute("INSERT INTO settings (key, value) VALUES (?, ?)", [SET_ASIDE, to_json(MISSING)])
        db.execute(f"PRAGMA user_version = {reached}")
    return reached


def _back_up(path: Path, version: int) -> None:
    backup = path.parent / BACKUPS / f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}-v{version}{path.suffix}"
    copy_checked(path, backup)
