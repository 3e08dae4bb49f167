"""Opens a user's file, whether it is text or a workbook."""

import datetime
import re
from itertools import product
from pathlib import Path

from trainer.base.text import NotTextError, decode, read_small_file
from trainer.formats.plays import code_of
from trainer.formats.sheets.filled import Sheet
from trainer.formats.sheets.source import (
    LARGEST,
    MOST_COLUMNS,
    MOST_ROWS,
    FileError,
    Source,
    Uncalculated,
    from_text,
    make_row,
)
from trainer.formats.sheets.workbooks.footprint import cell_name
from trainer.formats.sheets.workbooks.reading import read_sheets

SUFFIXES = ("csv", "tsv", "txt", "md", "xlsx", "ods")
_AMOUNT = re.compile(r"\W{0,3}[\d½][\d½.,/]{0,40}\W{0,2}(?:units?|u|x)?", re.I)  # a bet, a tag or an index


def open_file(path: Path | str) -> Source:
    contents = read_contents(path)
    return from_text(contents, str(path)) if isinstance(contents, str) else _from_sheets(str(path), contents)


def read_contents(path: Path | str, most_rows: int = MOST_ROWS) -> str | dict[str, Sheet]:
    """The file's text just as it is, or its visible sheets by their titles, with up to `most_rows` among them."""
    name = str(path)
    if name.lower().endswith((".countroom", ".jsonl")):
        raise FileError(f"{name} is an exported history. To add it to yours, choose Import in Settings › Data")
    data = read_small_file(path, LARGEST)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{name} is an old or password-protected Excel file: save it as plain xlsx or as CSV")
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(name, data, most_rows)
    try:
        return decode(name, data)
    except NotTextError:
        raise FileError(f"{name} is neither text nor an xlsx or ods spreadsheet: save it as CSV in UTF-8") from None


def _from_sheets(name: str, sheets: dict[str, Sheet]) -> Source:
    rows = []
    for title, sheet in sheets.items():
        prefix = f"sheet {title}, " * (len(sheets) > 1)
        for cell, error in sheet.errors.items():
            place = f"{name}, {prefix}row {cell[0] + 1}, cell {cell[1] + 1}"
            cause = f"{cell_name(cell)} shows the error {error[:20]}, so mend its formula or type a value"
            raise FileError(f"{place}: {cause}")
        if prefix:
            rows.append(make_row(name, f"sheet {title}", [title]))  # it may say what the sheet holds
        rows += [make_row(name, f"{prefix}row {number + 1}", cells) for number, cells in _cells(sheet).items()]
    return Source(name, tuple(row for row in rows if row.text))


def _cells(sheet: Sheet) -> dict[int, list[str | Uncalculated]]:
    rows = {number: list(map(_text, row)) for number, row in sheet.rows.items()}
    first_filled = {at: number for number, row in reversed(rows.items()) for at, cell in enumerate(row) if cell}
    for down, across in sheet.merged:
        top, left = down[0], across.start
        if not isinstance(text := _text(sheet.rows[top][left]), str):
            continue
        columns = [at for at in across if at < MOST_COLUMNS]
        # A merged play or number holds for each of its cells. A title, which has no hand before it, does not.
        if not (code_of(text) and any(each != "" for each in sheet.rows[top][:left])):
            columns = [at for at in columns if at == left or first_filled.get(at, top) < top]
            if not _AMOUNT.fullmatch(text):
                continue
        for number, column in product(down, columns):
            rows[number] += [""] * (column + 1 - len(rows[number]))
            rows[number][column] = text
    return rows


def _text(value: object) -> str | Uncalculated:
    if isinstance(value, str | Uncalculated):
        return value
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
