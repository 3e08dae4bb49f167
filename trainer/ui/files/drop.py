"""Lets the whole window take a chart, ramp, system or journal: by a drop, Ctrl+O or Ctrl+V."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from trainer.ui.context import Context
from trainer.ui.files.offered import DropTarget, FileKind, Offered
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page


class FileDropHandler(QObject):
    """The readers are imported at first use, to keep them out of start-up."""

    imported = Signal(object, str)  # the FileKind, and what to tell the user

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._context, self._jobs = context, Jobs(self)
        DropTarget(window).dropped.connect(self._take)
        QShortcut(QKeySequence.StandardKey.Open, window).activated.connect(self._open)
        QShortcut(QKeySequence.StandardKey.Paste, window).activated.connect(self._paste)

    @property
    def _window(self) -> QWidget:
        window = self.parent()
        assert isinstance(window, QWidget)
        return window

    def _open(self) -> None:
        from trainer.ui.files.importing import chosen_file

        if offered := chosen_file(self._window, "Import a chart, ramp, system or journal"):
            self._take(offered)

    def _paste(self) -> None:
        self._take(Offered.clipboard())

    def _take(self, offered: Offered) -> None:
        from trainer.ui.journal.importer.preview import holds_journal

        self._jobs.replace(lambda _: holds_journal(offered), partial(self._preview, offered))

    def _preview(self, offered: Offered, is_journal: bool) -> None:
        from trainer.ui.files.importing import from_offered

        if is_journal:
            self._context.navigator.page_wanted.emit(Page.JOURNAL)
            self._context.navigator.log_offered.emit(offered)
            return
        dialog = from_offered(self._window, self._context, offered)
        dialog.saved.connect(lambda outcome: self.imported.emit(FileKind(dialog.kind.currentData()), outcome))
