"""The plays of a chart as they stand in the file, before their labels and codes are understood."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.formats.sheets.source import Row


class PlayCell(NamedTuple):
    up: int
    text: str
    row: Row
    column: int | None  # None: the row has a gap here


@dataclass
class PlayRow:
    label: str  # empty if the file names no hand
    row: Row
    column: int | None  # of the label
    kind: str | None  # as a title or a column says
    table: int  # the rows of one table share it
    cells: list[PlayCell]
    assumes_upcards: bool = False  # no row of upcards stands above it


def places(rows: list[PlayRow]) -> str:
    return " to ".join(dict.fromkeys((rows[0].row.place, rows[-1].row.place)))
