"""The form in which a session is entered or edited."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QCompleter, QFormLayout, QHBoxLayout, QLineEdit, QWidget

from trainer.base.errors import InputError
from trainer.base.money import editable_text, parse_money
from trainer.base.words import capitalised
from trainer.history.journal.entry import LONGEST_NAME, LONGEST_NOTES, JournalEntry
from trainer.journal import typed
from trainer.journal.book import JournalBook
from trainer.journal.files.hours import read_hours
from trainer.journal.summary import grouped
from trainer.journal.tables import IN_FORCE
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, button, label

T = TypeVar("T")
_ANOTHER_GAME = "Another game"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class EntryForm(Panel):
    submitted = Signal()

    def __init__(self, book: JournalBook) -> None:
        super().__init__()
        self._book = book
        self.editing: JournalEntry | None = None
        self._draft: tuple[dict[QLineEdit, str], str] | None = None  # a new session and its table, during an edit
        self._latest_at: dict[str, JournalEntry] = {}  # by casino, in lower case
        self._casinos = QStringListModel(self)
        self.heading, self.about_table, self.problem = label("", "heading"), label("", "help"), label("", "bad")
        self._rows = QFormLayout()
        self._rows.setVerticalSpacing(5)
        self.date = self._field("Date", "today")
        self.casino = self._field("Casino", "Where you played")
        self.table = Picker("Table")
        self._add_row("Table", self.table)
        self._rows.addRow("", self.about_table)
        self.hours = self._field("Hours", "e.g. 2:30")
        self.buy_in = self._field("Buy-in", "e.g. $1,000")
        self.cash_out = self._field("Cash-out", "e.g. $1,640")
        self.result = self._field("or Result", "e.g. -300")
        self.notes = self._field("Notes", "Optional")
        self.notes.setMaxLength(LONGEST_NOTES)
        self.date.setToolTip("Type a date such as 6 Mar or 2026-03-06, or yesterday.")
        completer = QCompleter(self._casinos, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.casino.setCompleter(completer)
        self.casino.textEdited.connect(self._recall_table)
        completer.highlighted.connect(self._recall_table)
        self.table.currentIndexChanged.connect(self._describe_table)
        self.buy_in.textChanged.connect(self._work_out_result)
        self.cash_out.textChanged.connect(self._work_out_result)
        self.save, self.cancel, foot = button("", primary=True), button("Cancel"), QHBoxLayout()
        self.save.clicked.connect(self.submitted)
        foot.addWidget(self.save, 1)
        foot.addWidget(self.cancel)
        self.body.setContentsMargins(14, 12, 14, 12)
        self.body.setSpacing(8)
        self.body.addWidget(self.heading)
        self.body.addLayout(self._rows)
        self.body.addLayout(foot)
        self.body.addWidget(self.problem)
        self.body.addStretch()
        self.setAccessibleName("A session")
        self.start_afresh()

    def follow_book(self) -> None:
        """Offers the casinos and tables that there are by now, and keeps what has been typed."""
        groups = grouped(self._book.entries, lambda entry: entry.casino)
        latest = sorted((group[-1] for name, group in groups.items() if name), key=lambda entry: entry.date)[::-1]
        self._latest_at = {entry.casino.casefold(): entry for entry in latest}
        self._casinos.setStringList([entry.casino for entry in latest])
        if self.editing or self._is_begun:
            self._offer_tables(self.table.currentData())
            return
        self._offer_tables(None)
        if not self.casino.isModified():
            self.casino.setText(self._book.entries[-1].casino if self._book.entries else "")
            self.casino.selectAll() if self.casino.hasFocus() else self.casino.home(False)
        self._recall_table(self.casino.text())

    def start_afresh(self) -> None:
        draft, self._draft = self._draft, None
        self._fill(None)
        if draft:
            for field, text in draft[0].items():
                field.setText(text)
            self._offer_tables(draft[1])
        self.follow_book()

    def edit(self, entry: JournalEntry) -> None:
        if self._is_begun and not self.editing:
            self._draft = {field: field.text() for field in self.findChildren(QLineEdit)}, self.table.currentData()
        self._fill(entry)
        self._offer_tables(entry.game)
        self.focus(self.hours)

    def focus(self, field: QLineEdit) -> None:
        field.setFocus()
        field.selectAll()

    def entry(self) -> JournalEntry:
        """Raises InputError, and moves to the field at fault."""
        before = self.editing
        day = self._read(self.date, lambda text: typed.read_day(text, date.today())) or date.today()
        hours = self._read(self.hours, read_hours)
        buy_in, cash_out = (self._read(field, parse_money) for field in (self.buy_in, self.cash_out))
        if not hours and not (before and not before.hours):
            raise self._fault(self.hours, "Type how long you played, such as 2:30")
        result = self._read(self.result, parse_money) if buy_in is None or cash_out is None else cash_out - buy_in
        if result is None:
            missing = self.result if buy_in is cash_out else self.cash_out if cash_out is None else self.buy_in
            raise self._fault(missing, "Type both your buy-in and your cash-out, or else the result")
        casino = " ".join(self.casino.text().split())
        known = self._latest_at.get(casino.casefold())
        entry = JournalEntry(
            date=day,
            casino=known.casino if known and not before else casino,
            game=self.table.currentData(),
            hours=hours or Fraction(0),
            result=result,
            buy_in=buy_in,
            cash_out=cash_out,
            notes=self.notes.text(),
        )
        return replace(entry, id=before.id) if before else entry

    def complain(self, problem: str) -> None:
        self.problem.setText(f"✗ {capitalised(problem).removesuffix('.')}." if problem else "")
        self.problem.setVisible(bool(problem))

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
            if not event.isAutoRepeat():
                self.submitted.emit()
            return True
        # These two are the page's, unless the field has a use for them.
        rows_pasted = event.matches(QKeySequence.StandardKey.Paste) and field is not self.notes and _holds_rows()
        undoes = event.matches(QKeySequence.StandardKey.Undo) and not field.property("modified")
        if rows_pasted or undoes:
            event.ignore()
        return rows_pasted or undoes

    @property
    def _is_begun(self) -> bool:
        return any(field.text() for field in (self.hours, self.buy_in, self.cash_out, self.result, self.notes))

    def _field(self, title: str, example: str) -> QLineEdit:
        field = QLineEdit()
        field.setPlaceholderText(example)
        field.setMaxLength(LONGEST_NAME)
        field.textEdited.connect(lambda: self.complain(""))
        self._add_row(title, field)
        return field

    def _add_row(self, title: str, field: QWidget) -> None:
        field.setAccessibleName(title.removeprefix("or "))
        field.installEventFilter(self)
        self._rows.addRow(title, field)

    def _fill(self, entry: JournalEntry | None) -> None:
        self.editing = entry
        for field in self.findChildren(QLineEdit):
            field.setText("")
        if entry:
            self.date.setText(entry.date.isoformat())
            self.casino.setText(entry.casino)
            self.hours.setText(typed.hours_text(entry.hours))
            for field, amount in ((self.buy_in, entry.buy_in), (self.cash_out, entry.cash_out)):
                field.setText("" if amount is None else editable_text(amount))
            self.result.setText(editable_text(entry.result))
            self.notes.setText(entry.notes)
            self.notes.home(False)
        self.heading.setText("Edit this session" if entry else "Add a session")
        self.save.setText("Save (Enter)" if entry else "Add (Enter)")
        self.cancel.setVisible(bool(entry))
        self.complain("")

    def _read(self, field: QLineEdit, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(field.text().strip()) if field.text().strip() else None
        except InputError as error:
            raise self._fault(field, error.in_form) from None

    def _fault(self, field: QLineEdit, message: str) -> InputError:
        self.focus(field)
        return InputError(message)

    def _work_out_result(self) -> None:
        try:
            result = parse_money(self.cash_out.text()) - parse_money(self.buy_in.text())
        except InputError:
            if not self.result.isEnabled():
                self.result.setText("")
            self.result.setEnabled(True)
        else:
            self.result.setText(editable_text(result))
            self.result.setEnabled(False)

    def _offer_tables(self, chosen: str | None) -> None:
        names = [*self._book.tables.names, *([self.editing.game] if self.editing else []), ""]
        with QSignalBlocker(self.table):
            self.table.offer({name: name or _ANOTHER_GAME for name in names}, names[0] if chosen is None else chosen)
        self._describe_table()

    def _recall_table(self, casino: str) -> None:
        latest = self._latest_at.get(casino.strip().casefold())
        if latest and not self.editing and (place := self.table.findData(latest.game)) >= 0:
            self.table.setCurrentIndex(place)

    def _describe_table(self) -> None:
        name, tables = self.table.currentData(), self._book.tables
        if self.editing and self.editing.game == name and self.editing.expected is not None:
            about = "It keeps the expected win of its day."
        elif name not in tables.names:
            about = "It gets no expected win."
        else:
            about = tables.in_brief(name)
        self.about_table.setText(about)
        self.table.setToolTip("Save your casinos' tables in Settings, under Trip and bets." if name == IN_FORCE else "")


def _holds_rows() -> bool:
    return "\n" in QApplication.clipboard().text().strip()
