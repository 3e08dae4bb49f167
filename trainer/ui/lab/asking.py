"""What the tabs that deal games of their own are built from."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel

from trainer.lab import answer_words
from trainer.lab.gains import Gain
from trainer.lab.pricing import Price, sharpening_answers
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.parts import LabTab
from trainer.ui.widgets import Panel, label, set_role

WORKING = "The figures are on their way."


class AskingTab(LabTab):
    needs_results = False
    _subject: object = None

    def ask(self, subject: object, question: Callable[[Price], Iterable[Any]]) -> None:
        """The answer to another subject stays in its place, greyed out, until this one has begun to come."""
        options, rounds = self.lab.options, self.lab.rounds
        subject = subject, options.rounds_per_hour, rounds
        if subject != self._subject:
            self._subject = subject
            self.findings.setEnabled(False)
        self.work.follow(subject, partial(sharpening_answers, question, options, rounds), self._take)

    def show_answer(self, parts: list[Any]) -> None:
        raise NotImplementedError

    def _take(self, parts: list[Any]) -> None:
        self.findings.setEnabled(True)
        self.show_findings(True)
        self.show_answer(parts)


class Row(NamedTuple):
    title: str
    about: str
    cells: Sequence[str]
    role: str = ""  # of the first cell


def gain_row(gain: Gain) -> Row:
    effect, role = answer_words.effect(gain.hourly)
    figure = answer_words.hourly(gain.hourly) if gain.hourly.mean or gain.hourly.error else ""
    return Row(gain.title, gain.about, [effect, figure], role)


class FigureRows(Panel):
    """Named rows of figures under headings. Each name has a line of explanation beneath it."""

    def __init__(self, title: str, headings: Sequence[str], digits: Sequence[int]) -> None:
        """`digits` are the least widths of the names and of each column, so that sharpening figures move nothing."""
        super().__init__()
        self.title = label(title, "heading")
        self.rows: list[Row] = []
        self._labels: list[list[QLabel]] = []
        self._grid, self._digits = QGridLayout(), digits
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, 1)
        self.setAccessibleName(title)
        self.body.setContentsMargins(12, 10, 12, 10)
        self.body.addLayout(self._grid)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(self.title, 0, 0, Qt.AlignmentFlag.AlignBottom)
        for column, heading in enumerate(headings, 1):
            name = explained(heading, "muted")
            name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            self._grid.addWidget(name, 0, column)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.rows = list(rows)
        for column, digits in enumerate(self._digits):
            self._grid.setColumnMinimumWidth(column, digits * self.fontMetrics().horizontalAdvance("0"))
        while len(self._labels) < len(rows):
            self._add_row()
        for place, labels in enumerate(self._labels):
            used = place < len(rows)
            self._grid.setRowMinimumHeight(3 * place + 1, 8 if used else 0)
            for each in labels:
                each.setVisible(used)
        for labels, row in zip(self._labels, rows, strict=False):
            for each, text in zip(labels, (row.title, row.about, *row.cells), strict=True):
                each.setText(text)
            labels[1].setVisible(bool(row.about))
            set_role(labels[2], row.role)
        self.setVisible(bool(rows))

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
