"""What the Journal's Export button offers: a year's log as a PDF or CSV, or the whole journal."""

import os
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QRadioButton, QWidget

from trainer.base.words import counted
from trainer.history.settings.made import OWN_CURRENCY
from trainer.history.transfer import Progress, check_writable
from trainer.journal.files.writing import SUFFIX, write_journal
from trainer.journal.imports.adding import entries_in_words
from trainer.journal.year_log import likeliest_year, write_year_csv, years_of
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.jobs import Jobs
from trainer.ui.journal.printing import write_year_pdf
from trainer.ui.picker import Picker
from trainer.ui.threads import create_qt_classes
from trainer.ui.transfers import Transfer
from trainer.ui.widgets import in_a_row, label, one_line

_PDF = ".pdf"
_ABOUT_A_YEAR = "A year's log is for a tax return. It leaves out your sessions' notes, expected wins and bankroll."
_ABOUT_THE_WHOLE = "This holds every entry of every year, with your notes. The Journal can import it again."


class JournalExportDialog(Dialog):
    def __init__(self, parent: QWidget, years: Sequence[int]) -> None:
        super().__init__(parent, "Export from the journal", "Export…", lambda: None)
        self.pdf, self.csv = QRadioButton("A year's log as a &PDF"), QRadioButton("A year's log as &CSV")
        self.whole = QRadioButton("The &whole journal as CSV")
        self.years, self.about, caption = Picker("Year"), label(_ABOUT_A_YEAR, "muted"), one_line("Year")
        self.years.setMinimumContentsLength(6)
        self.whole.toggled.connect(caption.setDisabled)
        self.whole.toggled.connect(self._follow)
        for choice in (self.pdf, self.csv, self.whole):
            self.body.addWidget(choice)
        self.body.addLayout(in_a_row(caption, self.years))
        self.body.addWidget(self.about)
        self.body.addStretch()
        if years:
            self.years.offer({str(year): str(year) for year in years[::-1]}, str(likeliest_year(years, date.today())))
        for choice in (self.pdf, self.csv):
            choice.setEnabled(bool(years))
        first = self.pdf if years else self.whole
        first.setChecked(True)
        first.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def year(self) -> int | None:
        return None if self.whole.isChecked() else int(self.years.currentData())

    @property
    def suffix(self) -> str:
        return _PDF if self.pdf.isChecked() else SUFFIX

    def _follow(self, is_whole: bool) -> None:
        self.years.setDisabled(is_whole)
        self.about.setText(_ABOUT_THE_WHOLE if is_whole else _ABOUT_A_YEAR)


class JournalExports(QObject):
    """It tells each outcome through `navigator.news`."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._page, self._context, self._tell = parent, context, context.navigator.news.emit
        self._reading, self.jobs = Jobs(self), Transfer(self)

    def ask(self) -> None:
        open_store = self._context.store.for_worker()

        def read(_: object) -> list[int]:
            with open_store() as store:
                return years_of(store.journal())

        if self.jobs.busy:
            self._tell("The last export is still being written.")
        else:
            self._reading.replace(read, self._offer, self._fail)

    def export_to(self, path: Path, year: int | None = None) -> None:
        """That year's log in the form that the suffix names, or else the whole journal."""
        open_store, is_pdf = self._context.store.for_worker(), path.suffix.lower() == _PDF

        def write(progress: Progress) -> str:
            with open_store() as store:
                check_writable(path, store.folder)
                entries, currency = store.journal(), OWN_CURRENCY.read(store) or ""
            progress(0)
            if year is None:
                write_journal(entries, path)
                return f"Exported {entries_in_words(entries)} to {path}."
            write_pdf = partial(write_year_pdf, currency=currency, check_in=partial(progress, 0))
            sessions = (write_pdf if is_pdf else write_year_csv)(entries, year, path)
            return f"Exported the log of {year}, with {counted(sessions, 'session')}, to {path}."

        if is_pdf:
            create_qt_classes()
        self._tell("Exporting…")
        self.jobs.start("export", write, self._tell, self._fail)

    def _offer(self, years: Sequence[int]) -> None:
        dialog = JournalExportDialog(self._page, years)
        dialog.accepted.connect(lambda: self._choose_file(dialog.year, dialog.suffix))
        dialog.open()

    def _choose_file(self, year: int | None, suffix: str) -> None:
        title = f"Export the log of {year}" if year else "Export the journal"
        suggested = Path.home() / (f"log-{year}{suffix}" if year else f"journal-{date.today()}{suffix}")
        name, _ = QFileDialog.getSaveFileName(self._page, title, str(suggested), f"{suffix[1:].upper()} (*{suffix})")
        if not name:
            return
        path = Path(name if Path(name).suffix.lower() == suffix else name + suffix)
        export = partial(self.export_to, path, year)
        # The chooser has asked about replacing only the name as it was typed.
        if path != Path(name) and os.path.lexists(path):
            question = Dialog(self._page, f"Replace {path.name}?", "Replace", export)
            question.hold(label("That folder already has a file of this name."))
            question.cancel.setFocus()
            question.open()
        else:
            export()

    def _fail(self, why: str) -> None:
        self._tell(f"Nothing was exported. {why.removesuffix('.')}.")
