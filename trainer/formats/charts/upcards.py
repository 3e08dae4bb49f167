"""Finds the row of upcards that heads a chart."""

from dataclasses import dataclass

from trainer.formats.labels import upcards_of
from trainer.formats.plays import is_play
from trainer.formats.sheets.source import Row, Source
from trainer.formats.sheets.spreadsheet import MOST_COLUMNS
from trainer.game.cards import ACE, value_name

_STRONG = {7, 8, 9, 10, ACE}  # a surrender table lists only these
_MOST_REPEATS = 3  # any more, and the numbers are codes for plays


@dataclass
class Block:
    """Columns under one run of upcards. Blocks may stand side by side."""

    ups: dict[int, list[int]]  # by column, since one may be headed 2-6
    span: range
    kind: str | None = None


def blocks_under(source: Source, row: Row) -> list[Block]:
    """Empty if this is no row of upcards."""
    ups = {column: named for column, cell in enumerate(row.cells) if (named := upcards_of(cell))}
    words = [cell for column, cell in enumerate(row.cells) if cell and column not in ups]
    values = {value for each in ups.values() for value in each}
    repeats = len(ups) - len({row.cells[column] for column in ups})
    if (
        len(ups) < (6 if row.middles and len(words) > 4 else 2)
        or len(words) > max(len(ups), 3)
        or any(is_play(cell) and not _is_corner(cell, len(values)) for cell in words)
        or (len(values) < 6 and not values <= _STRONG and not _is_doubling_range(row, ups))
        or (repeats > _MOST_REPEATS and len(values) < 8)
    ):
        return []
    runs: list[dict[int, list[int]]] = [{}]
    for column, named in ups.items():
        # 10, J, Q and K may each have a column.
        if any(row.cells[each] == row.cells[column] for each in runs[-1]):
            if column - 1 in ups:
                raise source.error(f"the upcard {value_name(named[0])} has two columns", row, column)
            runs.append({})
        runs[-1][column] = named
    ends = [0, *(max(run) + 1 for run in runs[:-1]), MOST_COLUMNS]
    return [Block(run, range(*ends[n : n + 2])) for n, run in enumerate(runs)]


def _is_corner(cell: str, upcards: int) -> bool:
    """Split or Surrender may title a block from its corner."""
    return cell.lower() in ("split", "surrender") and upcards >= 3


def _is_doubling_range(row: Row, ups: dict[int, list[int]]) -> bool:
    return [row.cells[column] for column in ups] == list("23456")
