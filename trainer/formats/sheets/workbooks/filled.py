"""A workbook's filled cells. It may hold as much as a file of text may, however tightly that was packed."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.formats.sheets.spreadsheet import (
    LARGEST,
    MOST_COLUMNS,
    FileError,
    LabelledNumber,
    TooManyRowsError,
    Uncalculated,
    is_number,
)
from trainer.formats.sheets.workbooks.footprint import NOT_TEXT, TOO_MUCH_TEXT, Cell, cell_name


class Merged(NamedTuple):
    value: object
    rows: Sequence[int]  # only those that hold anything
    columns: Sequence[int]


@dataclass
class Sheet:
    # By their number from 0, without the empty ones. A cell is text, a number, a date, a time or a duration.
    rows: dict[int, list[object]] = field(default_factory=dict)
    merged: list[Merged] = field(default_factory=list)

    def label(self, cell: Cell, label: str) -> None:
        row, column = self.rows.get(cell[0], []), cell[1]
        if column < len(row) and is_number(value := row[column]):
            row[column] = labelled = LabelledNumber(value)
            labelled.label = label


class SheetFiller:
    """Its limits hold for all of a workbook's sheets together."""

    def __init__(self, name: str, most_rows: int) -> None:
        self._name, self._most_rows = name, most_rows
        self._rows = self._characters = 0

    def put(self, sheet: Sheet, cell: Cell, value: object) -> None:
        if isinstance(value, str) and value.isspace():
            return
        number, column = cell
        if isinstance(value, float) and not math.isfinite(value):
            value = str(value)
        if number not in sheet.rows:
            self._rows += 1
            if self._rows > self._most_rows:
                raise TooManyRowsError(self._name, self._most_rows)
        row = sheet.rows.setdefault(number, [])
        missing = max(0, column + 1 - len(row))
        self._spend(_length(value) + missing)  # as the commas of a CSV file would
        row += [""] * missing
        row[column] = Uncalculated(cell_name(cell)) if value is Uncalculated else value

    def finish(self, sheet: Sheet, merged: list[tuple[Cell, Cell]]) -> None:
        rows = sheet.rows = dict(sorted(sheet.rows.items()))
        numbers = list(rows)
        for (top, left), (bottom, right) in merged:
            if top <= bottom and left < len(rows.get(top, ())) and rows[top][left] != "":
                down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
                across = range(left, min(right + 1, left + MOST_COLUMNS))
                self._spend(len(down) * (_length(rows[top][left]) + max(left, across.stop)))
                sheet.merged.append(Merged(rows[top][left], down, across))

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > LARGEST:
            raise FileError(f"{self._name} {TOO_MUCH_TEXT}")


def _length(value: object) -> int:
    return len(value) if isinstance(value, str) else NOT_TEXT
