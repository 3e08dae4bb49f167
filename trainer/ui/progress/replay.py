"""Steps through one mistake."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider, QVBoxLayout, QWidget

from trainer.history.records import Entry
from trainer.practice.replay import Frame, replay
from trainer.ui.paint.stage import Stage
from trainer.ui.widgets import button, label


class Replay(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.frames: list[Frame] = []
        self.stage, self.caption, self.place = Stage(), label(""), QSlider(Qt.Orientation.Horizontal)
        self.back, self.next, self.verdict = button("Back"), button("Next", primary=True), button("Verdict")
        self.place.setAccessibleName("Step of the replay")
        self.place.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.caption.setMinimumHeight(3 * self.fontMetrics().height())
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.stage, 1)
        column.addWidget(self.caption)
        column.addLayout(row)
        for part in (self.back, self.next, self.place, self.verdict):
            row.addWidget(part)
        self.place.valueChanged.connect(self._show)
        self.back.clicked.connect(lambda: self.step(-1))
        self.next.clicked.connect(lambda: self.step(1))
        self.verdict.clicked.connect(lambda: self.step(len(self.frames)))

    def display(self, entry: Entry) -> None:
        self.place.setValue(0)
        self.frames = replay(entry)
        self.place.setMaximum(len(self.frames) - 1)
        self._show(0)

    def step(self, by: int) -> None:
        self.place.setValue(self.place.value() + by)

    def _show(self, place: int) -> None:
        self.stage.show_picture(self.frames[place].picture)
        self.caption.setText(self.frames[place].caption)
