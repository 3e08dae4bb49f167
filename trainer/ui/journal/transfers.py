"""Money that moved without play: the list of it, and the dialog in which it is entered."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import editable_text, money_text, parse_rate
from trainer.base.words import capitalised, short_date
from trainer.history.journal.entry import LONGEST_NOTES, JournalEntry
from trainer.journal import typed
from trainer.journal.book import JournalBook
from trainer.journal.movements import Movement, read_amount, typed_amount, with_amount
from trainer.journal.recall import Recall
from trainer.ui.grid import Column
from trainer.ui.journal.fields import CompletedField, EntryField
from trainer.ui.journal.lists import BookGrid, in_a_row
from trainer.ui.widgets import Panel, button, label

_MOST_ROWS = 8  # in sight at once


class TransferDialog(QDialog):
    submitted = Signal(object, object)  # the entry, and the one that was opened or None

    def __init__(self, parent: QWidget, entries: Sequence[JournalEntry], subject: JournalEntry | Movement) -> None:
        super().__init__(parent)
        self._opened = opened = subject if isinstance(subject, JournalEntry) else None
        movement = subject if isinstance(subject, Movement) else Movement.of(subject)
        self._recall, self._rows = Recall(entries), QFormLayout()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Edit this entry" if opened else "Money in or out")
        self.kind, self.problem = QComboBox(), label("", "bad")
        self.kind.addItems([each.value for each in Movement if each is movement or each is not Movement.OPENING])
        self.kind.setCurrentText(movement.value)
        self.kind.setAccessibleName("Kind")
        self._rows.addRow("Kind", self.kind)
        self.amount, self.date = EntryField("Amount", "e.g. 500"), EntryField("Date", "today")
        self.trip, self.notes = CompletedField("Trip", "Optional", self._recall.trips), EntryField("Notes", "Optional")
        self.currency, self.rate = EntryField("Currency", "Your own"), EntryField("Rate", "")
        for field in (self.amount, self.date, self.trip, self.notes, self.currency, self.rate):
            self._rows.addRow(field.accessibleName(), field)
        self.notes.setMaxLength(LONGEST_NOTES)
        self.currency.setToolTip("For another currency, type its three letters, such as EUR.")
        self.currency.textChanged.connect(self._offer_rate)
        self._offer_rate("")
        if opened:
            self._fill(opened)
        self.ok, cancel = button("Save" if opened else "Add", primary=True), button("Cancel")
        self.ok.clicked.connect(self._submit)
        cancel.clicked.connect(self.reject)
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addStretch()
        foot.addWidget(self.ok)
        foot.addWidget(cancel)
        column.addLayout(self._rows)
        column.addWidget(self.problem)
        column.addStretch()
        column.addLayout(foot)
        self.ok.setDefault(True)
        self.problem.hide()
        self.setMinimumWidth(42 * self.fontMetrics().horizontalAdvance("0"))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.amount.take_focus()

    def _fill(self, entry: JournalEntry) -> None:
        amount = typed_amount(entry)
        self.amount.setText(_figure(amount))
        self.date.setText(entry.date.isoformat())
        self.trip.setText(entry.trip)
        self.notes.setText(entry.notes)
        self.notes.home(False)
        self.currency.setText(entry.currency)
        self.rate.setText(_rate_text(entry.rate))

    def _offer_rate(self, text: str) -> None:
        currency = text.strip().upper()
        self._rows.setRowVisible(self.rate, bool(currency))
        self.rate.setPlaceholderText(f"What 1 {currency} was worth")
        known = self._recall.rate_of(currency)
        self.rate.suggest(_rate_text(known) if known else "")

    def _submit(self) -> None:
        try:
            entry = self._entry()
        except InputError as error:
            self.problem.setText(f"✗ {capitalised(error.in_form).removesuffix('.')}.")
            self.problem.show()
            return
        self.accept()
        self.submitted.emit(entry, self._opened)

    def _entry(self) -> JournalEntry:
        opened, today, currency = self._opened, date.today(), self.currency.tidy.upper()
        if not (amount := self.amount.read(partial(read_amount, currency=currency))):
            raise self.amount.fault("Type the amount")
        if opened and self.date.tidy == opened.date.isoformat():
            day = opened.date  # an imported one may lie ahead
        else:
            day = self.date.read(lambda text: typed.read_day(text, today)) or today
        if not (rate := self.rate.read(self._read_rate) if currency else Fraction(1)):
            raise self.rate.fault(f"Type what 1 {currency} was worth in your own money")
        entry = replace(opened or JournalEntry(date=day), date=day, notes=self.notes.text())
        if not (opened and self.trip.text() == opened.trip):
            entry = replace(entry, trip=self._recall.trip_spelt(self.trip.text()))
        return with_amount(entry, Movement(self.kind.currentText()), amount, currency, rate)

    def _read_rate(self, text: str) -> Fraction:
        return self._opened.rate if self._opened and text == _rate_text(self._opened.rate) else parse_rate(text)


class TransferList(Panel):
    """It hides while it is empty, so the tab places the three buttons that add to it."""

    saving_wanted = Signal(object, object)
    deletion_wanted = Signal(list)

    def __init__(self, book: JournalBook) -> None:
        super().__init__("Money in and out")
        self._book = book
        columns: list[Column[JournalEntry]] = [
            Column("Date", lambda entry: short_date(entry.date)),
            Column("Kind", lambda entry: Movement.of(entry).value),
            Column("Amount", _amount, is_figure=True),
            Column("Trip", lambda entry: entry.trip),
            Column("Notes", _notes),
        ]
        self.grid = BookGrid("Your deposits, withdrawals, expenses and comps", columns, len(columns) - 1, ["Trip"])
        self.deposit, self.withdrawal = button("Deposit…"), button("Withdrawal…")
        self.expense, self.edit, self.delete = (
            button("Expense…"),
            button("Edit (Enter)"),
            button("Delete (Del)"),
        )
        self.expense.setToolTip("One that belongs to no session, such as a flight.")
        self.deposit.clicked.connect(lambda: self._open(Movement.DEPOSIT))
        self.withdrawal.clicked.connect(lambda: self._open(Movement.WITHDRAWAL))
        self.expense.clicked.connect(lambda: self._open(Movement.EXPENSE))
        self.edit.clicked.connect(self._edit)
        self.delete.clicked.connect(self._delete)
        self.grid.opened.connect(self._edit)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        self.body.addWidget(self.grid)
        self.body.addLayout(in_a_row(self.edit, self.delete))

    def display(self) -> None:
        rows = [entry for entry in reversed(self._book.entries) if not entry.is_session]
        if not rows and (self.grid.hasFocus() or self.delete.hasFocus()):
            self.deposit.setFocus()
        self.grid.display(rows, lambda entry: entry.id, [] if any(entry.trip for entry in rows) else ["Trip"])
        self.setVisible(bool(rows))
        edges = self.grid.horizontalHeader().sizeHint().height() + 2 * self.grid.frameWidth()
        self.grid.setFixedHeight(edges + min(len(rows), _MOST_ROWS) * self.grid.rowHeight(0))
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            self.grid.hasFocus()
            and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            and not event.isAutoRepeat()
        ):
            self._delete()
        else:
            super().keyPressEvent(event)

    def _open(self, subject: JournalEntry | Movement) -> None:
        dialog = TransferDialog(self, self._book.entries, subject)
        dialog.submitted.connect(self.saving_wanted)
        dialog.open()

    def _enable(self) -> None:
        chosen = len(self.grid.selected())
        self.edit.setEnabled(chosen == 1)
        self.delete.setEnabled(chosen > 0)

    def _edit(self) -> None:
        if self.grid.chosen:
            self._open(self.grid.chosen)

    def _delete(self) -> None:
        if chosen := self.grid.selected():
            self.deletion_wanted.emit(chosen)


def _amount(entry: JournalEntry) -> str:
    return money_text(entry.moved + entry.net, signed=Movement.of(entry) is not Movement.OPENING)


def _notes(entry: JournalEntry) -> str:
    abroad = f"{entry.currency} {_figure(typed_amount(entry))}" if entry.currency else ""
    return " · ".join(filter(None, [abroad, entry.casino, entry.notes]))


def _figure(amount: Fraction) -> str:
    return editable_text(amount).removeprefix("$")


def _rate_text(rate: Fraction) -> str:
    return f"{float(rate):.12f}".rstrip("0").rstrip(".") if rate < 1000 else str(float(rate))
