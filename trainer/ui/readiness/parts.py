"""What the win rests on, as rows that each lead to a drill."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from trainer.readiness.result import Part, Proof
from trainer.readiness.words import ReadinessWords, share_in_words
from trainer.ui.widgets import Button, label

_MARKS = {
    Proof.LEAKING: ("✗ Leaking", "bad"),
    Proof.UNTESTED: ("○ Untested", "warn"),
    Proof.PROVEN: ("✓ Proven", "good"),
}
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def _unwrapped(text: str, role: str = "") -> QLabel:
    made = label(text, role)
    made.setWordWrap(False)
    return made


class PartRows(QWidget):
    chosen = Signal(object)  # a Part

    def __init__(self, words: ReadinessWords, parts: Sequence[Part], heading: str = "") -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance(_MARKS[Proof.UNTESTED][0]) + 8)
        if heading:
            grid.addWidget(label(heading, "muted"), 0, 0, 1, 2)
            grid.addWidget(_unwrapped("At stake", "muted"), 0, 2, Qt.AlignmentFlag.AlignRight)
        for place, part in enumerate(parts):
            row = 3 * place + 2
            mark, drill = _unwrapped(*_MARKS[part.proof]), Button("Drill it")
            drill.setAccessibleName(f"Drill it: {part.what}")
            drill.clicked.connect(partial(self._choose, part))
            grid.setRowMinimumHeight(row - 1, 8)
            grid.addWidget(mark, row, 0, 2, 1, _MIDDLE)
            grid.addWidget(label(part.what), row, 1)
            grid.addWidget(label(words.part(part), "muted"), row + 1, 1)
            if heading:  # without it, a share would be taken for a loss
                share = _unwrapped(share_in_words(part.share))
                grid.addWidget(share, row, 2, 2, 1, _MIDDLE | Qt.AlignmentFlag.AlignRight)
            grid.addWidget(drill, row, 3, 2, 1, _MIDDLE)

    def _choose(self, part: Part, _checked: bool = False) -> None:
        self.chosen.emit(part)
