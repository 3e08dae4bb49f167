"""The journal's spreadsheets in the window: import with a preview."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPlainTextEdit, QRadioButton, QWidget

from trainer.base.errors import InputError
from trainer.base.words import counted, sentences
from trainer.formats.sheets.spreadsheet import Spreadsheet
from trainer.journal.files.adding import Compared, RowStatus, add_new, compare, outcome_text
from trainer.journal.files.dates import DateOrder, DateOrderError
from trainer.journal.files.reading import (
    JournalReading,
    looks_like_journal,
    open_spreadsheet,
    read_journal,
    spreadsheet_from_text,
)
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.files.importing import chosen_file
from trainer.ui.files.offered import DropTarget, Offered
from trainer.ui.jobs import Jobs
from trainer.ui.journal.grids import preview_grid
from trainer.ui.widgets import label

_ORDERS = {DateOrder.DAY_FIRST: "&Day first", DateOrder.MONTH_FIRST: "&Month first"}
_REMARK_LINES = 4


class JournalFiles(QObject):
    """What a page's Import and Paste buttons call. It also takes what is dropped on the page.

    Each tells its outcome through `navigator.news`. An import then emits `navigator.journal_changed`.
    """

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._page, self._context = parent, context
        DropTarget(parent).dropped.connect(self._preview)

    def choose_file(self) -> None:
        if offered := chosen_file(self._page, "Import sessions"):
            self._preview(offered)

    def paste(self) -> None:
        self._preview(Offered.clipboard())

    def _preview(self, offered: Offered) -> None:
        JournalImportDialog(self._page, self._context, offered).open()


def holds_journal(offered: Offered) -> bool:
    try:
        return looks_like_journal(_spreadsheet(offered))
    except InputError:
        return False


def _spreadsheet(offered: Offered) -> Spreadsheet:
    path = offered.only_file("the cells of your sessions, with their headings,")
    return open_spreadsheet(path) if path else spreadsheet_from_text(offered.text, offered.origin)


class JournalImportDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context, offered: Offered) -> None:
        super().__init__(parent, f"Import sessions from {offered.name}", "Add", self._add)
        self._context, self.jobs = context, Jobs(self)
        self._compared: Compared = []
        self.question, self.status = label(""), label("Reading…")
        self.orders = {order: QRadioButton() for order in DateOrder}
        self.preview, self.remarks = preview_grid(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName("What was not used")
        self.deleted_too = QCheckBox("Also add the sessions that I deleted earlier")
        self.deleted_too.toggled.connect(self._count)
        choices = QHBoxLayout()
        for choice in self.orders.values():
            choices.addWidget(choice)
        choices.addStretch()
        self.body.addWidget(self.question)
        self.body.addLayout(choices)
        self.body.addWidget(self.status)
        self.body.addWidget(self.preview, 1)
        self.body.addWidget(self.remarks)
        self.body.addWidget(self.deleted_too)
        self.body.addStretch()
        for widget in (self.question, *self.orders.values(), self.preview, self.remarks, self.deleted_too):
            widget.hide()
        self.ok.setEnabled(False)
        self.fit(1100, 220)
        self.jobs.add(lambda _: _spreadsheet(offered), self._read, self._refuse)

    def done(self, result: int) -> None:
        self.jobs.cancel()
        super().done(result)

    def _read(self, book: Spreadsheet, order: DateOrder | None = None) -> None:
        open_store = self._context.store.for_worker()

        def read(_: object) -> Callable[[], None]:
            """Runs on a worker, so it only says what to show."""
            try:
                reading = read_journal(book, order)
            except DateOrderError as doubt:
                return partial(self._ask, book, doubt)
            with open_store() as store:
                return partial(self._show, reading, compare(reading.entries, store.journal_records()))

        self.ok.setEnabled(False)
        self.jobs.replace(read, lambda show: show(), self._refuse)

    def _ask(self, book: Spreadsheet, doubt: DateOrderError) -> None:
        self.question.setText(f"The dates could be read in two ways. Which day is {doubt.example}?")
        self.question.show()
        self.status.hide()
        for order, choice in self.orders.items():
            choice.setText(f"{_ORDERS[order]}: {doubt.readings[order]}")
            choice.toggled.connect(lambda chosen, order=order: self._read(book, order) if chosen else None)
            choice.show()
        self.orders[DateOrder.DAY_FIRST].setFocus(Qt.FocusReason.OtherFocusReason)  # which does not choose it

    def _show(self, reading: JournalReading, compared: Compared) -> None:
        self._compared = compared
        self.complain("")
        self.preview.show_rows(compared)
        self.preview.setVisible(bool(compared))
        self._show_remarks(reading.remarks)
        self.deleted_too.setVisible(any(status is RowStatus.DELETED for _, status in compared))
        self._count()
        if self.question.isHidden():
            (self.ok if self.ok.isEnabled() else self.cancel).setFocus()
        self.fit(self.width(), min(600, 300 + 30 * len(compared)) if compared else 260)

    def _show_remarks(self, remarks: Sequence[str]) -> None:
        self.remarks.setPlainText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        lines = min(len(remarks) + 1, _REMARK_LINES)  # a long remark wraps
        self.remarks.setFixedHeight(self.remarks.fontMetrics().lineSpacing() * lines + 24)

    def _count(self) -> None:
        statuses = [status for _, status in self._compared]
        known, deleted = statuses.count(RowStatus.KNOWN), statuses.count(RowStatus.DELETED)
        wanted = statuses.count(RowStatus.NEW) + (deleted if self.deleted_too.isChecked() else 0)
        timed = statuses.count(RowStatus.TIMED)
        self.status.setText(
            sentences(
                f"Found {counted(len(statuses), 'session')}.",
                f"Your journal already has {known:,} of them." if known else "",
                f"The hours of {timed:,} of them will be filled in." if timed else "",
                f"You deleted {deleted:,} of them earlier." if deleted else "",
                "Check that the rows were read as you meant them."
                if wanted or timed
                else "There is nothing new to add.",
            )
        )
        self.status.show()
        self.ok.setText(f"Add {counted(wanted, 'session')}" if wanted else "Add the hours" if timed else "Add")
        self.ok.setEnabled(wanted + timed > 0)

    def _refuse(self, why: str) -> None:
        self.complain(why)
        for widget in (self.preview, self.remarks, self.deleted_too):
            widget.hide()
        self.status.setText("Nothing was added. Correct this, and import it again.")
        self.status.show()

    def _add(self) -> None:
        counts = add_new(self._context.store, [entry for entry, _ in self._compared], self.deleted_too.isChecked())
        self._context.navigator.journal_changed.emit()
        self._context.navigator.news.emit(outcome_text(counts))
