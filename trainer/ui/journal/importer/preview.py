"""The preview of an import: the file's columns beside its rows as they were read, and any question that they raise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from threading import Lock

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QPlainTextEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import money_text
from trainer.base.words import counted, sentences, some_of
from trainer.journal.files.choices import BadRowError, DoubtError, LogChoices
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import JournalReading, examine
from trainer.journal.files.remembering import Remembered
from trainer.journal.files.roles import RowRole
from trainer.journal.files.walking import row_number
from trainer.journal.imports.adding import entries_in_words, make_import, outcome_text
from trainer.journal.imports.comparing import Comparison, Overlap, RowStatus, compare
from trainer.journal.luck import hours_played
from trainer.journal.summary import total_of
from trainer.journal.wording import unbroken
from trainer.ui.announcing import announce
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.files.offered import Offered
from trainer.ui.jobs import Jobs
from trainer.ui.journal.importer.earlier import take_back
from trainer.ui.journal.importer.mapper import WIDTH, ColumnMapper
from trainer.ui.journal.importer.rows import PreviewGrid, preview_rows
from trainer.ui.picker import Picker
from trainer.ui.theme import zoomed
from trainer.ui.widgets import Panel, button, label, reveal, scrolling

_NOTE_LINES = 3


def log_of(offered: Offered) -> LogFile:
    path = offered.only_file("the cells of your sessions, with their headings,")
    return LogFile.at(path) if path else LogFile(offered.origin, offered.text)


def holds_journal(offered: Offered) -> bool:
    try:
        return log_of(offered).looks_like_journal
    except InputError:
        return False


@dataclass(frozen=True)
class _Examined:
    reading: JournalReading
    comparison: Comparison
    has_code_page: bool


class QuestionPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.text = label("", "heading")
        self._answers = QVBoxLayout()
        self.body.addWidget(self.text)
        self.body.addLayout(self._answers)
        self.answers: dict[str, QWidget] = {}

    def ask(self, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
        for old in self.answers.values():
            old.hide()
            old.deleteLater()
        self.text.setText(question)
        self.answers = {}
        for title, answer in answers.items():
            self.answers[title] = made = button(title)
            made.setAutoDefault(False)
            made.clicked.connect(lambda *_, answer=answer: answer())
            self._answers.addWidget(made, 0, Qt.AlignmentFlag.AlignLeft)
        self.text.setVisible(bool(question))
        self.setVisible(bool(question or answers))


class JournalImportDialog(Dialog):
    imported = Signal(str, object)  # the news, and what takes it back

    def __init__(self, parent: QWidget, context: Context, offered: Offered) -> None:
        super().__init__(parent, f"Import sessions from {offered.name}", "Add", self._add)
        self._context, self._name, self.jobs = context, offered.name, Jobs(self)
        self._log: LogFile | None = None
        self._turn = Lock()  # a reading that was overtaken may still be using the file
        self._choices = LogChoices()
        self._overlap: Overlap | None = None
        self._examined: _Examined | None = None
        self.mapper, self.question, self.preview = ColumnMapper(), QuestionPanel(), PreviewGrid()
        self.status, self.overlap = label("Reading…"), Picker("What to do with the earlier import")
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.deleted_too = QCheckBox("Also add the sessions that I deleted earlier")
        self.take_as = self.offer("Take these rows as")
        self._lay_out()
        self._connect()
        self.jobs.add(lambda _: log_of(offered), self._open, self._refuse)

    def _lay_out(self) -> None:
        self.notes.setAccessibleName("Remarks on the file")
        self._mapper_area, right, row = scrolling(self.mapper), QVBoxLayout(), QHBoxLayout()
        self._mapper_area.setFixedWidth(WIDTH * self.fontMetrics().horizontalAdvance("0"))
        for widget in (self.question, self.status, self.overlap):
            right.addWidget(widget)
        right.addWidget(self.preview, 100)
        right.addWidget(self.notes)
        right.addWidget(self.deleted_too)
        right.addStretch(1)
        row.setSpacing(14)
        row.addWidget(self._mapper_area)
        row.addLayout(right, 1)
        self.body.addLayout(row, 1)
        for each in (self._mapper_area, self.question, *self._results):
            each.hide()
        self.ok.setEnabled(False)
        self.fit(zoomed(720), zoomed(220))

    def _connect(self) -> None:
        self.mapper.chosen.connect(self._choose)
        self.mapper.rate_typed.connect(self._set_rate)
        self.overlap.picked.connect(lambda value: self._set_overlap(Overlap(value)))
        self.deleted_too.toggled.connect(self._count)
        menu = QMenu(self.take_as)
        for role in RowRole:
            menu.addAction(role.label, partial(self._take_rows_as, role))
        self.take_as.setMenu(menu)
        self.preview.selectionModel().selectionChanged.connect(self._offer_row_kinds)

    @property
    def _results(self) -> tuple[QWidget, ...]:
        return self.overlap, self.preview, self.notes, self.deleted_too, self.take_as

    def done(self, result: int) -> None:
        self.jobs.cancel()
        super().done(result)

    def _open(self, log: LogFile) -> None:
        self._log = log
        self._read()

    def _choose(self, more: LogChoices) -> None:
        self._choices = self._choices.then(more)
        if more.code_page:  # the headings may now be spelt otherwise
            plain = {name: role for name, role in self._choices.columns.items() if name.isascii()}
            self._choices = replace(self._choices, columns=plain, player="")
        self._read()

    def _set_rate(self, code: str, rate: Fraction | None) -> None:
        others = {each: value for each, value in self._choices.rates.items() if each != code}
        self._choices = replace(self._choices, rates=others | ({code: rate} if rate else {}))
        self._read()

    def _set_overlap(self, overlap: Overlap) -> None:
        self._overlap = overlap
        self._read()

    def _take_rows_as(self, role: RowRole) -> None:
        self._choose(LogChoices(rows=dict.fromkeys(self._selected_rows(), role)))

    def _selected_rows(self) -> list[str]:
        """Those under the headings."""
        tables = self._examined.reading.tables if self._examined else []
        inside = {row_number(line) for table in tables for line in table.lines}
        return [number for row in self.preview.selected() if row.line and (number := row_number(row.line)) in inside]

    def _offer_row_kinds(self) -> None:
        self.take_as.setVisible(bool(self._selected_rows()))

    def _read(self) -> None:
        log, choices, name, overlap = self._log, self._choices, self._name, self._overlap
        open_store = self._context.store.for_worker()
        assert log

        def read(_: object) -> _Examined:
            with self._turn, open_store() as store:
                records = store.journal_records()
                reading = examine(log, choices, Remembered.by(store, records))
                comparison = compare(reading, records, name, overlap)
                return _Examined(reading, comparison, log.has_code_page)

        self.ok.setEnabled(False)
        self.jobs.replace(read, self._show, self._refuse)

    def _show(self, examined: _Examined) -> None:
        is_first, self._examined = self._examined is None, examined
        reading, had_focus = examined.reading, self.focusWidget()
        keeps_focus = had_focus and (self.mapper.isAncestorOf(had_focus) or had_focus in self._results)
        if reading.tables or examined.has_code_page:
            self.mapper.display(reading, examined.has_code_page)
            self._mapper_area.show()
            if is_first:
                self.fit(zoomed(1180), zoomed(660))
        if reading.fault:
            self._show_fault(reading.fault)
        else:
            self._show_rows(reading, examined.comparison)
        self._order_tabs()
        if not (keeps_focus and had_focus and had_focus.isVisible()):
            self._focus_on_what_is_wanted()
        announce(self, self.question.text.text() or self.problem.text() or self.status.text())

    def _order_tabs(self) -> None:
        """As the eye goes: down the columns, then down the right side, and last the buttons."""
        stops = [*self.mapper.controls, *self.question.answers.values(), *self._results, self.ok, self.cancel]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        if focused := self.focusWidget():
            reveal(focused)
        return moved

    def _focus_on_what_is_wanted(self) -> None:
        waiting = None if self.question.isHidden() else self.mapper.first_control()
        wanted = next(iter(self.question.answers.values()), waiting) or (
            self.ok if self.ok.isEnabled() else self.cancel
        )
        wanted.setFocus()
        reveal(wanted)

    def _show_fault(self, fault: InputError) -> None:
        if isinstance(fault, DoubtError):
            self._refuse("")
            self.status.hide()
            self.question.ask(fault.question, self._buttons(fault.answers))
            return
        self._refuse(fault.in_form)
        if isinstance(fault, BadRowError):
            self.status.setText("Correct the file, or change what its columns hold.")
            self.question.ask("", self._buttons(fault.answers))

    def _buttons(self, answers: Mapping[str, LogChoices]) -> dict[str, Callable[[], object]]:
        return {title: partial(self._choose, answer) for title, answer in answers.items()}

    def _refuse(self, why: str) -> None:
        self.complain(why)
        self.question.ask("", {})
        for widget in self._results:
            widget.hide()
        self.status.setText("Nothing was added. Correct this, and import it again.")
        self.status.show()
        self.ok.setText("Add")

    def _show_rows(self, reading: JournalReading, comparison: Comparison) -> None:
        self.complain("")
        self.preview.display(preview_rows(reading, comparison))
        self.preview.show()
        self._offer_row_kinds()
        unknown = (
            [f"The figures under {some_of(names, 6)} were not used."] if (names := reading.unknown_figures) else []
        )
        notes = list(dict.fromkeys([*reading.notes, *unknown]))
        self.notes.setPlainText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        self.notes.setFixedHeight(self.notes.fontMetrics().lineSpacing() * min(len(notes) + 1, _NOTE_LINES) + 24)
        self.deleted_too.setVisible(comparison.count(RowStatus.DELETED) > 0)
        ways = _ways_to_overlap(comparison)
        self.overlap.offer({way.value: title for way, title in ways.items()}, comparison.overlap or "")
        self.overlap.setVisible(bool(ways and comparison.overlap))
        answers = {title: partial(self._set_overlap, way) for way, title in ways.items()}
        self.question.ask(*(("", {}) if comparison.overlap else (comparison.likeness, answers)))
        self._count()

    def _count(self) -> None:
        assert self._examined
        reading, comparison = self._examined.reading, self._examined.comparison
        total = total_of(reading.entries)
        known, deleted = comparison.count(RowStatus.KNOWN), comparison.count(RowStatus.DELETED)
        added, changes = comparison.added(self.deleted_too.isChecked()), comparison.changed or comparison.removed
        hours = f" in {hours_played(total.hours)}" if total.hours else ""
        summary = sentences(
            f"Found {entries_in_words(reading.entries)}.",
            f"The result is {money_text(total.result, signed=True)}{hours}." if total.sessions else "",
            f"The net is {money_text(total.net, signed=True)}." if total.has_costs else "",
            f"Your journal already has {counted(known, 'row')}." if known else "",
            f"You deleted {deleted:,} earlier." if deleted else "",
            comparison.likeness if comparison.overlap else "",
            comparison.about_rates,
            "" if added or changes else "There is nothing new to add.",
        )
        self.status.setText(unbroken(summary))
        self.status.show()
        sessions = sum(entry.is_session for entry in added)
        add = f"Add {counted(sessions, 'session')}" if sessions else "Add"
        self.ok.setText("Update the journal" if changes else add)
        self.ok.setEnabled(bool(comparison.overlap and (added or changes)))

    def _add(self) -> None:
        assert self._examined
        context, deleted_too = self._context, self.deleted_too.isChecked()
        reading, overlap = self._examined.reading, self._examined.comparison.overlap
        comparison, ms = make_import(context.store, reading, self._name, overlap, deleted_too)
        context.navigator.journal_changed.emit()
        self.imported.emit(outcome_text(comparison, deleted_too), lambda: take_back(context, ms)[0])


def _ways_to_overlap(comparison: Comparison) -> dict[Overlap, str]:
    ways = {Overlap.CORRECT: "Correct the earlier import" if comparison.twins else "Keep the earlier import"}
    if comparison.orphans or comparison.other_rates or comparison.overlap is Overlap.REPLACE:
        removal = f", which removes {entries_in_words(comparison.orphans)}" if comparison.orphans else ""
        ways[Overlap.REPLACE] = f"Replace the earlier import{removal}"
    if comparison.twins:
        ways[Overlap.ADD] = "These are other sessions, so add them"
    return ways if len(ways) > 1 else {}
