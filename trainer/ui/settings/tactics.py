"""Edits when a betting plan leaves the shoe, and its cover rules."""

import math
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.counting.betting import leave_at
from trainer.counting.plan import COVER_TITLES, Tactics
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import label

_LEAVE = "Leave at or below"
_ABOUT_LEAVING = "Type a count such as −2, of the kind that your ramp goes by. With none, you play every shoe out."
_ABOUT_COVER = "Cover rules change the bet that is right: you are graded by them, and the Lab shows what they cost."


class TacticsEditor(QWidget):
    changed = Signal(Tactics)

    def __init__(self, tactics: Tactics) -> None:
        super().__init__()
        self.tactics = tactics
        self.leave_at, self.problem = QLineEdit(), label("", "bad")
        self.leave_at.setAccessibleName(_LEAVE)
        self.leave_at.setPlaceholderText("Never")
        self.leave_at.editingFinished.connect(self._take_count)
        self.cover = {rule: QCheckBox(title) for rule, title in COVER_TITLES.items()}
        column, leaving = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(leaving)
        leaving.addWidget(label(_LEAVE), 2)
        leaving.addWidget(self.leave_at, 1)
        column.addWidget(self.problem)
        column.addWidget(explained(_ABOUT_LEAVING, "help"))
        for box in self.cover.values():
            box.clicked.connect(self._take_cover)
            column.addWidget(box)
        column.addWidget(explained(_ABOUT_COVER, "help"))
        self.setAccessibleName("Leaving and cover")
        self.set_tactics(tactics)

    def set_tactics(self, tactics: Tactics) -> None:
        """Shows `tactics` in place of any invalid edit, without emitting `changed`."""
        self.tactics = tactics
        self.leave_at.setText("" if tactics.leave_below is None else str(leave_at(tactics.leave_below)))
        self.problem.hide()
        for rule, box in self.cover.items():
            box.setChecked(rule in tactics.cover)

    def _take_count(self) -> None:
        text = self.leave_at.text().strip()
        try:
            count = Fraction(math.floor(parse_number(text)) + 1) if text else None  # the plan leaves below this
        except InputError as error:
            self.problem.setText(f"✗ This is not saved yet. “{_LEAVE}” takes a count such as −2, and {error}.")
            self.problem.show()
            return
        self._change(replace(self.tactics, leave_below=count))

    def _take_cover(self) -> None:
        ticked = frozenset(rule for rule, box in self.cover.items() if box.isChecked())
        self._change(replace(self.tactics, cover=ticked))

    def _change(self, tactics: Tactics) -> None:
        before = self.tactics
        self.set_tactics(tactics)
        if tactics != before:
            self.changed.emit(tactics)
