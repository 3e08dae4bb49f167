"""Edits a bet ramp, one row for each step."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number
from trainer.counting.ramp import Ramp
from trainer.ui.widgets import button, label


class StepRow(NamedTuple):
    level: QLineEdit
    units: QLineEdit
    remove: QPushButton


class RampEditor(QWidget):
    changed = Signal(Ramp)

    def __init__(self, ramp: Ramp | None = None) -> None:
        super().__init__()
        self.ramp = ramp or Ramp()
        self.rows: list[StepRow] = []
        self.note = label("The first step also covers all lower counts.", "help")
        self.heading, self.problem = label("From count", "muted"), label("", "bad")
        self.add = button("Add a step")
        self.add.clicked.connect(self._add_step)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.addWidget(self.heading, 0, 0)
        self._grid.addWidget(label("Units", "muted"), 0, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._grid)
        column.addWidget(self.note)
        column.addWidget(self.problem)
        self._show(self.ramp)  # before the button joins, so that Tab reaches the rows first
        column.addWidget(self.add, alignment=Qt.AlignmentFlag.AlignLeft)
        self.setAccessibleName("Bet ramp")

    def set_ramp(self, ramp: Ramp) -> None:
        """Shows `ramp` in place of any invalid edits, without emitting `changed`."""
        # Rows that already say so keep their order, and so the cursor keeps its step.
        if ramp != self.ramp or not self.problem.isHidden():
            self._show(ramp)

    def _show(self, ramp: Ramp) -> None:
        self.ramp = ramp
        self._fill([(str(exact(level)), str(exact(units))) for level, units in ramp.steps])
        self._complain("")

    def _texts(self) -> list[tuple[str, str]]:
        return [(row.level.text(), row.units.text()) for row in self.rows]

    def _fill(self, texts: list[tuple[str, str]]) -> None:
        while len(self.rows) < len(texts):
            self._new_row()
        while len(self.rows) > len(texts):
            for widget in self.rows.pop():
                widget.blockSignals(True)  # losing the focus would count as an edit
                self._grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        for row, (level, units) in zip(self.rows, texts, strict=True):
            row.level.setText(level)
            row.units.setText(units)
            row.remove.setEnabled(len(texts) > 1)

    def _new_row(self) -> None:
        place, row = len(self.rows), StepRow(QLineEdit(), QLineEdit(), button("Remove"))
        names = (f"Step {place + 1}: from count", f"Step {place + 1}: units", f"Remove step {place + 1}")
        for column, (widget, name) in enumerate(zip(row, names, strict=True)):
            widget.setAccessibleName(name)
            self._grid.addWidget(widget, place + 1, column)
            widget.show()  # at once, or Tab would skip it
        row.level.editingFinished.connect(self._apply)
        row.units.editingFinished.connect(self._apply)
        row.remove.clicked.connect(lambda: self._remove_step(place))
        order: list[QWidget] = [*(self.rows[-1][-1:] if self.rows else ()), *row, self.add]
        if self.add.parentWidget():
            for before, after in pairwise(order):
                self.setTabOrder(before, after)
        self.rows.append(row)

    def _add_step(self) -> None:
        level, units = self.ramp.steps[-1]
        self._fill([*self._texts(), (str(exact(level + 1)), str(exact(units or Fraction(1))))])
        self._apply()
        self.rows[-1].level.setFocus(Qt.FocusReason.TabFocusReason)

    def _remove_step(self, place: int) -> None:
        texts = self._texts()
        del texts[place]
        self.rows[min(place, len(texts) - 1)].level.setFocus()
        self._fill(texts)
        self._apply()

    def _apply(self) -> None:
        try:
            ramp = Ramp.of((parse_number(level), parse_number(units)) for level, units in self._texts())
        except InputError as error:
            self._complain(f"✗ This is not saved yet: {error}.")
            return
        self._complain("")
        if ramp != self.ramp:
            self.ramp = ramp
            self.changed.emit(ramp)

    def _complain(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))
