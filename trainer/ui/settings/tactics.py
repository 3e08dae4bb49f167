"""Edits when a betting plan leaves the shoe, and its cover rules."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number
from trainer.counting.plan import COVER_TITLES, Tactics
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import label

_LEAVE = "Leave below a count of"
_ABOUT_LEAVING = "Below this count you go to a fresh shoe. To leave at −2, type −1. Leave it empty to play every shoe."
_ABOUT_COVER = "Cover rules change the bet that is right: you are graded by them, and the Lab shows what they cost."


class TacticsEditor(QWidget):
    changed = Signal(Tactics)

    def __init__(self, tactics: Tactics) -> None:
        super().__init__()
        self.tactics = tactics
        self.leave_below, self.problem = QLineEdit(), label("", "bad")
        self.leave_below.setAccessibleName(_LEAVE)
        self.leave_below.setPlaceholderText("Never")
        self.leave_below.editingFinished.connect(self._take_count)
        self.cover = {rule: QCheckBox(title) for rule, title in COVER_TITLES.items()}
        column, leaving = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(leaving)
        leaving.addWidget(label(_LEAVE), 2)
        leaving.addWidget(self.leave_below, 1)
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
        self.leave_below.setText("" if tactics.leave_below is None else str(exact(tactics.leave_below)))
        self.problem.hide()
        for rule, box in self.cover.items():
            box.setChecked(rule in tactics.cover)

    def _take_count(self) -> None:
        text = self.leave_below.text().strip()
        try:
            count = parse_number(text) if text else None
        except InputError as error:
            self.problem.setText(f"✗ This is not saved yet. “{_LEAVE}” takes a count such as −1, and {error}.")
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
