"""A label whose terms explain themselves at a click."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


class TermLabel(QLabel):
    """It takes and gives plain text."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setText(text)


def explained(text: str, role: str = "") -> TermLabel:
    """Like `widgets.label`, for a sentence that may hold a term."""
    made = TermLabel(text)
    made.setProperty("role", role)
    return made
