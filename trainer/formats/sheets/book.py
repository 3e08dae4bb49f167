"""A workbook's filled cells. It may hold as much as a file of text may, however tightly that was packed."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.formats.source import LARGEST, MOST_COLUMNS, FileError, Uncalculated

Cell = tuple[int, int]  # a row and a column, from 0
MOST_SHEETS = 1000
_LONGEST_TITLE = 100
_NOT_TEXT = 8  # characters, for a number, a date or a range


class Merged(NamedTuple):
    rows: list[int]  # only those that hold anything, of which the first has the value
    columns: range


@dataclass
class Sheet:
    # By their number from 0, without the empty ones. A cell is text, a number, a date, a time or a duration.
    rows: dict[int, list[object]] = field(default_factory=dict)
    merged: list[Merged] = field(default_factory=list)
    errors: dict[Cell, str] = field(default_factory=dict)  # such as #REF!, which the rows hold too


class ErrorText(str):
    """What a cell shows where its formula has failed."""


class Book:
    """A reader adds a sheet, puts in its cells, and ends it."""

    def __init__(self, name: str, most_rows: int) -> None:
        self.sheets: dict[str, Sheet] = {}
        self._name, self._most_rows = name, most_rows
        self._sheet = Sheet()
        self._ranges: list[tuple[Cell, Cell]] = []
        self._rows = self._characters = self._sheets = 0

    def add_sheet(self, title: str) -> Sheet:
        self._sheets += 1
        if self._sheets > MOST_SHEETS:
            raise FileError(f"{self._name} has more than {MOST_SHEETS:,} sheets")
        title = title[:_LONGEST_TITLE]
        while title in self.sheets:
            title += f" ({self._sheets})"
        self._sheet = self.sheets[title] = Sheet()
        return self._sheet

    def put(self, cell: Cell, value: object, down: int = 1, across: int = 1) -> None:
        """The value is repeated so many times down and across."""
        if value == "":
            return
        top, left = cell
        self.spend(down * across * _length(value))
        if isinstance(value, str) and value.isspace():
            return
        if isinstance(value, ErrorText):
            self._sheet.errors[cell] = value = str(value)
        for number in range(top, top + down):
            row = self._row(number, left + across)
            for column in range(left, left + across):
                row[column] = Uncalculated(cell_name((number, column))) if value is Uncalculated else value

    def merge(self, first: Cell, last: Cell) -> None:
        self.spend(_NOT_TEXT)
        self._ranges.append((first, last))

    def end_sheet(self) -> None:
        rows = self._sheet.rows = dict(sorted(self._sheet.rows.items()))
        numbers = list(rows)
        for (top, left), (bottom, right) in self._ranges:
            if top <= bottom and left < len(rows.get(top, ())) and rows[top][left] != "":
                down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
                across = range(left, min(right + 1, left + MOST_COLUMNS))
                self.spend(len(down) * (_length(rows[top][left]) + max(left, across.stop)))
                self._sheet.merged.append(Merged(down, across))
        self._ranges = []

    def spend(self, characters: int) -> None:
        """Counts them before they take any memory."""
        self._characters += characters
        if self._characters > LARGEST:
            raise FileError(
                f"{self._name} holds more than {LARGEST // 2**20} MB of text, "
                "once its repeated and merged cells are written out"
            )

    def _row(self, number: int, width: int) -> list[object]:
        if (row := self._sheet.rows.get(number)) is None:
            self._rows += 1
            if self._rows > self._most_rows:
                raise FileError(f"{self._name} has more than {self._most_rows:,} rows")
            row = self._sheet.rows[number] = []
        if (missing := width - len(row)) > 0:
            self.spend(missing)  # as the commas of a CSV file would
            row += [""] * missing
        return row


def cell_name(cell: Cell) -> str:
    """As a spreadsheet shows it, such as C7."""
    row, column = cell
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _length(value: object) -> int:
    return len(value) if isinstance(value, str) else _NOT_TEXT
