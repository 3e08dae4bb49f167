"""The visible sheets of an xlsx file."""

import posixpath
import re
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import lru_cache
from xml.etree.ElementTree import Element

from trainer.formats.sheets.book import Book, Cell, ErrorText, Sheet, cell_name
from trainer.formats.sheets.parts import Attributes, Parts, Starts, whole_number
from trainer.formats.sheets.values import iso_moment, number, time_or_duration
from trainer.formats.source import Uncalculated

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9][0-9]{0,8})")
_ESCAPED = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\[\]]*\]|general')
_LONGEST_FORMAT, _LONGEST_PATH = 255, 100
_SKIPPED = ("rPh", "extLst")  # a guide to pronunciation, and other programs' additions


class _Shown(Enum):
    NUMBER = auto()
    MOMENT = auto()
    DURATION = auto()


_BUILT_IN = {str(each): _Shown.MOMENT for each in (*range(14, 23), 45, 47)} | {"46": _Shown.DURATION}


class XlsxReader:
    def __init__(self, parts: Parts, book: Book) -> None:
        self._parts, self._book = parts, book
        self._strings: list[str] = []
        self._styles: list[_Shown] = []
        self._is_from_1904 = self._awaits_calculation = False
        self._zeros: list[tuple[Sheet, Cell]] = []  # of formulas
        self._sheet, self._row, self._column = Sheet(), -1, -1

    def read(self) -> None:
        workbook = self._links("").get("officeDocument", "xl/workbook.xml")
        sheets, links = self._visible_sheets(workbook), self._links(workbook)
        if (strings := links.get("sharedStrings", "xl/sharedStrings.xml")) in self._parts:
            self._parts.read(strings, {}, {"si": lambda item: self._strings.append(_text(item))}, _SKIPPED)
        if (styles := links.get("styles", "xl/styles.xml")) in self._parts:
            self._read_styles(styles)
        for title, link in sheets:
            self._sheet, self._row = self._book.add_sheet(title), -1
            path = links.get(link, link)
            self._parts.read(path, {"row": self._start_row, "mergeCell": self._merge}, {"c": self._cell}, _SKIPPED)
            self._book.end_sheet()
        # Some programs that cannot calculate save 0 for every formula, and ask whoever opens the file to do it.
        for sheet, (row, column) in self._zeros if self._awaits_calculation else ():
            sheet.rows[row][column] = Uncalculated(cell_name((row, column)))

    def _links(self, part: str) -> dict[str, str]:
        """The paths of the parts that this one refers to, by their ids and by their kinds."""
        folder, name = posixpath.split(part)
        paths: dict[str, str] = {}

        def link(said: Attributes) -> None:
            # Some programs name the folder again.
            path = posixpath.join(folder, said.get("Target", "").removeprefix(f"{folder}/"))
            paths[said.get("Id", "")] = paths[said.get("Type", "").rpartition("/")[2]] = posixpath.normpath(
                path
            ).lstrip("/")

        if len(part) < _LONGEST_PATH and (links := posixpath.join(folder, "_rels", f"{name}.rels")) in self._parts:
            self._parts.read(links, {"Relationship": link})
        return paths

    def _visible_sheets(self, workbook: str) -> list[tuple[str, str]]:
        """Each one's title, and the id of its link."""
        sheets: list[tuple[str, str]] = []
        about: Attributes = {}

        def add(said: Attributes) -> None:
            if said.get("state", "visible") == "visible":
                sheets.append((said.get("name", ""), said.get("id", "")))

        if workbook.endswith(".xml") and workbook in self._parts:
            starts: Starts = {"sheet": add, "workbookPr": about.update, "calcPr": about.update}
            self._parts.read(workbook, starts, skipped=_SKIPPED)
        if not sheets:
            raise ValueError("it is in another format, or has no visible sheet")
        self._is_from_1904 = about.get("date1904") in ("1", "true")
        self._awaits_calculation = about.get("fullCalcOnLoad") in ("1", "true")
        return sheets

    def _read_styles(self, path: str) -> None:
        formats = dict(_BUILT_IN)
        used: list[str] = []

        def define(said: Attributes) -> None:
            formats[said.get("numFmtId", "")] = _shown_by(said.get("formatCode", "")[:_LONGEST_FORMAT])

        starts: Starts = {"numFmt": define, "xf": lambda said: used.append(said.get("numFmtId", ""))}
        self._parts.read(path, starts, skipped=("cellStyleXfs", "dxfs", *_SKIPPED))
        self._styles = [formats.get(each, _Shown.NUMBER) for each in used]

    def _start_row(self, said: Attributes) -> None:
        self._row, self._column = whole_number(said["r"]) - 1 if "r" in said else self._row + 1, -1

    def _merge(self, said: Attributes) -> None:
        first, _, last = said.get("ref", "").partition(":")
        self._book.merge(_place(first), _place(last or first))

    def _cell(self, cell: Element) -> None:
        reference = cell.get("r")
        place = _place(reference) if reference else (self._row, self._column + 1)
        self._column = place[1]
        if not len(cell):
            return
        value = self._value(cell)
        if cell.find("f") is not None:
            if value is None:
                value = Uncalculated
            elif cell.findtext("v") == "0" and not isinstance(value, str):
                self._zeros.append((self._sheet, place))
            else:
                self._awaits_calculation = False
        if isinstance(value, str) and "_x" in value:
            value = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
        self._book.put(place, "" if value is None else value)

    def _value(self, cell: Element) -> object:
        """None if it has none saved, which an empty text is not."""
        kind, saved = cell.get("t"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _text(inline)
        if kind == "e":
            return ErrorText(saved or "#ERROR!")
        if kind in ("str", "inlineStr"):
            return saved
        if not saved or saved.isspace():
            return None
        if kind == "s":
            if (place := whole_number(saved)) >= len(self._strings):
                raise ValueError("the text of one of its cells is missing")
            return self._strings[place]
        if kind == "b":
            return saved not in ("0", "false")
        if kind == "d":
            return iso_moment(saved)
        value, style = number(saved), whole_number(cell.get("s") or "0")
        shown = self._styles[style] if style < len(self._styles) else _Shown.NUMBER
        return value if shown is _Shown.NUMBER or isinstance(value, str) else self._in_time(value, shown)

    def _in_time(self, days: float, shown: _Shown) -> date | time | timedelta | float:
        try:
            span = timedelta(milliseconds=round(days * 86_400_000))
            if shown is _Shown.DURATION:
                return span
            if days < 1:
                return time_or_duration(span)
            # Excel counts a 29 February 1900, which there never was.
            zero = datetime(1904, 1, 1) if self._is_from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
            return (zero + span).date() if days.is_integer() else zero + span
        except OverflowError:
            return days


def _shown_by(code: str) -> _Shown:
    """What a number format, such as `d mmm yy` or `[h]:mm`, makes of a number."""
    letters = _LITERAL.sub("", code.lower()).partition(";")[0]
    if _ELAPSED.search(letters):
        return _Shown.DURATION
    return _Shown.MOMENT if re.search("[dmyhs]", letters) else _Shown.NUMBER


def _place(reference: str) -> Cell:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(f"{reference[:20]!r} is not the name of a cell")
    return int(found[2]) - 1, _column(found[1])


@lru_cache(1024)
def _column(letters: str) -> int:
    return sum((ord(each) - 64) * 26**n for n, each in enumerate(letters.upper()[::-1])) - 1


def _text(item: Element) -> str:
    return "".join(each.text or "" for each in item.iter("t"))
