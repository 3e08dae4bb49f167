"""What calamine will hold in memory for a workbook, and what it will not tell us."""

import sys
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from trainer.formats.sheets.spreadsheet import LARGEST, FileError

Cell = tuple[int, int]  # a row and a column, from 0
MOST_SHEETS = 1000
LARGEST_AREA = 4_000_000  # cells. calamine fills each sheet's rectangle, from A1 to its last row and column
_MOST_CHARACTERS = 10 * LARGEST  # we overestimate here, and count exactly once the values are read
NOT_TEXT = 8  # characters, for a number or a date
RANGE = 100  # characters that take as much memory as a merged range
TOO_MUCH_TEXT = f"holds more than {LARGEST // 2**20} MB of text, once its repeated and merged cells are written out"


@dataclass
class SheetMarks:
    # Each cell, its repeats down and across, and its value: an error, `Uncalculated`, or a text without a type.
    cells: list[tuple[Cell, int, int, object]] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # in ods
    labels: list[tuple[Cell, int, int, str]] = field(default_factory=list)  # of numbers, each with its repeats


class Footprint:
    def __init__(self, name: str) -> None:
        self.marks: list[SheetMarks] = []  # for each sheet, hidden ones too
        self._name = name
        self._characters = self._labelled = self._earlier_area = self._height = self._width = 0

    def add_sheet(self) -> None:
        if len(self.marks) == MOST_SHEETS:
            raise FileError(f"{self._name} has more than {MOST_SHEETS:,} sheets")
        self.marks.append(SheetMarks())
        self._earlier_area += self._height * self._width
        self._height = self._width = 0

    def add_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > _MOST_CHARACTERS:
            raise FileError(f"{self._name} {TOO_MUCH_TEXT}")

    def add_label(self, cell: Cell, down: int, across: int, label: str) -> None:
        self._labelled += down * across
        if self._labelled * NOT_TEXT > LARGEST:
            raise FileError(f"{self._name} {TOO_MUCH_TEXT}")
        self.marks[-1].labels.append((cell, down, across, sys.intern(label)))

    def reach(self, row: int, column: int) -> None:
        self._height, self._width = max(self._height, row + 1), max(self._width, column + 1)
        if self._earlier_area + self._height * self._width > LARGEST_AREA:
            raise FileError(
                f"{self._name} spreads over more than {LARGEST_AREA:,} cells, as far as "
                f"{cell_name((self._height - 1, self._width - 1))}: copy just the table that you want to a new file"
            )


def size_of(element: Element) -> int:
    """The characters in its texts and attributes."""
    return sum([len(f"{each.text or ''}{each.tail or ''}{''.join(each.attrib.values())}") for each in element.iter()])


def cell_name(cell: Cell) -> str:
    """As a spreadsheet shows it, such as C7."""
    row, column = cell
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"
