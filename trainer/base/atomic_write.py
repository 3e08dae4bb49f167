"""Writes a file so that it is either whole or as it was before."""

import atexit
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident

from trainer.base.history_files import refuse_history

DRAFT_SUFFIX = ".partial"
ABANDONED_AFTER = 3600  # seconds; another window may still be writing a younger draft
_drafts: set[Path] = set()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. It takes the name of `path` if the block ends well, and is removed otherwise."""
    refuse_history(path)
    draft = path.with_name(f".countroom-{os.getpid()}-{get_ident()}{DRAFT_SUFFIX}")
    _drafts.add(draft)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.discard(draft)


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
