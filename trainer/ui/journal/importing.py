"""The journal's spreadsheets in the window: import with a preview, and export."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from trainer.ui.context import Context


class JournalFiles(QObject):
    """What a page's Import, Paste and Export buttons call.

    Each tells its outcome through `navigator.news`. An import then emits `navigator.journal_changed`.
    """

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)

    def choose_file(self) -> None:
        raise NotImplementedError

    def paste(self) -> None:
        raise NotImplementedError

    def export(self) -> None:
        raise NotImplementedError
