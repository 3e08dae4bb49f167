"""A small table that may run down the page or across it."""

from typing import NamedTuple

from trainer.formats.sheets.source import Row, Source


class TextCell(NamedTuple):
    text: str
    row: Row
    column: int | None  # None for a part of a sentence


Line = list[TextCell]
_MOST_ROWS, _MOST_CELLS = 1000, 12_000


def is_small(source: Source) -> bool:
    """Small enough to be searched for a ramp or a system at once."""
    width = max((len(row.cells) for row in source.rows if not row.middles), default=0)
    return len(source.rows) <= _MOST_ROWS and sum(max(width, len(row.cells)) for row in source.rows) <= _MOST_CELLS


def both_ways(source: Source) -> list[list[Line]]:
    """The rows, and then the columns. Plain text is aligned at its right, as a heading may be of several words."""
    width = max((len(row.cells) for row in source.rows), default=0)
    rows = []
    for row in source.rows:
        cells = [TextCell(cell, row, column) for column, cell in enumerate(row.cells)]
        padding = [TextCell("", row, len(cells))] * (width - len(cells))
        rows.append(padding + cells if row.middles else cells + padding)
    return [rows, [list(column) for column in zip(*rows, strict=True)]]
