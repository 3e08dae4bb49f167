"""The visible sheets of an ods file."""

import re
from datetime import time, timedelta
from xml.etree.ElementTree import Element

from trainer.formats.sheets.book import Book, ErrorText
from trainer.formats.sheets.parts import Attributes, Parts, whole_number
from trainer.formats.sheets.values import iso_moment, number, time_or_duration
from trainer.formats.source import Uncalculated

CONTENT = "content.xml"
_ERROR = re.compile(r"#(?:REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_DURATION = re.compile(r"(-?)P(?:(\d{1,6})D)?T?(?:(\d{1,7})H)?(?:(\d{1,7})M)?(?:(\d{1,9}(?:\.\d{1,20})?)S)?")
_SKIPPED = ("annotation", "frame", "shapes", "dde-links", "tracked-changes")  # each may hold text or tables of its own
_MARKS = {"tab": "\t", "line-break": "\n"}


class OdsReader:
    def __init__(self, parts: Parts, book: Book) -> None:
        self._parts, self._book = parts, book
        self._style, self._hidden_styles = "", set[str]()
        self._is_spreadsheet = False
        self._row = self._column = self._down = 0

    def read(self) -> None:
        starts = {
            "style": self._start_style,
            "table-properties": self._note_if_hidden,
            "spreadsheet": self._start_spreadsheet,
            "table": self._start_sheet,
            "table-row": self._start_row,
        }
        self._parts.read(CONTENT, starts, {"table-cell": self._cell, "covered-table-cell": self._cell}, _SKIPPED)
        if not self._is_spreadsheet:
            raise ValueError("it is another kind of document")
        self._book.end_sheet()

    def _start_style(self, said: Attributes) -> None:
        self._style = said.get("name", "")

    def _note_if_hidden(self, said: Attributes) -> None:
        if said.get("display") == "false":
            self._hidden_styles.add(self._style)

    def _start_spreadsheet(self, _: Attributes) -> None:
        self._is_spreadsheet = True

    def _start_sheet(self, said: Attributes) -> bool:
        if not self._is_spreadsheet or said.get("style-name") in self._hidden_styles:
            return False
        self._book.end_sheet()
        self._book.add_sheet(said.get("name", ""))
        self._row = self._down = 0
        return True

    def _start_row(self, said: Attributes) -> None:
        self._row, self._column = self._row + self._down, 0
        self._down = _count(said.get("number-rows-repeated"))

    def _cell(self, cell: Element) -> None:
        row, column, across = self._row, self._column, _count(cell.get("number-columns-repeated"))
        self._column += across
        if (value := self._value(cell)) == "":
            return
        self._book.put((row, column), value, self._down, across)
        height, width = _count(cell.get("number-rows-spanned")), _count(cell.get("number-columns-spanned"))
        if height * width > 1:
            self._book.merge((row, column), (row + height - 1, column + width - 1))

    def _value(self, cell: Element) -> object:
        kind, paragraphs = cell.get("value-type"), cell.findall("p")
        shown = "\n".join(map(self._text, paragraphs))
        if kind == "error" or _ERROR.fullmatch(shown):
            return ErrorText(shown or "#ERROR!")
        if kind != "string":
            if saved := cell.get("value"):
                return number(saved)
            if saved := cell.get("date-value"):
                return iso_moment(saved)
            if saved := cell.get("time-value"):
                return _duration(saved)
            if saved := cell.get("boolean-value"):
                return saved.lower() == "true"
        text = cell.get("string-value") or shown
        # LibreOffice saves a result that is an empty text as an empty paragraph, with no type.
        has_result = text or kind == "string" or (paragraphs and not kind)
        return text if has_result or not cell.get("formula") else Uncalculated

    def _text(self, element: Element) -> str:
        if element.tag == "s":
            self._book.spend(spaces := _count(element.get("c")))
            return " " * spaces
        inside = "".join([self._text(child) + (child.tail or "") for child in element])
        return _MARKS.get(element.tag) or (element.text or "") + inside


def _count(text: str | None) -> int:
    return max(1, whole_number(text)) if text else 1


def _duration(text: str) -> time | timedelta | str:
    if not (found := _DURATION.fullmatch(text)):
        return text
    days, hours, minutes, seconds = (float(each or 0) for each in found.groups()[1:])
    span = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    return time_or_duration(-span if found[1] else span)
