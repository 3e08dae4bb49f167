"""The strip above the felt: the run's name, how far it has come, and the buttons that are not answers."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QWidget

from trainer.ui.widgets import KeyButton, label

_STEPS = 1000


class RunHead(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label("", "heading")
        self.status = label("", "muted")
        self.progress = QProgressBar()
        self.title.setWordWrap(False)
        self.status.setWordWrap(False)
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
