"""What calamine leaves out of a workbook: error cells, formulas without a result, and the merged cells of an ods."""

import re
import zipfile
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring

from trainer.formats.source import MOST_COLUMNS, MOST_ROWS

Cell = tuple[int, int]  # a row and a column, from 0
_ERROR = re.compile(r"#(?:REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")


@dataclass
class SheetMarks:
    errors: dict[Cell, str] = field(default_factory=dict)  # such as #REF!
    uncalculated: list[Cell] = field(default_factory=list)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)


def read_marks(archive: zipfile.ZipFile) -> dict[str, SheetMarks]:
    """By the title of each sheet."""
    names = archive.namelist()
    if "content.xml" in names:
        tables = fromstring(archive.read("content.xml")).findall(".//{*}spreadsheet/{*}table")
        return {_attribute(table, "name"): _ods_marks(table) for table in tables}
    if "xl/workbook.xml" not in names:
        return {}
    links = {link.get("Id"): link.get("Target", "") for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    marks = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet"):
        part = "xl/" + links.get(_attribute(sheet, "id"), "").lstrip("/").removeprefix("xl/")
        if part in names:
            marks[sheet.get("name", "")] = _xlsx_marks(fromstring(archive.read(part)))
    return marks


def cell_name(cell: Cell) -> str:
    """As a spreadsheet shows it, such as C7."""
    row, column = cell
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _xlsx_marks(sheet: Element) -> SheetMarks:
    marks, row = SheetMarks(), -1
    for line in sheet.findall(".//{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line.findall("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789").upper()
            column = (
                sum((ord(each) - 64) * 26**n for n, each in enumerate(letters[::-1])) - 1 if letters else column + 1
            )
            value = cell.findtext("{*}v")
            if cell.get("t") == "e":
                marks.errors[row, column] = value or "#ERROR!"
            elif not value and cell.find("{*}f") is not None and cell.get("t") not in ("str", "inlineStr"):
                marks.uncalculated.append((row, column))
    return marks


def _ods_marks(table: Element) -> SheetMarks:
    marks, row = SheetMarks(), 0
    for line in table.findall(".//{*}table-row"):
        column = 0
        for cell in line:
            text = "".join(each for paragraph in cell.findall("{*}p") for each in paragraph.itertext())
            down, across = (int(_attribute(cell, f"number-{way}-spanned") or 1) for way in ("rows", "columns"))
            if row < MOST_ROWS and column < MOST_COLUMNS:
                if "error" in cell.attrib.values() or _ERROR.fullmatch(text):
                    marks.errors[row, column] = text or "#ERROR!"
                elif _attribute(cell, "formula") and not _attribute(cell, "value-type") and not len(cell):
                    marks.uncalculated.append((row, column))
                if down * across > 1:
                    marks.merged.append(((row, column), (row + down - 1, column + across - 1)))
            column += int(_attribute(cell, "number-columns-repeated") or 1)
        row += int(_attribute(line, "number-rows-repeated") or 1)
    return marks
