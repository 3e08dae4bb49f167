"""Keeps every reader and writer of users' files away from a history.

On Linux and macOS, closing any handle to a file cancels all the locks that the process holds on it. Merely reading
the history as a spreadsheet would cancel SQLite's, and another process could then delete a log that is in use.
"""

import errno
import os
from contextlib import suppress
from pathlib import Path

FILE_NAME = "history.sqlite3"
# The logs come before the database, which is the order in which they are safe to move.
FILE_NAMES = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", f"{FILE_NAME}-journal", FILE_NAME)
OTHERS = "profiles"  # the folder, beside the first history, that holds the others
_folders: set[Path] = set()


class HistoryFileError(OSError):
    """An OSError, so that it is told like any other reason why a file cannot be opened."""

    def __init__(self) -> None:
        super().__init__(errno.EINVAL, "it is the history itself. To move a history, use Export in Settings > Data")

    def __str__(self) -> str:
        return str(self.strerror)


def protect(folder: Path) -> None:
    """From here on, the history in `folder` is also known under any other name that a link gives it."""
    _folders.add(folder.absolute())


def refuse_history(path: Path | str) -> None:
    """Call this before opening or replacing a file that the user named. It opens nothing."""
    if any(Path(each).name.lower() in FILE_NAMES for each in (path, os.path.realpath(path))):
        raise HistoryFileError
    if Path(path).exists() and any(_same(path, folder / name) for folder in list(_folders) for name in FILE_NAMES):
        raise HistoryFileError


def _same(path: Path | str, other: Path) -> bool:
    with suppress(OSError):
        return other.samefile(path)
    return False
