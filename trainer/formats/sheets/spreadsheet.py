"""A file or pasted text as lines of cells, each just as it was written, and the limits that it must keep."""

from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from trainer.base.errors import InputError
from trainer.base.text import plain_text

LARGEST = 5 * 2**20  # bytes of a file, and characters in its cells
MOST_ROWS, MOST_COLUMNS, LONGEST_ROW = 5000, 200, 20_000


class FileError(InputError):
    pass


class TooManyRowsError(FileError):
    def __init__(self, name: str, most: int) -> None:
        super().__init__(f"{name} has more than {most:,} rows")


class ErrorText(str):
    """What a workbook's cell shows where its formula has failed, such as #REF!."""


class LabelledNumber(float):
    """A workbook's number whose format sets a sign or a word beside it. It equals the plain number, so a cache of
    anything that depends on the label must go by the label."""

    __slots__ = ("label",)
    label: str  # how the format shows a number, with 0 for the figure: such as €0


@dataclass(frozen=True)
class Uncalculated:
    """A workbook's formula that was saved without its result."""

    cell: str  # such as C7

    def __str__(self) -> str:
        return "(a formula with no saved result)"

    @property
    def cause(self) -> str:
        remedy = "so recalculate the file in a spreadsheet and save it, or type a value"
        return f"cell {self.cell} holds a formula saved without its result, {remedy}"


class SheetLine(NamedTuple):
    number: int  # from 1
    cells: tuple[object, ...]  # text, or a workbook's numbers, dates, times, durations and `Uncalculated`
    sheet: str = ""  # its title, where a workbook has several
    typed: str = ""  # the whole line, unless it comes from a workbook
    middles: tuple[float, ...] = ()  # in plain text: where on the line each cell is

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, row {self.number}" if self.sheet else f"row {self.number}"

    @property
    def text(self) -> str:
        return ", ".join(filter(None, map(cell_text, self.cells)))


@dataclass(frozen=True)
class Spreadsheet:
    name: str
    sheets: dict[str, list[SheetLine]]  # by title, with only the lines that hold a letter or a digit
    separator: str = ""  # of text

    def error(self, line: SheetLine, cause: object) -> FileError:
        return FileError(f"{self.name}, {line.place}: {cause}")


def is_number(cell: object) -> TypeGuard[float]:
    """TRUE and FALSE are not."""
    return type(cell) in (int, float, LabelledNumber)


def cell_text(cell: object) -> str:
    return plain_text(f"{cell:.15g}" if isinstance(cell, float) else str(cell))
