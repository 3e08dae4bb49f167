"""Money that moved without play: the list of it, and the dialog in which it is entered."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QWidget

from trainer.base.money import editable_text, money_text, parse_money
from trainer.base.words import short_date
from trainer.history.journal.entry import LONGEST_NOTES, JournalEntry, same_name
from trainer.journal.book import JournalBook
from trainer.journal.movements import Movement, typed_amount, with_amount
from trainer.journal.recall import Recall
from trainer.ui.files.dialog import Dialog
from trainer.ui.grid import Column
from trainer.ui.journal.exchange import ExchangeFields
from trainer.ui.journal.fields import CompletedField, DateField, EntryField
from trainer.ui.journal.lists import BookGrid
from trainer.ui.picker import DropDown
from trainer.ui.widgets import Panel, button, in_a_row

_MOST_ROWS = 8  # in sight at once


class TransferDialog(Dialog):
    submitted = Signal(object, object)  # the entry, and the one that was opened or None

    def __init__(self, parent: QWidget, entries: Sequence[JournalEntry], subject: JournalEntry | Movement) -> None:
        opened = subject if isinstance(subject, JournalEntry) else None
        movement = subject if isinstance(subject, Movement) else Movement.of(subject)
        title, verb = ("Edit this entry", "Save") if opened else ("Money in or out", "Add")
        super().__init__(parent, title, verb, self._submit)
        self._opened, self._recall, rows = opened, Recall(entries), QFormLayout()
        self.kind = DropDown()
        self.kind.addItems([each.value for each in Movement if each is movement or each is not Movement.OPENING])
        self.kind.setCurrentText(movement.value)
        self.kind.setAccessibleName("Kind")
        self.amount, self.date = EntryField("Amount", "e.g. 500"), DateField()
        self.trip, self.notes = CompletedField("Trip", "Optional", self._recall.trips), EntryField("Notes", "Optional")
        self.notes.setMaxLength(LONGEST_NOTES)
        self.body.addLayout(rows)
        self.body.addStretch()
        for field in (self.kind, self.amount, self.date, self.trip, self.notes):
            rows.addRow(field.accessibleName(), field)
        self._exchange = exchange = ExchangeFields(rows)
        self.currency, self.rate, exchange.recall = exchange.currency, exchange.rate, self._recall
        if opened:
            self._fill(opened)
        self.amount.textChanged.connect(self._follow_amount)
        self.amount.take_focus()

    def _fill(self, entry: JournalEntry) -> None:
        self.amount.setText(_figure(typed_amount(entry)))
        self.date.setText(entry.date.isoformat())
        self.trip.setText(entry.trip)
        self.notes.setText(entry.notes)
        self.notes.home(False)
        self._exchange.fill(entry)

    def _follow_amount(self) -> None:
        self._exchange.suggest([self.amount])

    def _submit(self) -> None:
        opened, amount = self._opened, self.amount.read(parse_money)
        if amount is None or amount <= 0:
            raise self.amount.fault("type an amount above 0, without a minus sign")
        day = self.date.day(opened.date if opened else None)
        currency, rate = self._exchange.read([self.amount])
        entry = replace(opened or JournalEntry(date=day), date=day, notes=self.notes.text())
        if not (opened and self.trip.text() == opened.trip):
            entry = replace(entry, trip=self._recall.trip_spelt(self.trip.text()))
        self.submitted.emit(with_amount(entry, Movement(self.kind.currentText()), amount, currency, rate), opened)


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
        self.expense, self.edit, self.delete = button("Expense…"), button("Edit (Enter)"), button("Delete (Del)")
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
    notes = "" if same_name(entry.notes) == same_name(Movement.of(entry).value) else entry.notes
    return " · ".join(filter(None, [abroad, entry.casino, notes]))


def _figure(amount: Fraction) -> str:
    return editable_text(amount).removeprefix("$")
