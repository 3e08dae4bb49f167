"""The list of imports, from which any can be undone."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.base.words import short_date
from trainer.history.journal.records import JournalRecord
from trainer.journal.imports.adding import PastImport, past_imports, redo_import, undo_import
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.grid import Column, RowGrid
from trainer.ui.jobs import Jobs
from trainer.ui.theme import zoomed
from trainer.ui.widgets import label


class EarlierImportsDialog(Dialog):
    undone = Signal(str, object)  # the news, and what takes it back

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Earlier imports", "Undo this import", self._undo)
        self._context, self.jobs = context, Jobs(self)
        columns: list[Column[PastImport]] = [
            Column("File", lambda each: each.name),
            Column("Imported", lambda each: _when(datetime.fromtimestamp(each.ms / 1000))),
            Column("Added", lambda each: f"{each.added:,}", True),
            Column("Changed or removed", lambda each: f"{each.changed:,}", True),
        ]
        self.grid, self.about = RowGrid("Your imports", columns, 0), label("Reading…", "muted")
        self.grid.setSelectionMode(RowGrid.SelectionMode.SingleSelection)
        self.grid.selectionModel().selectionChanged.connect(lambda: self.ok.setEnabled(bool(self.grid.selected())))
        self.body.addWidget(self.about)
        self.body.addWidget(self.grid, 1)
        self.cancel.setText("Close")
        self.ok.setEnabled(False)
        self.fit(zoomed(640), zoomed(340))
        open_store = context.store.for_worker()

        def read(_: object) -> list[PastImport]:
            with open_store() as store:
                return past_imports(store.journal_records())

        self.jobs.add(read, self._show, self.complain)

    def done(self, result: int) -> None:
        self.jobs.cancel()
        super().done(result)

    def _show(self, imports: list[PastImport]) -> None:
        what = "Undoing an import removes what it added, except for sessions that you have edited since."
        self.about.setText(what if imports else "There is no import to undo.")
        self.grid.show_rows(imports)
        self.grid.setVisible(bool(imports))
        self.grid.selectRow(0)
        (self.grid if imports else self.cancel).setFocus()

    def _undo(self) -> None:
        news, before = take_back(self._context, ms := self.grid.selected()[0].ms)
        self.undone.emit(news, partial(_put_back, self._context, ms, before))


def take_back(context: Context, ms: int) -> tuple[str, list[JournalRecord]]:
    outcome = undo_import(context.store, ms)
    context.navigator.journal_changed.emit()
    return outcome


def _put_back(context: Context, ms: int, records: list[JournalRecord]) -> None:
    redo_import(context.store, ms, records)
    context.navigator.journal_changed.emit()


def _when(moment: datetime) -> str:
    return f"{short_date(moment)}, {moment:%H:%M}"
