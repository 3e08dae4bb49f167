"""Writes a file so that it is either whole or as it was before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident

DRAFT_SUFFIX = ".partial"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. It takes the name of `path` if the block ends well, and is removed otherwise."""
    draft = path.with_name(f".countroom-{os.getpid()}-{get_ident()}{DRAFT_SUFFIX}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
