"""A file or pasted text as lines of cells, each just as it was written."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from trainer.formats.sheets.filled import Sheet
from trainer.formats.sheets.opening import read_contents
from trainer.formats.sheets.source import LARGEST, MOST_COLUMNS, FileError, TooManyRowsError
from trainer.journal.files.headings import meanings

MOST_LINES = 20_000
LINES_TO_LOOK_AT = 200  # for the headings, which tell the separator
# Full-width characters become ordinary ones, and invisible ones go.
_PLAIN = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\x1a\u200b\u200e\u200f\ufeff"), "")


@dataclass(frozen=True)
class SheetLine:
    place: str  # such as "row 7" or "sheet March, row 7"
    cells: tuple[object, ...]  # text, or a spreadsheet's numbers, dates, times, durations and `Uncalculated`

    @property
    def text(self) -> str:
        return ", ".join(filter(None, map(cell_text, self.cells)))


@dataclass(frozen=True)
class Spreadsheet:
    name: str
    sheets: dict[str, list[SheetLine]]  # by title, without their empty lines
    separator: str = ""  # of text

    def error(self, line: SheetLine, cause: object) -> FileError:
        return FileError(f"{self.name}, {line.place}: {cause}")


def cell_text(cell: object) -> str:
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return " ".join(text.translate(_PLAIN).split())


def open_spreadsheet(path: Path) -> Spreadsheet:
    contents = read_contents(path, MOST_LINES)
    if isinstance(contents, str):
        return spreadsheet_from_text(contents, str(path))
    prefixes = {title: f"sheet {title}, " if len(contents) > 1 else "" for title in contents}
    return Spreadsheet(str(path), {title: _sheet_lines(prefixes[title], sheet) for title, sheet in contents.items()})


def spreadsheet_from_text(text: str, name: str) -> Spreadsheet:
    if len(text) > LARGEST:
        raise FileError(f"{name} is larger than {LARGEST // 2**20} MB")
    lines = io.StringIO(text, newline="").readlines()
    separator = max("\t;,|", key=lambda each: _most_headings(lines, each))
    found = list(islice(_text_lines(name, lines, separator), MOST_LINES + 1))
    if len(found) > MOST_LINES:
        raise TooManyRowsError(name, MOST_LINES)
    return Spreadsheet(name, {"": found}, separator)


def _most_headings(lines: list[str], separator: str) -> int:
    first = islice(filter(str.strip, lines), LINES_TO_LOOK_AT)
    return max((len(meanings(line.split(separator, MOST_COLUMNS))) for line in first), default=0)


def _text_lines(name: str, lines: list[str], separator: str) -> Iterator[SheetLine]:
    rows, start, number = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0, 1
    try:
        for cells in rows:
            if rows.line_num > start + 1:  # strictly, or a quote left open would swallow the rows after it
                list(csv.reader(lines[start : rows.line_num], delimiter=separator, skipinitialspace=True, strict=True))
            if any(map(str.strip, cells[MOST_COLUMNS:])):
                raise FileError(f"{name}, row {number} has more than {MOST_COLUMNS} cells")
            if any(map(str.isalnum, "".join(cells))) and not lines[start].lower().lstrip('"').startswith("sep="):
                yield SheetLine(f"row {number}", tuple(cells[:MOST_COLUMNS]))
            start, number = rows.line_num, number + 1
    except csv.Error:
        raise FileError(f"{name}, row {number}: a quotation mark is left open, or a cell is far too long") from None


def _sheet_lines(prefix: str, sheet: Sheet) -> list[SheetLine]:
    rows = {number: list(row) for number, row in sheet.rows.items()}
    for (top, *below), across in sheet.merged:
        # A date or a casino that is merged down the page holds for each row. An amount must not count twice.
        if not isinstance(value := sheet.rows[top][left := across.start], int | float):
            for number in below:
                rows[number] += [""] * (left + 1 - len(rows[number]))
                rows[number][left] = value
    lines = (SheetLine(f"{prefix}row {number + 1}", tuple(row)) for number, row in rows.items())
    return [line for line in lines if any(map(cell_text, line.cells))]
