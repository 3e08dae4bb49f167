"""Lets the whole window take a chart, ramp or system: by a drop, Ctrl+O or Ctrl+V."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from trainer.ui.context import Context
from trainer.ui.files.kinds import FileKind

if TYPE_CHECKING:
    from trainer.ui.files.importing import ImportDialog


class FileDropHandler(QObject):
    """The readers are imported at first use, to keep them out of start-up."""

    imported = Signal(object, str)  # the FileKind, and what to tell the user

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._context = context
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        QShortcut(QKeySequence.StandardKey.Open, window).activated.connect(self._open)
        QShortcut(QKeySequence.StandardKey.Paste, window).activated.connect(self._paste)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (event.mimeData().hasUrls() or event.mimeData().hasText()):
            return False
        # Never a move, which would let a spreadsheet clear the dragged cells.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._drop(event.mimeData())
        return True

    @property
    def _window(self) -> QWidget:
        window = self.parent()
        assert isinstance(window, QWidget)
        return window

    def _open(self) -> None:
        from trainer.ui.files.importing import from_dialog

        self._follow(from_dialog(self._window, self._context))

    def _paste(self) -> None:
        from trainer.ui.files.importing import from_clipboard

        self._follow(from_clipboard(self._window, self._context))

    def _drop(self, data: QMimeData) -> None:
        from trainer.ui.files.importing import DROP, from_mime

        self._follow(from_mime(self._window, self._context, data, DROP))

    def _follow(self, dialog: "ImportDialog | None") -> None:
        if dialog:
            dialog.saved.connect(lambda outcome: self.imported.emit(FileKind(dialog.kind.currentData()), outcome))
