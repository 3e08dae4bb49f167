"""A user's file as bytes and as text."""

import codecs
import os
import stat
import sys
from pathlib import Path
from typing import TextIO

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


FIRST_BLOCK = 2**16  # bytes
_BEYOND_ASCII = bytes(range(128, 256))


class NotTextError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not text that can be read: save it as UTF-8")


def decode(name: str, data: bytes) -> str:
    """The text without its byte order mark. `name` is what a refusal calls the file."""
    text, _ = _guess(name, data)
    return text.removeprefix("\ufeff")


def open_text(path: Path) -> TextIO:
    """Streams a large file, with its line ends as they are, as `csv` needs them.

    The first block decides the encoding. Later bytes that do not fit it raise `UnicodeDecodeError` when read.
    """
    refuse_history(path)
    with path.open("rb") as file:
        block = file.read(FIRST_BLOCK)
    if len(block) == FIRST_BLOCK:
        block = _without_cut_character(block)
    _, encoding = _guess(str(path), block)
    if encoding.startswith("utf-8"):
        encoding = "utf-8-sig"  # skips a byte order mark, if there is one
    return path.open(encoding=encoding, newline="")


def _without_cut_character(block: bytes) -> bytes:
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return block.decode("utf-16", errors="ignore").encode("utf-16")
    return block.rstrip(_BEYOND_ASCII)


def _guess(name: str, data: bytes) -> tuple[str, str]:
    import ftfy  # here, so that start-up does not wait for it

    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise NotTextError(name) from None
    # Binary files, UTF-32 and unmarked UTF-16 all come out with null characters.
    if "\0" in text:
        raise NotTextError(name)
    return text, encoding
