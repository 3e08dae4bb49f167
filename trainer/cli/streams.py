"""Standard output and standard error, which may lack some characters, fill up, or be closed by their reader."""

import errno
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

# fmt: off
_IN_ASCII = {
    **dict.fromkeys("−‐‑‒–—－", "-"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("\xa0\u2007\u2009\u202f", " "), **dict.fromkeys("≤⩽", "<="), **dict.fromkeys("≥⩾", ">="),
    **dict(zip("♠♥♦♣♤♡♢♧", "shdcshdc", strict=True)),
    "±": "+/-", "×": "x", "✕": "x", "÷": "/", "⁄": "/", "≠": "!=", "≈": "~", "＋": "+", "＝": "=", "＠": "@",
    "¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3",
    "€": "EUR", "£": "GBP", "¥": "JPY", "₩": "KRW", "₱": "PHP", "₹": "INR",
    "←": "<-", "→": "->", "↑": "^", "↓": "v", "▲": "^", "▼": "v", "›": ">", "…": "...", "·": "|",
    "✓": "[ok]", "✗": "[x]", "○": "o", "●": "*", "◆": "*", "★": "*", "†": "+",
}
# fmt: on


class OutputError(Exception):
    """Not an OSError, so that nothing on the way takes it for trouble with a file of its own."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror or str(cause))
        # Windows reports a closed pipe as an invalid argument.
        self.pipe_closed = isinstance(cause, ConnectionError) or cause.errno == errno.EINVAL


def writable(text: str, encoding: str) -> str:
    """The text, with each character that the encoding lacks spelt another way. None is dropped."""
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        if len(text) > 1:
            return text.translate({ord(each): writable(each, encoding) for each in set(text)})
        unaccented = unicodedata.normalize("NFD", text)[0] if text.isalpha() else text
        return _IN_ASCII.get(text) or (unaccented if unaccented.isascii() else ascii(text)[1:-1])
    return text


class _GuardedStream:
    """Stands in front of a stream, which may be a caller's own and have little more than `write`."""

    def __init__(self, stream: TextIO, reports_failure: bool) -> None:
        self._stream, self._reports_failure = stream, reports_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def isatty(self) -> bool:
        return hasattr(self._stream, "isatty") and self._stream.isatty()

    def write(self, text: str) -> int:
        try:
            self._stream.write(writable(text, getattr(self._stream, "encoding", None) or "utf-8"))
        except OSError as error:
            self._fail(error)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        try:
            if hasattr(self._stream, "flush"):
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        if self._stream in (sys.__stdout__, sys.__stderr__):
            # Or Python would complain as it flushes on its way out.
            with suppress(OSError, ValueError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._reports_failure:
            raise OutputError(error) from error


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Within it, output that cannot be written raises `OutputError`. A message that cannot be written is let go."""
    # A program with no console has None for both.
    output: Any = None if sys.stdout is None else _GuardedStream(sys.stdout, reports_failure=True)
    messages: Any = None if sys.stderr is None else _GuardedStream(sys.stderr, reports_failure=False)
    with redirect_stdout(output), redirect_stderr(messages):
        yield
