"""What the Journal's Export button offers."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from trainer.base.words import counted
from trainer.journal.files.writing import SUFFIX, check_export, write_journal
from trainer.ui.context import Context
from trainer.ui.transfers import Transfer


class JournalExports(QObject):
    """It tells each outcome through `navigator.news`."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._page, self._context, self.jobs = parent, context, Transfer(self)

    def ask(self) -> None:
        suggested = str(Path.home() / f"journal-{date.today()}{SUFFIX}")
        if name := QFileDialog.getSaveFileName(self._page, "Export the journal", suggested, f"CSV (*{SUFFIX})")[0]:
            self.export_to(Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX))

    def export_to(self, path: Path) -> None:
        open_store, tell = self._context.store.for_worker(), self._context.navigator.news.emit

        def write(_: object) -> str:
            with open_store() as store:
                check_export(path, store.folder)
                write_journal(entries := store.journal(), path)
            return f"Exported {counted(len(entries), 'session')} to {path}."

        self.jobs.start("export", write, tell, lambda why: tell(f"Nothing was exported. {why.removesuffix('.')}."))
