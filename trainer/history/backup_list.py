"""The backups that a history has, and the damaged files that came before it."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from trainer.history.database import BACKUPS, DAMAGED, FILE_NAME


def backups(folder: Path) -> list[Path]:
    """The latest first."""
    with suppress(OSError):
        return sorted((folder / BACKUPS).glob("*.sqlite3"), key=made_at, reverse=True)
    return []


def damaged_histories(folder: Path) -> list[Path]:
    """The folders that they were moved to, the latest first."""
    with suppress(OSError):
        return sorted((each.parent for each in (folder / DAMAGED).glob(f"*/{FILE_NAME}")), key=made_at, reverse=True)
    return []


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)
