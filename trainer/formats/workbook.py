"""Opens a user's file: text as it is, and xlsx and ods through calamine."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from trainer.base.small_file import read_small_file
from trainer.base.text import NotTextError, decode
from trainer.formats.plays import code_of
from trainer.formats.sheet_marks import Cell, SheetMarks, cell_name, read_marks
from trainer.formats.source import (
    LARGEST,
    MOST_COLUMNS,
    MOST_ROWS,
    FileError,
    Source,
    from_text,
    make_row,
)

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

SUFFIXES = ("csv", "tsv", "txt", "md", "xlsx", "ods")
_AMOUNT = re.compile(r"\W{0,3}[\d½][\d½.,/]*\W{0,2}(?:units?|u|x)?", re.I)  # a bet, a tag or an index
_XLSX_CELL = re.compile(rb"<(?:\w+:)?(?:c|row)\s[^<>]*?\br=[\"']([A-Za-z]*)(\d{1,12})[\"'][^<>]*(?<!/)>")
_ODS_PART = re.compile(rb"<table:(table-row|table-cell|covered-table-cell|table)(?=[\s/>])([^<>]*)>")


class SheetValues(NamedTuple):
    rows: Sequence[Sequence[object]]  # text, numbers, dates, times and durations
    merged: Sequence[tuple[Cell, Cell]]  # the first and last cell of each range
    marks: SheetMarks


def open_file(path: Path | str) -> Source:
    contents = read_contents(path)
    return from_text(contents, str(path)) if isinstance(contents, str) else _from_sheets(str(path), contents)


def read_contents(path: Path | str) -> str | dict[str, SheetValues]:
    """The file's text just as it is, or its visible sheets by their titles."""
    name = str(path)
    if name.lower().endswith((".countroom", ".jsonl")):
        raise FileError(f"{name} is an exported history. To add it to yours, choose Import in Settings › Data")
    data = read_small_file(path, LARGEST)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{name} is an old or password-protected Excel file: save it as plain xlsx or as CSV")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(name, data)
    try:
        return decode(name, data)
    except NotTextError:
        raise FileError(f"{name} is neither text nor an xlsx or ods spreadsheet: save it as CSV in UTF-8") from None


def _workbook(name: str, data: bytes) -> dict[str, SheetValues]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    _check_size(name, data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            marks = read_marks(archive)
            is_ods = "content.xml" in archive.namelist()  # calamine refuses to look for its merged cells
        sheets = {title: book.get_sheet_by_name(title, load_merged_cells=not is_ods) for title in visible}
        return {title: _values(sheet, marks.get(title, SheetMarks()), is_ods) for title, sheet in sheets.items()}
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise FileError(f"{name} is not a readable xlsx or ods spreadsheet: {error}") from None


def _values(sheet: "CalamineSheet", marks: SheetMarks, is_ods: bool) -> SheetValues:
    rows: list[list[object]] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
    for cell, error in marks.errors.items():
        _put(rows, cell, error)
    return SheetValues(rows, (marks.merged if is_ods else sheet.merged_cell_ranges)[:MOST_ROWS], marks)


def _put(rows: list[list[object]], cell: Cell, text: str) -> None:
    row, column = cell
    if row < MOST_ROWS and column < MOST_COLUMNS:
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text


def _from_sheets(name: str, sheets: dict[str, SheetValues]) -> Source:
    rows = []
    several = len(sheets) > 1
    for title, sheet in sheets.items():
        for cell, error in sheet.marks.errors.items():
            place = f"{name}, {f'sheet {title}, ' * several}row {cell[0] + 1}, cell {cell[1] + 1}"
            raise FileError(f"{place}: {cell_name(cell)} shows the error {error}, so mend its formula or type a value")
        if several:
            rows.append(make_row(name, f"sheet {title}", [title]))  # it may say what the sheet holds
        for number, row in enumerate(_cells(sheet), 1):
            place = f"sheet {title}, row {number}" if several else f"row {number}"
            rows.append(make_row(name, place, row))
    rows = [row for row in rows if row.text]
    if len(rows) > MOST_ROWS:
        raise FileError(f"{name} has more than {MOST_ROWS} rows")
    return Source(name, tuple(rows))


def _cells(sheet: SheetValues) -> list[list[str]]:
    values = [list(row) for row in sheet.rows]
    for cell in sheet.marks.uncalculated:
        _put(values, cell, "a formula saved without its result")
    written = [list(map(_text, row)) for row in values]
    width = max(map(len, written), default=0)
    rows = [row + [""] * (MOST_COLUMNS - len(row)) for row in written]
    first_filled = [next((n for n, row in enumerate(rows) if any(row[at : at + 1])), MOST_ROWS) for at in range(width)]
    left_to_fill = MOST_ROWS * MOST_COLUMNS  # ranges that overlap could ask for far more
    for (top, left), (bottom, right) in sheet.merged:
        if top >= len(written) or left >= len(written[top]) or left_to_fill < 0:
            continue
        text, down, across = (
            written[top][left],
            range(top, min(bottom + 1, len(rows))),
            range(left, min(right + 1, MOST_COLUMNS)),
        )
        left_to_fill -= len(down) * len(across)
        # A merged play or number holds for each of its cells. A title, which has no hand before it, does not.
        if code_of(text) and any(written[top][:left]):
            cells = product(down, across)
        elif _AMOUNT.fullmatch(text):
            headed = [at for at in across if at == left or (at < width and first_filled[at] < top)]
            cells = product([n for n in down if any(written[n])], headed)
        else:
            continue
        for row, column in cells:
            rows[row][column] = text
    return rows


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _check_size(name: str, data: bytes) -> None:
    """calamine fills a whole rectangle in memory, so one far cell in a tiny file would exhaust it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST:
                raise FileError(f"{name} is larger than {LARGEST // 2**20} MB once unpacked")
            parts = [archive.read(part) for part in archive.infolist()]
    except FileError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError) as error:
        raise FileError(f"{name} is not a readable xlsx or ods spreadsheet: {error}") from None
    if any(_xlsx_reaches_too_far(part) or _ods_reaches_too_far(part) for part in parts):
        raise FileError(f"{name} has cells beyond row {MOST_ROWS} or column {MOST_COLUMNS}")


def _xlsx_reaches_too_far(xml: bytes) -> bool:
    return any(len(letters) > 2 or int(row) > MOST_ROWS for letters, row in _XLSX_CELL.findall(xml))


def _ods_reaches_too_far(xml: bytes) -> bool:
    row = column = 0
    for tag, attributes in _ODS_PART.findall(xml):
        repeated = re.search(rb"repeated=[\"'](\d{1,12})", attributes)
        times = int(repeated[1]) if repeated else 1
        if tag.endswith(b"cell"):
            column += times
            if b"value" in attributes and (row > MOST_ROWS or column > MOST_COLUMNS):
                return True
        else:
            row, column = row + times if tag == b"table-row" else 0, 0
    return False
