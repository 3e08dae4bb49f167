"""What the win rests on, as rows that each lead to a drill."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from trainer.readiness.result import Part, Proof
from trainer.readiness.words import ReadinessWords, share_in_words
from trainer.ui.widgets import Button, label, one_line

_MARKS = {
    Proof.LEAKING: ("✗ Leaking", "bad"),
    Proof.UNTESTED: ("○ Untested", "warn"),
    Proof.PROVEN: ("✓ Proven", "good"),
}


class PartRows(QWidget):
    chosen = Signal(object)  # a Part

    def __init__(self, words: ReadinessWords, parts: Sequence[Part], heading: str = "") -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        grid.setColumnStretch(1, 1)
        if heading:
            grid.addWidget(label(heading, "muted"), 0, 0, 1, 2)
            grid.addWidget(one_line("At stake", "muted"), 0, 2, Qt.AlignmentFlag.AlignRight)
        for row, part in enumerate(parts, 1):
            drill, about = Button("Drill it"), QVBoxLayout()
            drill.setAccessibleName(f"Drill it: {part.what}")
            drill.clicked.connect(partial(self._choose, part))
            about.setSpacing(0)
            about.addWidget(label(part.what))
            about.addWidget(label(words.part(part), "muted"))
            grid.addWidget(one_line(*_MARKS[part.proof]), row, 0)
            grid.addLayout(about, row, 1)
            if heading:  # without it, a share would be taken for a loss
                grid.addWidget(one_line(share_in_words(part.share)), row, 2, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(drill, row, 3)

    def _choose(self, part: Part, _checked: bool = False) -> None:
        self.chosen.emit(part)
