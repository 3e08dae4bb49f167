"""The backups that a history has."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from trainer.history.database import BACKUPS


def backups(folder: Path) -> list[Path]:
    """The latest first."""
    with suppress(OSError):
        return sorted((folder / BACKUPS).glob("*.sqlite3"), key=made_at, reverse=True)
    return []


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)
