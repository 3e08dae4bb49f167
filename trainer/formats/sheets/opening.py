"""Opens a user's file, whether it is text or a workbook. Charts, ramps, systems and journals all come through here."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

from trainer.base.text import NotTextError, decode, read_small_file
from trainer.formats.sheets.spreadsheet import LARGEST, MOST_ROWS, FileError, SheetLine, Spreadsheet
from trainer.formats.sheets.text import HOLDS_ANYTHING, Headings, cut_text
from trainer.formats.sheets.workbooks.filled import Merged, Sheet
from trainer.formats.sheets.workbooks.reading import read_sheets

SUFFIXES = ("csv", "tsv", "txt", "md", "xlsx", "ods")
# Of a sheet's merged cells, those for which the value holds. That depends on what the sheet is read for.
Spreading = Callable[[Sheet], Iterable[Merged]]


def read_contents(path: Path | str, most_rows: int = MOST_ROWS) -> str | dict[str, Sheet]:
    """The file's text just as it is, or its visible sheets by their titles, with up to `most_rows` among them."""
    return contents_of(str(path), read_bytes(path), most_rows)


def read_bytes(path: Path | str) -> bytes:
    if str(path).lower().endswith((".countroom", ".jsonl")):
        raise FileError(f"{path} is an exported history. To add it to yours, choose Import in Settings › Data")
    return read_small_file(path, LARGEST)


def contents_of(name: str, data: bytes, most_rows: int, code_page: str = "") -> str | dict[str, Sheet]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{name} is an old or password-protected Excel file: save it as plain xlsx or as CSV")
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(name, data, most_rows)
    try:
        return decode(name, data, code_page)
    except NotTextError:
        raise FileError(f"{name} is neither text nor an xlsx or ods spreadsheet: save it as CSV in UTF-8") from None


def spreadsheet_of(
    name: str, contents: str | dict[str, Sheet], most_rows: int, spreading: Spreading, headings: Headings | None = None
) -> Spreadsheet:
    if isinstance(contents, str):
        return cut_text(name, contents, most_rows, headings)
    shown = {title: title if len(contents) > 1 else "" for title in contents}
    return Spreadsheet(name, {title: list(_lines(sheet, shown[title], spreading)) for title, sheet in contents.items()})


def _lines(sheet: Sheet, title: str, spreading: Spreading) -> Iterator[SheetLine]:
    rows = {number: list(row) for number, row in sheet.rows.items()}
    for value, down, across in spreading(sheet):
        for number, column in product(down, across):
            rows[number] += [""] * (column + 1 - len(rows[number]))
            rows[number][column] = value
    for number, row in rows.items():
        if any(HOLDS_ANYTHING.search(str(cell)) for cell in row):
            yield SheetLine(number + 1, tuple(row), title)
