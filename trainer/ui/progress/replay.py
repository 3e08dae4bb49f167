"""Shows one mistake, and steps through it if it has steps."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QVBoxLayout, QWidget

from trainer.history.records import Entry
from trainer.practice.replay import Frame, replay
from trainer.ui.glossary.terms import explained
from trainer.ui.paint.stage import Stage
from trainer.ui.widgets import button

_FEW_STEPS = 4  # which need no slider


class Replay(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.frames: list[Frame] = []
        self.stage = Stage()
        self.stage.setMinimumSize(240, 120)
        self.caption = explained("")
        self.place = QSlider(Qt.Orientation.Horizontal)
        self.back = button("Previous")
        self.next = button("Next")
        self.place.setAccessibleName("Step of the replay")
        self.place.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.stage, 1)
        column.addWidget(self.caption)
        column.addLayout(row)
        row.addWidget(self.back)
        row.addWidget(self.next)
        row.addWidget(self.place, 1)
        row.addStretch()
        self.place.valueChanged.connect(self._show)
        self.back.clicked.connect(lambda: self.step(-1))
        self.next.clicked.connect(lambda: self.step(1))
        self.display(None)

    def display(self, entry: Entry | None, place: int = 0) -> None:
        """The place -1 is the verdict. Without an entry there is nothing to step through."""
        self.frames = replay(entry) if entry else []
        with QSignalBlocker(self.place):
            self.place.setMaximum(max(len(self.frames) - 1, 0))
            self.place.setValue(place if place >= 0 else self.place.maximum())
        for control in (self.back, self.next):
            control.setVisible(len(self.frames) > 1)
        self.place.setVisible(len(self.frames) > _FEW_STEPS)
        if self.frames:
            self._show(self.place.value())

    def show_verdict(self) -> None:
        self.place.setValue(self.place.maximum())

    def step(self, by: int) -> None:
        """It goes round, so the verdict is one step before the start."""
        if self.frames:
            self.place.setValue((self.place.value() + by) % len(self.frames))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.caption.setMinimumHeight(3 * self.fontMetrics().height())  # so that the cards keep still as it changes

    def _show(self, place: int) -> None:
        self.stage.show_picture(self.frames[place].picture)
        self.caption.setText(self.frames[place].caption)
