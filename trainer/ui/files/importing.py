"""Reads a file, a drop or the clipboard, and shows the result before anything is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from trainer.counting.derived import Progress
from trainer.formats import files
from trainer.formats.sheets.spreadsheet import MOST_ROWS, FileError, TooManyRowsError
from trainer.journal.files.log_file import MOST_LINES
from trainer.library import analyses
from trainer.library.setup import Setup
from trainer.ui.context import Context
from trainer.ui.files.chart_preview import ChartPreview
from trainer.ui.files.dialog import Dialog
from trainer.ui.files.offered import CLIPBOARD, DROP, FileKind, Offered
from trainer.ui.files.questions import Questions
from trainer.ui.files.ramp_preview import RampPreview
from trainer.ui.files.system_form import SystemForm
from trainer.ui.jobs import Jobs
from trainer.ui.picker import Picker
from trainer.ui.widgets import label, scrolling

KINDS: dict[str, str] = {
    FileKind.CHART.value: "Read as a chart",
    FileKind.RAMP.value: "Read as a bet ramp",
    FileKind.SYSTEM.value: "Read as a count system",
}
_NAMELESS = CLIPBOARD, DROP
Preview = ChartPreview | RampPreview | SystemForm


def _read(context: Context, setup: Setup, source: files.Source, kind: str, progress: Progress) -> Callable[[], Preview]:
    """Runs on a worker, so it only says how to build the preview."""
    if kind == FileKind.CHART:
        analyses.basics(setup.rules, progress)
        chart = files.read_chart(source, setup)
        titled = replace(chart.chart, title="My chart") if chart.chart.title in _NAMELESS else chart.chart
        return partial(ChartPreview, context, titled, chart.notes)
    if kind == FileKind.RAMP:
        return partial(RampPreview, context, files.read_ramp(source))
    system = files.read_system(source)
    return partial(SystemForm, context, replace(system, title="My system") if system.title in _NAMELESS else system)


class ImportDialog(Dialog):
    saved = Signal(str)  # what to tell the user

    def __init__(self, parent: QWidget, context: Context, origin: str, load: Callable[[], files.Source], kind: str):
        super().__init__(parent, f"Import from {origin}", "Save and use", self._save)
        self._context, self.jobs = context, Jobs(self)
        self.preview: Preview | None = None
        self.kind, self._status = Picker("What the file holds"), label("Reading…", "muted")
        self.kind.setMinimumContentsLength(20)
        self.kind.offer(KINDS, kind)
        self.head.addWidget(self.kind)
        self._holder = scrolling(QWidget())
        self._holder.hide()
        self.questions, self.unused = Questions(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.unused.setAccessibleName("Parts of your file that were not used")
        self._unused_title = label("These parts of your file were not used. Check that none of them matters.")
        self._asking = scrolling(self.questions)
        self._asking.hide()
        self.questions.setAutoFillBackground(False)
        self.body.addWidget(self._asking)
        self.body.addWidget(self._holder, 1)
        self.body.addWidget(self._unused_title)
        self.body.addWidget(self.unused)
        self._name_unused([])
        self.body.addWidget(self._status)
        self.body.addStretch()
        self.kind.hide()
        self.ok.setEnabled(False)
        self.fit(1100, 800)

        def opened(_: Progress) -> tuple[files.Source, str]:
            source = load()
            return source, kind or files.kind_of(source)

        self.jobs.add(opened, lambda found: self._opened(*found), self._refuse)

    def done(self, result: int) -> None:
        for jobs in self.findChildren(Jobs):
            jobs.cancel()
        super().done(result)

    def _opened(self, source: files.Source, kind: str) -> None:
        self.kind.offer(KINDS, kind)
        self.kind.show()
        self.kind.picked.connect(partial(self._read_as, source))
        self.questions.answered.connect(lambda: self._read_as(source, self.kind.currentData()))
        self._read_as(source, kind)

    def _read_as(self, source: files.Source, kind: str) -> None:
        self._holder.hide()
        if self.preview:
            self._holder.takeWidget()
            self.preview.deleteLater()
        self.preview = None
        self.complain("")
        self.ok.setEnabled(False)
        self._status.setText("Reading…")
        self._status.show()
        self._name_unused([])
        source, setup = source.afresh(self.questions.answers), self._context.settings.setup

        def read(progress: Progress) -> tuple[Callable[[], Preview], list[str]]:
            return _read(self._context, setup, source, kind, progress), files.unused_parts(source)

        self.jobs.replace(read, lambda found: self._show(source, *found), partial(self._ask_or_refuse, source))

    def _show(self, source: files.Source, build: Callable[[], Preview], unused: list[str]) -> None:
        self._ask(source)
        self._name_unused(unused)
        self.preview = build()
        self._status.hide()
        self.ok.setEnabled(True)
        self._holder.setWidget(self.preview)
        self.preview.setAutoFillBackground(False)
        self._holder.show()
        if not self.questions.is_in_use:
            self.ok.setFocus()
            self.focus_name()
        self.fit(self.width(), 800 if isinstance(self.preview, ChartPreview) else 560 if unused else 460)

    def _ask(self, source: files.Source) -> None:
        """Many questions scroll. Once they are answered, they leave the room to the preview."""
        self.questions.ask(source.account)
        rows, most = (len(self.questions.pickers) + 1) // 2, 6 if source.account.is_waiting else 2
        self._asking.setFixedHeight(min(rows, most) * (self.kind.sizeHint().height() + 8))
        self._asking.setVisible(bool(rows))
        self.questions.focus_next()

    def _name_unused(self, parts: list[str]) -> None:
        self.unused.setPlainText("\n".join(part[0].upper() + part[1:] for part in parts))
        self.unused.setFixedHeight(min(len(parts), 3) * self.unused.fontMetrics().lineSpacing() + 24)
        for widget in (self._unused_title, self.unused):
            widget.setVisible(bool(parts))

    def _ask_or_refuse(self, source: files.Source, why: str) -> None:
        self._ask(source)
        if source.account.is_waiting:
            self._status.setText("Your file can be read in more than one way. Answer above, and the preview appears.")
            self.fit(self.width(), self.sizeHint().height())
        else:
            self._refuse(why)

    def _refuse(self, why: str) -> None:
        self.complain(why)
        self._status.setText("Nothing was saved. Correct this, and import it again.")
        self.fit(self.width(), 200)

    def _save(self) -> None:
        if self.preview:
            self.saved.emit(self.preview.save())


def chosen_file(parent: QWidget, title: str) -> Offered | None:
    patterns = " ".join(f"*{suffix}" for suffix in files.SUFFIXES)
    path, _ = QFileDialog.getOpenFileName(parent, title, "", f"Spreadsheets and text ({patterns});;All files (*)")
    return Offered.file(Path(path)) if path else None


def from_dialog(parent: QWidget, context: Context, kind: str) -> ImportDialog | None:
    offered = chosen_file(parent, f"Import a {kind}")
    return from_offered(parent, context, offered, kind) if offered else None


def from_clipboard(parent: QWidget, context: Context, kind: str) -> ImportDialog:
    return from_offered(parent, context, Offered.clipboard(), kind)


def from_offered(parent: QWidget, context: Context, offered: Offered, kind: str = "") -> ImportDialog:
    """Without a kind, it is guessed from the file's look."""

    def load() -> files.Source:
        path = offered.only_file("the cells of a chart, ramp or system")
        try:
            return files.open_file(path) if path else files.from_text(offered.text, offered.origin)
        except TooManyRowsError:  # it may be a journal that was too long to be known for one
            limits = f"a chart, ramp or system may have {MOST_ROWS:,}, and a journal {MOST_LINES:,}"
            raise FileError(f"{offered.name} has too many rows: {limits}") from None

    dialog = ImportDialog(parent, context, offered.name, load, kind)
    dialog.open()
    return dialog
