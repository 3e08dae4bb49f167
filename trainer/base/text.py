"""A user's file as bytes and as text."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from trainer.base.errors import InputError
from trainer.base.history_files import refuse_history

# Full-width characters, dashes and curled apostrophes become ordinary ones, and invisible characters go.
PLAIN_CHARACTERS = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | {"’": "'"}
)


class NotTextError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not text that can be read: save it as UTF-8")


def read_small_file(path: Path | str, largest: int) -> bytes:
    """`largest` is in bytes. A pipe is read too, as a shell may pass one for a file."""
    try:
        refuse_history(path)
        about = Path(path).stat()
        is_pipe = stat.S_ISFIFO(about.st_mode)
        is_readable = is_pipe or stat.S_ISREG(about.st_mode)
        data = b""
        if is_readable and about.st_size <= largest:
            with open(path, "rb", opener=_open_without_waiting) as file:
                data = file.read(largest + 1 if is_pipe else about.st_size)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if not is_readable:
        raise InputError(f"{path} is {'a folder' if stat.S_ISDIR(about.st_mode) else 'a device'}, not a file")
    if is_pipe and not data:
        raise InputError(f"{path} is a pipe with nothing in it, not a file")
    if max(about.st_size, len(data)) > largest:
        size = f"{largest // 2**20:,} MB" if largest >= 2**20 else f"{largest // 2**10} KB"
        raise InputError(f"{path} is larger than {size}")
    return data


def _open_without_waiting(path: str, flags: int) -> int:
    """Opening a pipe that nobody writes to would otherwise never return."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def decode(name: str, data: bytes, code_page: str = "") -> str:
    """The text without its byte order mark. `name` is what a refusal calls the file."""
    import ftfy  # here, so that start-up does not wait for it

    try:
        text = data.decode(code_page) if code_page else ftfy.guess_bytes(data)[0]
    except LookupError:
        raise InputError(f"{code_page[:40]!r} is not a code page, such as cp1250 or shift-jis") from None
    except ValueError:
        raise (InputError(f"{name} is not written in {code_page}") if code_page else NotTextError(name)) from None
    # Binary files, UTF-32 and unmarked UTF-16 all come out with null characters.
    if "\0" in text:
        raise NotTextError(name)
    return text.removeprefix("\ufeff")


def has_code_page(data: bytes) -> bool:
    """Whether it is other than Unicode, so that only the user can say what its letters are."""
    import ftfy

    return not ftfy.guess_bytes(data)[1].startswith("utf")


def lines_of(text: str) -> Iterator[str]:
    """With their ends, as `csv` needs them. `splitlines` would also cut at characters that a cell may hold."""
    return (line[0] for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text))


def plain_text(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.translate(PLAIN_CHARACTERS).split())
