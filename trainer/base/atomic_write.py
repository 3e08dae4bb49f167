"""Writes a file so that it is either whole or as it was before."""

import atexit
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident

from trainer.base.errors import InputError
from trainer.base.history_files import refuse_history

DRAFT_SUFFIX = ".partial"
ABANDONED_AFTER = 3600  # seconds; another window may still be writing a younger draft
_drafts: set[Path] = set()


@contextmanager
def replacing(path: Path, private: bool = True) -> Iterator[Path]:
    """Gives a draft to write. It takes the place of `path` if the block ends well, and is removed otherwise.

    Nobody may read the new file who could not read the old one. Only its owner may read a `private` one.
    """
    refuse_history(path)
    path = Path(os.path.realpath(path))  # a link stays a link
    draft = path.with_name(f".countroom-{os.getpid()}-{get_ident()}{DRAFT_SUFFIX}")
    mode = 0o600 if private else 0o666
    with suppress(FileNotFoundError):
        mode &= path.stat().st_mode | 0o600
    _drafts.add(draft)
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode, exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            write_through(written.fileno())
        draft.replace(path)
        _write_folder_through(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.discard(draft)


@contextmanager
def naming_write_faults(path: Path | str) -> Iterator[None]:
    """For a file that the user named."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def with_suffix(name: str, suffix: str) -> Path:
    """The file for a name from the chooser, which has asked about replacing only the name as it was typed."""
    if name.lower().endswith(suffix):
        return Path(name)
    path = Path(name + suffix)
    with naming_write_faults(path):
        if path.exists():
            raise InputError(f"{path.name} exists already. To replace it, choose it by its full name")
    return path


def write_through(handle: int) -> None:
    """To the disk itself. On a Mac, `fsync` leaves the data in the drive's cache, where a power cut loses it."""
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network and FAT drives cannot do it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _write_folder_through(folder: Path) -> None:
    """So that a new name lasts. Windows cannot open a folder like this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            write_through(handle)
        finally:
            os.close(handle)


def remove_abandoned_drafts(folder: Path, pattern: str = f".countroom-*{DRAFT_SUFFIX}") -> None:
    """Those that a crash left behind."""
    for draft in folder.glob(pattern):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


@atexit.register
def _remove_unfinished_drafts() -> None:
    """A worker's thread ends with the program, and gets no chance to tidy up."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


def write_cache(path: Path, content: bytes) -> None:
    """A failure is passed over, since it only means working it out again."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, private=False) as draft:
            draft.write_bytes(content)
