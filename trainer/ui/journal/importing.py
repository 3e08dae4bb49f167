"""What the Journal's Import button offers."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from trainer.ui.context import Context
from trainer.ui.files.importing import chosen_file
from trainer.ui.files.offered import DropTarget, Offered
from trainer.ui.journal.importer.earlier import EarlierImportsDialog
from trainer.ui.journal.importer.preview import JournalImportDialog


class JournalFiles(QObject):
    """It also takes what is dropped on the page."""

    imported = Signal(str, object)  # the news, and what takes it back

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._page, self._context = parent, context
        DropTarget(parent).dropped.connect(self.preview)
        context.navigator.log_offered.connect(self.preview)

    def choose_file(self) -> None:
        if offered := chosen_file(self._page, "Import sessions"):
            self.preview(offered)

    def paste(self) -> None:
        self.preview(Offered.clipboard())

    def preview(self, offered: Offered) -> None:
        dialog = JournalImportDialog(self._page, self._context, offered)
        dialog.imported.connect(self.imported)
        dialog.open()

    def show_imports(self) -> None:
        dialog = EarlierImportsDialog(self._page, self._context)
        dialog.undone.connect(self.imported)
        dialog.open()
