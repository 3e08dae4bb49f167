"""Measures the visible sheets of an xlsx file, and notes the labels of numbers and the formulas that have no result."""

import posixpath
import re
from html import escape
from itertools import count
from xml.etree.ElementTree import Element

from trainer.formats.sheets.spreadsheet import Uncalculated
from trainer.formats.sheets.workbooks.footprint import MOST_SHEETS, RANGE, Cell, Footprint, SheetMarks, size_of
from trainer.formats.sheets.workbooks.number_formats import label_in_format
from trainer.formats.sheets.workbooks.parts import Attributes, Parts, Starts, Wholes, whole_number

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,8})")
_LONGEST_PATH, _STYLE, _ALL_STYLES = 100, 400, 10**8  # bytes
_MOST_FORMATS = 70_000  # Excel keeps fewer styles than this
_LINK = (
    '<Relationship Id="{}" Target="{}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{}"/>'
)


class XlsxSurvey:
    """The parts are repacked under names of our own, so that calamine cannot take one for another."""

    def __init__(self, parts: Parts, footprint: Footprint) -> None:
        self._parts, self._footprint = parts, footprint
        self._lengths: list[int] = []  # of the shared strings
        self._zeros: list[tuple[SheetMarks, Cell]] = []  # of formulas
        self._labels: list[str] = []  # of each style
        self._row, self._has_results = -1, False

    def run(self) -> None:
        parts, sheets, about = self._parts, list[Attributes](), Attributes()
        workbook = self._links("").get("officeDocument", "xl/workbook.xml")
        if not (workbook.endswith(".xml") and workbook in parts):
            raise ValueError("it is in another format")
        starts: Starts = {
            "sheet": lambda said: sheets.append(said) if len(sheets) <= MOST_SHEETS else None,
            "calcPr": about.update,
        }
        parts.add("xl/workbook.xml", parts.walk(workbook, starts, {}))
        links, listed = self._links(workbook), ""
        if (path := links.get("sharedStrings", "xl/sharedStrings.xml")) in parts:
            starts = {"sst": lambda _: not self._lengths}  # calamine would number a later list from 0
            parts.add("xl/sharedStrings.xml", parts.walk(path, starts, {"si": self._shared_string}))
        if (path := links.get("styles", "xl/styles.xml")) in parts:
            self._styles(path)
        starts = {"c": _refuse_loose_cell, "mergeCell": lambda _: self._footprint.add_text(RANGE)}
        for number, sheet in enumerate(sheets):
            self._footprint.add_sheet()
            self._row, link = -1, next((sheet[key] for key in sheet if key.endswith(":id")), "")[:_LONGEST_PATH]
            listed += _LINK.format(escape(link), f"worksheets/{number}.xml", "worksheet")
            if sheet.get("state", "visible") == "visible":
                xml = parts.walk(links.get(link, link), starts, {"row": self._cells})
                parts.add(f"xl/worksheets/{number}.xml", xml)
        parts.add("xl/_rels/workbook.xml.rels", f"<Relationships>{listed}</Relationships>")
        first = _LINK.format(0, "xl/workbook.xml", "officeDocument")
        parts.add("_rels/.rels", f"<Relationships>{first}</Relationships>")
        # Some programs that cannot calculate save 0 for every formula, and ask whoever opens the file to do it.
        if about.get("fullCalcOnLoad") in ("1", "true") and not self._has_results:
            for marks, cell in self._zeros:
                marks.cells.append((cell, 1, 1, Uncalculated))

    def _links(self, part: str) -> dict[str, str]:
        """The paths of the parts that this one refers to, by their ids and by their kinds."""
        folder, name = posixpath.split(part)
        paths: dict[str, str] = {}

        def link(said: Attributes) -> None:
            target = said.get("Target", "").removeprefix(f"{folder}/")  # some programs name the folder again
            path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            paths[said.get("Id", "")] = paths[said.get("Type", "").rpartition("/")[2]] = path

        if len(part) < _LONGEST_PATH and (links := posixpath.join(folder, "_rels", f"{name}.rels")) in self._parts:
            self._parts.walk(links, {"Relationship": link}, {})
        return paths

    def _shared_string(self, item: Element) -> None:
        self._lengths.append(size_of(item))

    def _styles(self, path: str) -> None:
        """calamine gives each style a copy of its font and its number format."""
        styles, sizes, formats = list[None](), {0}, count(1)
        labels: dict[str, str] = {}  # a built-in format that the file does not spell out follows the computer's locale

        def number_format(element: Element) -> None:
            sizes.add(size_of(element))
            if next(formats) > _MOST_FORMATS:
                raise ValueError("it has far more number formats than a spreadsheet writes")
            labels[element.get("numFmtId", "")] = label_in_format(element.get("formatCode", ""))

        def style(said: Attributes) -> None:
            styles.append(None)
            self._labels.append(labels.get(said.get("numFmtId", "0"), ""))

        starts: Starts = {"xf": style, "cellXfs": lambda _: self._labels.clear()}  # the named styles come first
        wholes: Wholes = {"font": lambda each: sizes.add(size_of(each)), "numFmt": number_format}
        self._parts.add("xl/styles.xml", self._parts.walk(path, starts, wholes))
        if len(styles) * (_STYLE + max(sizes)) > _ALL_STYLES:
            raise ValueError("it has far more styles, or far longer ones, than a spreadsheet writes")

    def _cells(self, row: Element) -> None:
        self._row, column = whole_number(row.attrib["r"]) - 1 if "r" in row.attrib else self._row + 1, -1
        for cell in row.iter("c"):
            number, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (self._row, column + 1)
            if len(cell):
                self._measure(cell, (number, column))

    def _measure(self, cell: Element, place: Cell) -> None:
        kind, saved, marks = cell.get("t"), cell.findtext("v"), self._footprint.marks[-1]
        self._footprint.reach(*place)
        self._footprint.add_text(sum(map(len, cell.itertext())))
        for index in [each.text for each in cell.iter("v") if each.text] if kind == "s" else ():
            if whole_number(index) >= len(self._lengths):
                raise ValueError("the text of one of its cells is missing")
            # calamine stops at any comment among the digits, which we do not see.
            self._footprint.add_text(max([self._lengths[int(index[: end + 1])] for end in range(len(index))]))
        if saved and kind in (None, "n") and (label := self._label(cell.get("s", "0"))):
            self._footprint.add_label(place, 1, 1, label)
        if cell.find("f") is None:
            return
        if saved == "0" and kind not in ("s", "str"):
            self._zeros.append((marks, place))
        elif (saved or "").strip() or (saved is not None and kind == "str") or cell.find("is") is not None:
            self._has_results = True  # an empty text is one
        else:
            marks.cells.append((place, 1, 1, Uncalculated))

    def _label(self, style: str) -> str:
        return self._labels[number] if style.isdecimal() and (number := whole_number(style)) < len(self._labels) else ""


def _refuse_loose_cell(_: Attributes) -> None:
    raise ValueError("it has a cell outside any row")


def _place(reference: str) -> Cell:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(f"{reference[:20]!r} is not the name of a cell")
    return int(found[2]) - 1, sum([(ord(each) - 64) * 26**n for n, each in enumerate(found[1].upper()[::-1])]) - 1
