"""What a command prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any


@dataclass(frozen=True)
class Output:
    data: dict[str, Any]  # with --json
    text: str


def table(rows: Sequence[Sequence[object]]) -> str:
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts)


def facts(data: dict[str, object]) -> Output:
    """A report of a few named values."""
    words = {None: "-", True: "yes", False: "no"}
    rows = [
        (key.replace("_", " "), words[value] if value is None or isinstance(value, bool) else value)
        for key, value in data.items()
    ]
    return Output(data, table(rows))
