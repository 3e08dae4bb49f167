"""Daily copies of the history, and the way back from a damaged one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import Any

from trainer.base.atomic_write import DRAFT_SUFFIX
from trainer.base.errors import InputError
from trainer.history import journal_transfer
from trainer.history.database import (
    BACKUPS,
    FILE_NAME,
    DamagedError,
    NotOursError,
    StorageError,
    copy_checked,
    reporting,
)
from trainer.history.journal_records import JournalRecord
from trainer.history.merging import SET_ASIDE
from trainer.history.record_reader import RecordReader
from trainer.history.records import Entry, entry_record
from trainer.history.store import Store
from trainer.history.transfer import Imported, take_in

KEPT = 5
DAMAGED = "damaged"
ABANDONED_AFTER = timedelta(hours=1)  # another window may still be writing a younger draft


def backups(folder: Path) -> list[Path]:
    """The latest first."""
    with suppress(OSError):
        return sorted((folder / BACKUPS).glob("*.sqlite3"), key=made_at, reverse=True)
    return []


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)


def back_up(folder: Path, day: date) -> None:
    """Once a day. Raises DamagedError, and keeps every older backup, if the history is not sound."""
    target = folder / BACKUPS / f"daily-{day}.sqlite3"
    with reporting(f"Cannot make a backup in {target.parent}"):
        if target.exists():
            return
        with Store(folder) as store:
            if store.setting(SET_ASIDE) or not store.query(
                "SELECT 1 FROM answers UNION ALL SELECT 1 FROM journal LIMIT 1"
            ):
                return
        target.parent.mkdir(exist_ok=True)
        copy_checked(folder / FILE_NAME, target)
        daily = sorted(target.parent.glob("daily-*.sqlite3"), reverse=True)
        # A history only grows, so a larger old backup holds answers that the newer ones lack.
        largest = max(daily, key=lambda each: each.stat().st_size)
        for each in set(daily[KEPT:]) - {largest, target}:
            each.unlink(missing_ok=True)
        _remove_abandoned_drafts(target.parent)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f"*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):
            if datetime.now() - made_at(draft) > ABANDONED_AFTER:
                draft.unlink()


def set_aside(folder: Path) -> Path:
    with reporting(f"The history in {folder} is damaged, and cannot be set aside"):
        (folder / DAMAGED).mkdir(exist_ok=True)
        place = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-", dir=folder / DAMAGED))
        # The log goes first: left behind, it would be taken for the new history's.
        for name in (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME):
            with suppress(FileNotFoundError):
                (folder / name).rename(place / name)
        return place


def restore(folder: Path, backup: Path) -> Imported:
    """Adds what the history lacks, deleted journal entries too, and takes nothing away."""
    with Store(folder) as store, _copy_of(backup) as source, store.writing():
        new = take_in(store, (entry for entry, _ in source.entries()), source.settings())
        return replace(new, journal_entries=journal_transfer.merge(store, source.journal_records(), undelete=True))


def recover(folder: Path, damaged: Path) -> Imported:
    """From the latest backup that reads, and from whatever still reads in the damaged history."""
    salvaged: Iterator[Entry] = iter(())
    settings: dict[str, Any] = {}
    journal: list[JournalRecord] = []
    with Store(folder) as store, ExitStack() as copies:
        with suppress(StorageError):
            wreck = copies.enter_context(_copy_of(damaged / FILE_NAME))
            salvaged = filter(_is_whole, wreck.readable_entries())
            journal = list(wreck.readable_journal_records())
            settings = wreck.settings()
        entries: Iterator[Entry] = iter(())
        for backup in backups(folder):
            with suppress(DamagedError, NotOursError):
                source = copies.enter_context(_copy_of(backup))
                if source.query("PRAGMA quick_check(1)")[0][0] == "ok":
                    entries, settings = (entry for entry, _ in source.entries()), source.settings() | settings
                    journal = source.journal_records() + journal
                    break
        with store.writing():
            new = take_in(store, chain(entries, salvaged), settings)
            return replace(new, journal_entries=journal_transfer.merge(store, journal))


def _is_whole(entry: Entry) -> bool:
    """One garbled row must not stop the others."""
    with suppress(InputError, TypeError, ValueError, AttributeError):
        RecordReader().entry(entry_record(entry, "-"))
        return True
    return False


@contextmanager
def _copy_of(database: Path) -> Iterator[Store]:
    """Opening a database may change it."""
    with reporting(f"Cannot read {database}"), tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(database, Path(scratch, FILE_NAME))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{database}-wal", Path(scratch, f"{FILE_NAME}-wal"))
        with Store(Path(scratch)) as store:
            yield store
