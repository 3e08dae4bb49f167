"""The backups that a history has, and the damaged files that came before it."""

import re
import tempfile
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from trainer.base.private_files import make_private_folder
from trainer.history.data_folder import BACKUPS, DAMAGED
from trainer.history.database import FILE_NAME

_DAILY = re.compile(r"daily-(\d{4}-\d\d-\d\d)")


def backups(folder: Path) -> list[Path]:
    """The latest first. Those that a wrong clock dated in the future come last, since their age is not known."""
    with suppress(OSError):
        found = (folder / BACKUPS).glob("*.sqlite3")
        return sorted(found, key=lambda each: (not is_after(each, date.today()), made_at(each)), reverse=True)
    return []


def damaged_histories(folder: Path) -> list[Path]:
    """The folders that they were moved to, the latest first."""
    with suppress(OSError):
        return sorted((each.parent for each in (folder / DAMAGED).glob(f"*/{FILE_NAME}")), key=made_at, reverse=True)
    return []


def new_place(folder: Path, start: str = "") -> Path:
    """A folder for a history that is set aside."""
    make_private_folder(folder / DAMAGED)
    return Path(tempfile.mkdtemp(prefix=f"{start}{datetime.now():%Y%m%d-%H%M%S}-", dir=folder / DAMAGED))


def made_at(backup: Path) -> datetime:
    """The day in its name counts, since copying a folder gives every file a new time."""
    changed = datetime.fromtimestamp(backup.stat().st_mtime)
    with suppress(ValueError):
        if named := _DAILY.match(backup.name):
            return datetime.combine(date.fromisoformat(named[1]), changed.time())
    return changed


def is_after(backup: Path, day: date) -> bool:
    return made_at(backup).date() > day
