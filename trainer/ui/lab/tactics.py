"""Edits when a betting plan joins, drops out and leaves, and its cover rules."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import can_be_saved, exact, parse_number, quoted, signed
from trainer.counting.plan import COUNT_TITLES, COVER_TITLES, Tactics
from trainer.simulation.game import COUNTS
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark
from trainer.ui.widgets import label, reveal

_HELP = {
    "enter_at": "To back-count, watch each shoe until it reaches this count.",
    "exit_below": "Below this count, stop playing and watch the same shoe again.",
    "leave_below": "Below this count, go to a fresh shoe at another table.",
}


def _count(key: str, text: str) -> Fraction | None:
    try:
        count = parse_number(text) if text.strip() else None
        if count is not None and not (COUNTS[0] <= count <= COUNTS[-1] and can_be_saved(count)):
            raise InputError(f"no count reaches {quoted(text)}")
    except InputError as error:
        raise InputError(f"“{COUNT_TITLES[key]}” takes a count such as +2 or −1, and {error}") from None
    return count


class TacticsEditor(QWidget):
    changed = Signal(Tactics)

    def __init__(self, tactics: Tactics) -> None:
        super().__init__()
        self.tactics, self.problem = tactics, label("", "bad")
        self.counts = {key: QLineEdit() for key in COUNT_TITLES}
        self.cover = {rule: QCheckBox(title) for rule, title in COVER_TITLES.items()}
        column, grid = QVBoxLayout(self), QGridLayout()
        column.setContentsMargins(4, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(explained("Back-counting and leaving", "muted"))
        column.addLayout(grid)
        for row, (key, field) in enumerate(self.counts.items()):
            field.setAccessibleName(COUNT_TITLES[key])
            mark = HelpMark(COUNT_TITLES[key], _HELP[key])
            mark.serve(field)
            field.editingFinished.connect(self._take_counts)
            grid.addWidget(label(COUNT_TITLES[key]), row, 0)
            grid.addWidget(field, row, 1)
            grid.addWidget(mark, row, 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        self.counts["enter_at"].setPlaceholderText("The start")
        self.counts["leave_below"].setPlaceholderText("Never")
        column.addWidget(self.problem)
        column.addSpacing(6)
        column.addWidget(explained("Cover", "muted"))
        for box in self.cover.values():
            box.clicked.connect(self._take_cover)
            column.addWidget(box)
        self.setAccessibleName("Back-counting, leaving and cover")
        self.set_tactics(tactics)

    def set_tactics(self, tactics: Tactics) -> None:
        """Shows `tactics` in place of any invalid edit, without emitting `changed`."""
        self.tactics = tactics
        for key, field in self.counts.items():
            count = getattr(tactics, key)
            field.setText("" if count is None else signed(count) if count.denominator == 1 else str(exact(count)))
        self.counts["exit_below"].setPlaceholderText("Never" if tactics.enter_at is None else signed(tactics.enter_at))
        self.problem.hide()
        for rule, box in self.cover.items():
            box.setChecked(rule in tactics.cover)

    def _take_counts(self) -> None:
        try:
            counts: dict[str, Any] = {key: _count(key, field.text()) for key, field in self.counts.items()}
            if counts["enter_at"] is None and self.tactics.enter_at is not None:
                counts["exit_below"] = None
            tactics = replace(self.tactics, **counts)
        except InputError as error:
            self.problem.setText(f"✗ This is not used yet: {error}.")
            self.problem.show()
            reveal(self.problem)
            return
        self._change(tactics)

    def _take_cover(self) -> None:
        ticked = frozenset(rule for rule, box in self.cover.items() if box.isChecked())
        self._change(replace(self.tactics, cover=ticked))

    def _change(self, tactics: Tactics) -> None:
        before = self.tactics
        self.set_tactics(tactics)
        if tactics != before:
            self.changed.emit(tactics)
