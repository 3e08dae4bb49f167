"""A button whose face is a layout of other widgets."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QSizePolicy

from trainer.ui.widgets import Button


class LaidOutButton(Button):
    def __init__(self, face: QLayout) -> None:
        super().__init__("")
        self._face = face
        self.setLayout(face)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()
