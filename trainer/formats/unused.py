"""Names whatever a reader left of a file. Readers only mark what they use, so none can drop a line in silence."""

import re
from itertools import groupby

from trainer.formats.plays import PLAY_WORDS, code_of
from trainer.formats.sheets.source import Row, Source

_MOST_LINES, _LONGEST_QUOTE = 30, 70
_MATTERS = re.compile(rf"[\d½]|\b(?:{PLAY_WORDS}|insurance|sit out|leave)\b", re.I)


def unused_parts(source: Source) -> list[str]:
    """A line for each row, or block of cells, that holds numbers or plays and was not used."""
    lines = []
    left = [(row, _columns_left(source, row)) for row in source.rows]
    tables = source.account.tables
    for (columns, table), run in groupby(left, key=lambda each: (_span(source, *each), tables.get(each[0].place))):
        rows = [(row, quoted) for row, cells in run if (quoted := _quote(row, cells))]
        if len(rows) > (1 if table else 2) and (columns or table):
            below = "cells" if columns else "rows"
            lines.append(f"{rows[0][0].place} to {rows[-1][0].place}{columns}: {rows[0][1]}, and the {below} below")
        else:
            lines += [f"{row.place}{columns}: {quoted}" for row, quoted in rows]
    lines += [f"{place}: the remark '{text}'" for place, text in source.account.remarks if _matters(text)]
    if len(lines) > _MOST_LINES:
        first, last = (line.split(": ")[0] for line in (lines[_MOST_LINES], lines[-1]))
        lines[_MOST_LINES:] = [f"{len(lines) - _MOST_LINES} more, from {first} to {last}"]
    return lines


def _columns_left(source: Source, row: Row) -> list[int]:
    used = source.account.used.get(row.place, set())
    left = [column for column, cell in enumerate(row.cells) if cell and column not in used]
    is_heading = not used and source.account.tables.get(row.place) == row.place
    return left if is_heading or any(_matters(row.cells[column]) for column in left) else []


def _matters(cell: str) -> bool:
    return bool(_MATTERS.search(cell) or code_of(cell))


def _span(source: Source, row: Row, columns: list[int]) -> str:
    """Empty for a whole row, and in plain text, where nobody counts cells."""
    if not columns or row.middles or not source.account.used.get(row.place):
        return ""
    return f", cell {columns[0] + 1}" if len(columns) == 1 else f", cells {columns[0] + 1} to {columns[-1] + 1}"


def _quote(row: Row, columns: list[int]) -> str:
    text = " ".join(str(row.uncalculated.get(column, row.cells[column])) for column in columns)
    return text and f"'{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + '...'}'"
