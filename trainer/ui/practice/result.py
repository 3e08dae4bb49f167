"""The screen on which every run ends."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.practice.run import Run
from trainer.ui.context import Context
from trainer.ui.practice.report import save_report
from trainer.ui.widgets import KeyButton, label


class ResultScreen(QWidget):
    again = Signal()
    left = Signal()
    went_on = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._goes_on = False
        self.headline = label("", "title")
        self._main = KeyButton("Space", "Again")
        self._main.clicked.connect(lambda: self.press("space"))
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(self._main)
        rows = QVBoxLayout(self)
        rows.addWidget(self.headline, 1)
        rows.addLayout(buttons)

    def show_run(self, run: Run, onward: str = "") -> None:
        self._run = run
        self._goes_on = bool(onward) and run.passed is not False
        self.headline.setText(run.score.so_far())
        self._main.setText(onward if self._goes_on else "Again")

    def press(self, key: str) -> bool:
        """Whether the key meant anything here."""
        run = self._run
        if key == "space" and self._goes_on:
            self.went_on.emit()
        elif key == "space":
            self.again.emit()
        elif key == "escape":
            self.left.emit()
        elif key == "P" and run and run.report:
            save_report(self, run.drill.title, run.practice.strategy.rules, run.report)
        else:
            return False
        return True
