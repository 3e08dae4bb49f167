"""Sets a printout's tables on pages. Lengths are in tenths of a point, whatever the screen and the zoom."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from trainer.journal.printout import PrintedRow, PrintedTable, Printout

DOTS_PER_INCH = 720
MARGIN = 400
_FAMILIES = ["Arial", "Helvetica", "Liberation Sans", "Nimbus Sans", "Noto Sans", "DejaVu Sans"]
_TITLE, _HEADING, _SUMMARY, _BODY, _SMALLEST_UPRIGHT, _SMALLEST = 200, 120, 100, 85, 75, 30
_LEADING, _PADDING, _GAP, _NAME_WIDTH, _SUMMARY_WIDTH = 1.25, 0.25, 1.1, 10, 36  # in heights of the type
_FOOT, _BETWEEN_TABLES = 200, 210
_LINES_KEPT_WHOLE = 12  # a taller row may go on over the page
NO_FONT = "This computer has no font for some letters, so they are given by their Unicode numbers. The CSV has them."


class Typeface:
    """A font, with its measures."""

    def __init__(self, size: int, bold: bool = False) -> None:
        self.size, self.leading, self.font = size, size * _LEADING, QFont(_FAMILIES)
        self.font.setStyleHint(QFont.StyleHint.SansSerif)
        self.font.setPixelSize(size)
        self.font.setBold(bold)
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths on every device
        self.font.setFeature(QFont.Tag("liga"), 0)  # a search of the PDF would miss a joined "fi"
        self._metrics = QFontMetricsF(self.font)
        self._widths: dict[str, float] = {}

    def width(self, text: str) -> float:
        if text not in self._widths:
            self._widths[text] = self._metrics.horizontalAdvance(text)
        return self._widths[text]

    def wrapped(self, text: str, width: float) -> list[str]:
        if self.width(text) <= width + 1:
            return [text]
        units = text.encode("utf-16-le")  # which Qt counts in
        layout, lines = self._laid_out(text, width), []
        for line in map(layout.lineAt, range(layout.lineCount())):
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        return lines

    def can_draw(self, text: str) -> bool:
        """In this font or any other of the computer's. Glyph 0 is an empty box, and a nameless font has only boxes."""
        runs = self._laid_out(text, 1e6).glyphRuns()
        return all(run.rawFont().familyName() and 0 not in run.glyphIndexes() for run in runs)

    def _laid_out(self, text: str, width: float) -> QTextLayout:
        layout, option = QTextLayout(text, self.font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
        layout.endLayout()
        return layout


class PlacedText(NamedTuple):
    x: float
    baseline: float
    text: str
    face: Typeface


class PlacedRule(NamedTuple):
    y: float
    width: float
    is_strong: bool


@dataclass
class PaperPage:
    texts: list[PlacedText] = field(default_factory=list)
    rules: list[PlacedRule] = field(default_factory=list)


@dataclass(frozen=True)
class _Ruling:
    """How one table is set."""

    table: PrintedTable
    plain: Typeface
    bold: Typeface
    widths: list[float]

    @property
    def lefts(self) -> list[float]:
        return [0, *accumulate(width + _GAP * self.plain.size for width in self.widths[:-1])]

    @property
    def width(self) -> float:
        return self.lefts[-1] + self.widths[-1]


class PageSetter:
    """`upright` is the size within the margins. The paper is turned on its side if a table would be cramped upright."""

    def __init__(self, printout: Printout, upright: QSizeF, check_in: Callable[[], object] = lambda: None) -> None:
        self._check_in, self._y = check_in, 0.0
        self._faces: dict[tuple[int, bool], Typeface] = {}
        self._legible: dict[str, str] = {}
        self._lacks_letters = False
        self.is_upright = all(self._ruling(each, _SMALLEST_UPRIGHT, upright.width()) for each in printout.tables)
        self.size = upright if self.is_upright else upright.transposed()
        self.pages = [PaperPage()]
        self._paragraph(printout.title, self._face(_TITLE, bold=True))
        self._paragraph(printout.subtitle, self._face(_BODY))
        self._set(self._fitted(printout.summary, _SUMMARY, _SUMMARY * _SUMMARY_WIDTH))
        if self._lacks_letters:
            self._paragraph(NO_FONT, self._face(_BODY))
        for table in printout.tables:
            self._set(self._fitted(table, _BODY, self.size.width()))
        self._number_pages(printout.title)

    def _face(self, size: int, bold: bool = False) -> Typeface:
        if (size, bold) not in self._faces:
            self._faces[size, bold] = Typeface(size, bold)
        return self._faces[size, bold]

    def _words(self, text: str) -> str:
        """A user's text on one line, with no letter that would print as an empty box."""
        if text not in self._legible:
            line, face = " ".join(text.split()), self._face(_BODY)
            line = "".join(each for each in line if unicodedata.category(each) not in ("Cc", "Cs"))
            if not (line.isascii() or face.can_draw(line)):
                line = "".join(each if face.can_draw(each) else f"[U+{ord(each):04X}]" for each in line)
                self._lacks_letters = True
            self._legible[text] = line
        return self._legible[text]

    def _fitted(self, table: PrintedTable, size: int, width: float) -> _Ruling:
        """In the largest type in which no figure is cut."""
        for smaller in range(size, _SMALLEST, -5):
            if ruling := self._ruling(table, smaller, width):
                return ruling
        raise AssertionError("The journal's largest amounts fit in the smallest type")

    def _ruling(self, table: PrintedTable, size: int, width: float) -> _Ruling | None:
        plain, bold, columns = self._face(size), self._face(size, bold=True), table.columns
        wanted = []
        for column in columns:
            self._check_in()
            cells = {(row.cells.get(column.heading, ""), row.is_total) for row in table.rows} | {(column.heading, True)}
            shown = ((self._words(text) if column.wraps else text, is_bold) for text, is_bold in cells)
            wanted.append(max((bold if is_bold else plain).width(text) for text, is_bold in shown))
        widths = [
            min(each, _NAME_WIDTH * size) if column.wraps else each
            for column, each in zip(columns, wanted, strict=True)
        ]
        spare = width - sum(widths) - _GAP * size * (len(columns) - 1)
        if spare < 0:
            return None
        # Names share what is spare, until they need not wrap. All the columns share the rest.
        names = sorted((place for place, each in enumerate(columns) if each.wraps), key=wanted.__getitem__)
        for done, place in enumerate(names):
            more = min(wanted[place] - widths[place], spare / (len(names) - done))
            widths[place], spare = widths[place] + more, spare - more
        return _Ruling(table, plain, bold, [each + spare / len(widths) for each in widths])

    def _set(self, ruling: _Ruling) -> None:
        rows = [(row, self._lines(row, ruling)) for row in ruling.table.rows]
        heights = [self._height(row, lines, ruling) for row, lines in rows]
        self._y += _BETWEEN_TABLES
        head = (_LEADING + _PADDING) * _HEADING + (_LEADING + 2 * _PADDING) * ruling.plain.size
        is_short = sum(heights) < self.size.height() / 2
        if not self._has_room(head + sum(heights if is_short else heights[:3])):
            self._turn_page()
        self._head(ruling, ruling.table.title)
        for place, (row, lines) in enumerate(rows):
            with_total = heights[-1] if place == len(rows) - 2 else 0  # which never stands alone on a page
            if not self._has_room(heights[place] + with_total):
                self._continue(ruling)
            self._row(row, lines, ruling)
            if place < len(rows) - 1:
                self._rule(ruling, is_strong=rows[place + 1][0].is_total)
        if ruling.table.note:
            self._y += ruling.plain.size / 2
            self._paragraph(ruling.table.note, self._face(_BODY))

    def _lines(self, row: PrintedRow, ruling: _Ruling) -> list[list[str]]:
        """For each column."""
        cells = (row.cells.get(column.heading, "") for column in ruling.table.columns)
        return [
            ruling.plain.wrapped(self._words(text), width) if column.wraps else [text]
            for column, text, width in zip(ruling.table.columns, cells, ruling.widths, strict=True)
        ]

    def _height(self, row: PrintedRow, lines: Sequence[Sequence[str]], ruling: _Ruling) -> float:
        count = min(max(map(len, lines)), _LINES_KEPT_WHOLE) + bool(row.remark)
        return count * ruling.plain.leading + 2 * _PADDING * ruling.plain.size

    def _head(self, ruling: _Ruling, title: str) -> None:
        self._paragraph(title, self._face(_HEADING, bold=True))
        self._y += _PADDING * _HEADING
        self._row(PrintedRow({}, is_total=True), [[column.heading] for column in ruling.table.columns], ruling)
        self._rule(ruling, is_strong=True)

    def _continue(self, ruling: _Ruling) -> None:
        self._turn_page()
        self._head(ruling, f"{ruling.table.title}, continued")

    def _row(self, row: PrintedRow, lines: Sequence[Sequence[str]], ruling: _Ruling) -> None:
        face, lefts = ruling.bold if row.is_total else ruling.plain, ruling.lefts
        self._y += _PADDING * face.size
        for number in range(max(map(len, lines))):
            if not self._has_room(face.leading * (1 + bool(row.remark))):
                self._continue(ruling)
            for column, cell, left, width in zip(ruling.table.columns, lines, lefts, ruling.widths, strict=True):
                if number < len(cell) and (text := cell[number]):
                    self._place(left + width - face.width(text) if column.is_figure else left, text, face)
            self._y += face.leading
        if row.remark:
            self._place(lefts[1], row.remark, self._face(round(face.size * 0.88)))
            self._y += face.leading
        self._y += _PADDING * face.size

    def _paragraph(self, text: str, face: Typeface) -> None:
        for line in face.wrapped(text, self.size.width()):
            self._place(0, line, face)
            self._y += face.leading

    def _number_pages(self, title: str) -> None:
        face, baseline = self._face(_SMALLEST_UPRIGHT), self.size.height()
        for number, page in enumerate(self.pages, 1):
            count = f"Page {number:,} of {len(self.pages):,}"
            page.texts.append(PlacedText(0, baseline, title, face))
            page.texts.append(PlacedText(self.size.width() - face.width(count), baseline, count, face))

    def _place(self, x: float, text: str, face: Typeface) -> None:
        self.pages[-1].texts.append(PlacedText(x, self._y + 0.98 * face.size, text, face))

    def _rule(self, ruling: _Ruling, is_strong: bool) -> None:
        self.pages[-1].rules.append(PlacedRule(self._y, ruling.width, is_strong))

    def _has_room(self, height: float) -> bool:
        return self._y + height <= self.size.height() - _FOOT

    def _turn_page(self) -> None:
        self._check_in()
        self.pages.append(PaperPage())
        self._y = 0
