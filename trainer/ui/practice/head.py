"""The strip above the felt: the run's name, how far it has come, and the buttons that are not answers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QSizePolicy, QWidget

from trainer.ui.widgets import KeyButton, label

_STEPS = 1000


class ElidedLabel(QLabel):
    """It ends in an ellipsis where large text leaves it too little room."""

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class RunHead(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label("", "heading")
        self.status = ElidedLabel()
        self.status.setProperty("role", "muted")
        self.progress = QProgressBar()
        self.title.setWordWrap(False)
        # Neither takes its width from its content, so that nothing shifts as the run goes on.
        for each in (self.status, self.progress):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress.setAccessibleName("Progress through the run")
        self.progress.setRange(0, _STEPS)
        self.progress.setTextVisible(False)
        self._buttons = QHBoxLayout()
        self._buttons.setSpacing(4)
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 4, 12, 4)
        row.setSpacing(14)
        row.addWidget(self.title)
        row.addWidget(self.progress, 2)
        row.addWidget(self.status, 3)
        row.addLayout(self._buttons)

    def add_button(self, cap: str, text: str) -> KeyButton:
        """Each goes to the left of the last."""
        button = KeyButton(cap, text)
        self._buttons.insertWidget(0, button)
        return button

    def show_progress(self, status: str, share: float | None) -> None:
        self.status.setText(status)
        self.progress.setVisible(share is not None)
        self.progress.setValue(round(_STEPS * (share or 0)))
