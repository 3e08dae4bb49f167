"""What a command prints."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

PIECES_A_WRITE = 200
TABLE_IN_MEMORY = 2**20  # characters; a longer table waits in a temporary file


@dataclass(frozen=True)
class Output:
    data: dict[str, Any]  # with --json
    text: str


def table(rows: Sequence[Sequence[object]]) -> str:
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*texts, fillvalue="")]
    return "\n".join(_line(row, widths) for row in texts)


def _line(row: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(map(str.ljust, row, widths)).rstrip()


def stream(pieces: Iterable[str]) -> int:
    """Prints, as it is made, what may be too long to hold in memory. Returns the command's exit status.

    The pieces go out in batches, so a command that fails at once has printed nothing.
    """
    pieces = iter(pieces)
    while batch := list(islice(pieces, PIECES_A_WRITE)):
        print("".join(batch), end="")
    print()
    return 0


def json_items(items: Iterable[object]) -> Iterator[str]:
    """What goes between the brackets of a JSON list."""
    for place, item in enumerate(items):
        yield f", {json.dumps(item)}" if place else json.dumps(item)


def long_table(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """The text of `table`, in pieces. No cell may hold a tab or a line break."""
    widths: list[int] = []
    with tempfile.SpooledTemporaryFile(TABLE_IN_MEMORY, "w+", encoding="utf-8") as waiting:
        for row in rows:
            widths = [max(pair) for pair in zip_longest(widths, map(len, row), fillvalue=0)]
            waiting.write("\t".join(row) + "\n")
        waiting.seek(0)
        for place, line in enumerate(waiting):
            text = _line(line.split("\t"), widths)
            yield f"\n{text}" if place else text


def facts(data: dict[str, object]) -> Output:
    """A report of a few named values."""
    words = {None: "-", True: "yes", False: "no"}
    rows = [
        (key.replace("_", " "), words[value] if value is None or isinstance(value, bool) else value)
        for key, value in data.items()
    ]
    return Output(data, table(rows))
