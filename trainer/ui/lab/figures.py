"""Named figures, in rows that fold to fit their width."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel

from trainer.lab import words
from trainer.lab.gains import PricedChange
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import Panel, label, set_role

_GAP = 12
_SPAN = "columns of figures"


class FigureRow(NamedTuple):
    title: str
    about: str
    cells: Sequence[str]
    role: str = ""  # of the first cell


def gain_row(gain: PricedChange) -> FigureRow:
    effect, role = words.effect(gain.hourly)
    figure = words.hourly(gain.hourly) if gain.hourly.mean or gain.hourly.error else ""
    return FigureRow(gain.title, gain.about, [effect, figure], role)


class FigureRows(Panel):
    """Named rows of figures under headings. Beneath each name is an explanation, and the figures that found no room."""

    def __init__(self, title: str, headings: Sequence[str], digits: Sequence[int]) -> None:
        """`digits` are the least widths of the names and of each column, so that sharpening figures move nothing."""
        super().__init__()
        self.title = label(title, "heading")
        self.rows: list[FigureRow] = []
        self.wanted = len(headings)  # the columns after these are left out
        self._labels: list[list[QLabel]] = []
        self._grid, self._digits = QGridLayout(), digits
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, 1)
        self.setAccessibleName(title)
        self.body.setContentsMargins(12, 10, 12, 10)
        self.body.addLayout(self._grid)
        self._grid.addWidget(self.title, 0, 0, Qt.AlignmentFlag.AlignBottom)
        self._headings, self._heads = headings, [explained(heading, "muted") for heading in headings]
        for column, name in enumerate(self._heads, 1):
            name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            self._grid.addWidget(name, 0, column)

    def show_rows(self, rows: Sequence[FigureRow]) -> None:
        self.rows = list(rows)
        while len(self._labels) < len(rows):
            self._add_row()
        for labels, row in zip(self._labels, rows, strict=False):
            for each, text in zip(labels, (row.title, row.about, *row.cells), strict=True):
                each.setText(text)
            set_role(labels[2], row.role)
        self._fold()
        self.setVisible(bool(rows))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._widths_needed()[1], super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold()

    def _least_width(self, column: int) -> int:
        return self._digits[column] * self.fontMetrics().horizontalAdvance("0")

    def _widths_needed(self) -> list[int]:
        """For the names alone, then with one column of figures, and so on."""
        widths = []
        for column, head in enumerate([self.title, *self._heads]):
            cells = [labels[column and column + 1] for labels in self._labels[: len(self.rows)]]
            widths.append(
                _GAP + max(self._least_width(column), *(each.minimumSizeHint().width() for each in (head, *cells)))
            )
        return [2 * _GAP + each for each in accumulate(widths)]

    def _fold(self) -> None:
        widths = self._widths_needed()[1:][: self.wanted]
        shown = max(1, sum(needed <= self.width() for needed in widths))
        for column in range(len(self._digits)):
            self._grid.setColumnMinimumWidth(column, self._least_width(column) if column <= shown else 0)
        for column, head in enumerate(self._heads):
            head.setVisible(column < shown)
        for place, (title, about, *cells) in enumerate(self._labels):
            row = self.rows[place] if place < len(self.rows) else None
            self._grid.setRowMinimumHeight(3 * place + 1, 8 if row else 0)
            title.setVisible(bool(row))
            if about.property(_SPAN) != shown:  # or the hidden columns would keep their gaps
                about.setProperty(_SPAN, shown)
                self._grid.removeWidget(about)
                self._grid.addWidget(about, 3 * place + 3, 0, 1, 1 + shown)
            about.setText(self._beneath(row, shown) if row else "")
            about.setVisible(bool(about.text()))
            for column, cell in enumerate(cells):
                cell.setVisible(bool(row) and column < shown)

    def _beneath(self, row: FigureRow, shown: int) -> str:
        folded = [
            f"{heading}: {cell}."
            for heading, cell in zip(self._headings[shown : self.wanted], row.cells[shown:], strict=False)
            if cell
        ]
        return "\n".join(filter(None, [" ".join(folded), row.about]))

    def _add_row(self) -> None:
        line = 3 * len(self._labels) + 2  # after a gap
        title, about, cells = label(""), label("", "help"), [label("") for _ in self._digits[1:]]
        self._grid.addWidget(title, line, 0)
        self._grid.addWidget(about, line + 1, 0, 1, 1 + len(cells))
        for column, cell in enumerate(cells, 1):
            cell.setWordWrap(False)
            cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._grid.addWidget(cell, line, column)
        self._labels.append([title, about, *cells])


def gain_rows(title: str) -> FigureRows:
    return FigureRows(title, ["", "An hour"], [18, 6, 14])
