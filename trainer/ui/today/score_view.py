"""The result screen after a multiple-choice test, where no run's view hands it the keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from trainer.ui.context import Context
from trainer.ui.keyboard import typed
from trainer.ui.practice.result.screen import ResultScreen

_NAMED = {Qt.Key.Key_Space: "space", Qt.Key.Key_Return: "space", Qt.Key.Key_Enter: "space", Qt.Key.Key_Escape: "escape"}


class ScoreView(ResultScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Result")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat() or not self.press(_NAMED.get(Qt.Key(event.key())) or typed(event)):
            super().keyPressEvent(event)
