"""Reads a user's file whole, if it is a file and not too large."""

import os
import stat
import sys
from pathlib import Path

from trainer.base.errors import InputError
from trainer.base.history_files import refuse_history


def read_small_file(path: Path | str, largest: int) -> bytes:
    """`largest` is in bytes. A pipe is read too, as a shell may pass one for a file."""
    try:
        refuse_history(path)
        mode = Path(path).stat().st_mode
        is_readable = stat.S_ISREG(mode) or stat.S_ISFIFO(mode)
        data = _first_bytes(path, largest + 1) if is_readable else b""
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if not is_readable:
        raise InputError(f"{path} is {'a folder' if stat.S_ISDIR(mode) else 'a device'}, not a file")
    if stat.S_ISFIFO(mode) and not data:
        raise InputError(f"{path} is a pipe with nothing in it, not a file")
    if len(data) > largest:
        size = f"{largest // 2**20} MB" if largest >= 2**20 else f"{largest // 2**10} KB"
        raise InputError(f"{path} is larger than {size}")
    return data


def _first_bytes(path: Path | str, most: int) -> bytes:
    with open(path, "rb", opener=_open_without_waiting) as file:
        return file.read(most)


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a pipe that nobody writes to would otherwise never return."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor
