"""Measures the visible sheets of an ods file, and notes errors, merged cells, labels and formulas with no result."""

import re
from xml.etree.ElementTree import Element

from trainer.formats.sheets.spreadsheet import ErrorText, Uncalculated
from trainer.formats.sheets.workbooks.footprint import RANGE, Footprint, size_of
from trainer.formats.sheets.workbooks.number_formats import label_in_text
from trainer.formats.sheets.workbooks.parts import Attributes, Parts, Starts, whole_number

CONTENT = "content.xml"
_ERROR = re.compile(r"#(?:REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_VALUES = {f"office:{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")}


class OdsSurvey:
    """calamine would unpack hidden sheets, and the empty cells that end each row, so those are cut out."""

    def __init__(self, parts: Parts, footprint: Footprint) -> None:
        self._parts, self._footprint = parts, footprint
        self._style, self._hidden_styles = "", set[str]()
        self._row = self._column = self._down = 0

    def run(self) -> None:
        starts: Starts = {
            "style": self._start_style,
            "table-properties": self._note_if_hidden,
            "table": self._start_sheet,
            "table-row": self._start_row,
        }
        wholes = {"table-cell": self._cell, "covered-table-cell": self._cell}
        self._parts.add("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        self._parts.add("META-INF/manifest.xml", "<manifest/>")
        self._parts.add(CONTENT, content := self._parts.walk(CONTENT, starts, wholes))
        if b"<office:spreadsheet" not in content:
            raise ValueError("it is another kind of document, or its XML has unusual prefixes")

    def _start_style(self, said: Attributes) -> None:
        self._style = said.get("style:name", "")

    def _note_if_hidden(self, said: Attributes) -> None:
        if said.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def _start_sheet(self, said: Attributes) -> bool:
        if "table:name" not in said:  # it is no sheet, but a copy of linked data
            return False
        self._footprint.add_sheet()
        self._row = self._down = 0
        return said.get("table:style-name") not in self._hidden_styles

    def _start_row(self, said: Attributes) -> None:
        self._row, self._column = self._row + self._down, 0
        self._down = _count(said.get("table:number-rows-repeated"))

    def _cell(self, cell: Element) -> bool:
        row, column, down = self._row, self._column, self._down
        self._column += (across := _count(cell.get("table:number-columns-repeated")))
        kind, paragraphs = cell.get("office:value-type"), cell.findall("p")
        shown = "\n".join("".join(each.itertext()) for each in paragraphs)
        has_value = kind == "string" or not _VALUES.isdisjoint(cell.attrib)
        if not (self._footprint.marks and (has_value or shown or cell.get("table:formula"))):
            return False
        spaces = sum(_count(each.get("text:c")) for each in cell.iter("s"))
        self._footprint.add_text(down * across * (size_of(cell) + spaces))
        self._footprint.reach(row + down - 1, column + across - 1)
        marks = self._footprint.marks[-1]
        if cell.get("calcext:value-type") == "error" or _ERROR.fullmatch(shown):
            marks.cells.append(((row, column), down, across, ErrorText(shown or "#ERROR!")))
        # LibreOffice saves a result that is an empty text as an empty paragraph, with no type.
        elif not has_value and (shown or kind or not paragraphs):
            marks.cells.append(((row, column), down, across, shown or Uncalculated))
        elif kind in ("currency", "float"):
            code = cell.get("office:currency")  # which tells one dollar from another, as the sign does not
            if label := label_in_text(f"{code} 0" if code else shown):
                self._footprint.add_label((row, column), down, across, label)
        height, width = _count(cell.get("table:number-rows-spanned")), _count(cell.get("table:number-columns-spanned"))
        if height * width > 1:
            self._footprint.add_text(RANGE)
            marks.merged.append(((row, column), (row + height - 1, column + width - 1)))
        return True


def _count(text: str | None) -> int:
    return max(1, whole_number(text)) if text else 1
