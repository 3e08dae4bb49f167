"""The lists of sessions and of totals."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.luck import hours_figure
from trainer.journal.summary import Total, totals_by
from trainer.ui.grid import Column, RowGrid
from trainer.ui.widgets import button, label

_UNKNOWN = "–"


def preview_grid() -> RowGrid:
    """For a spreadsheet's sessions as they were read, each with whether it is new."""

    def money(amount: Fraction | float | None, signed: bool = False) -> str:
        return "" if amount is None else money_text(amount, signed)

    columns: list[Column[tuple[JournalEntry, Enum]]] = [
        Column("Status", lambda row: row[1].value),
        Column("Date", lambda row: short_date(row[0].date)),
        Column("Casino", lambda row: row[0].casino),
        Column("Game", lambda row: row[0].game),
        Column("Hours", lambda row: shown(row[0].hours) if row[0].hours else "", True),
        Column("Buy-in", lambda row: money(row[0].buy_in), True),
        Column("Cash-out", lambda row: money(row[0].cash_out), True),
        Column("Result", lambda row: money(row[0].result, signed=True), True),
        Column("Expected", lambda row: money(row[0].expected, signed=True), True),
        Column("Notes", lambda row: row[0].notes),
    ]
    return RowGrid("The sessions as they were read", columns, len(columns) - 1)


class SessionsTab(QWidget):
    edit_wanted = Signal(object)  # an entry
    deletion_wanted = Signal(object)  # a list of them

    def __init__(self) -> None:
        super().__init__()
        self._waiting: set[str] = set()
        columns: list[Column[JournalEntry]] = [
            Column("Date", lambda entry: short_date(entry.date)),
            Column("Casino", lambda entry: entry.casino),
            Column("Hours", lambda entry: hours_figure(float(entry.hours)) if entry.hours else _UNKNOWN, True),
            Column("Result", lambda entry: money_text(entry.result, signed=True), True, True),
            Column("Expected", self._expectation, True),
            Column("Table", lambda entry: entry.game),
            Column("Notes", lambda entry: entry.notes),
        ]
        self.grid = RowGrid("Your sessions", columns, stretched=len(columns) - 1)
        self.edit, self.delete, foot = button("Edit (Enter)"), button("Delete (Del)"), QHBoxLayout()
        self.edit.clicked.connect(self._edit)
        self.delete.clicked.connect(self._delete)
        self.grid.doubleClicked.connect(self._edit)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        foot.addWidget(self.edit)
        foot.addWidget(self.delete)
        foot.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.grid, 1)
        column.addLayout(foot)

    def display(self, entries: Sequence[JournalEntry], waiting: set[str]) -> None:
        """The latest first. The selection stays on its session, or else in its place."""
        chosen, place = [entry.id for entry in self.grid.selected()[:1]], self.grid.currentIndex().row()
        self._waiting, rows = waiting, entries[::-1]
        self.grid.show_rows(rows)
        place = next((at for at, entry in enumerate(rows) if entry.id in chosen), min(place, len(rows) - 1))
        self.grid.selectRow(max(place, 0))
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._edit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not event.isAutoRepeat():
            self._delete()
        else:
            super().keyPressEvent(event)

    def _expectation(self, entry: JournalEntry) -> str:
        if entry.expected is None:
            return "working…" if entry.id in self._waiting else _UNKNOWN
        swing = f" ± {money_text(round(entry.deviation))}" if entry.deviation else ""
        return money_text(round(entry.expected), signed=True) + swing

    def _enable(self) -> None:
        chosen = len(self.grid.selected())
        self.edit.setEnabled(chosen == 1)
        self.delete.setEnabled(chosen > 0)

    def _edit(self) -> None:
        if len(chosen := self.grid.selected()) == 1:
            self.edit_wanted.emit(chosen[0])

    def _delete(self) -> None:
        if chosen := self.grid.selected():
            self.deletion_wanted.emit(chosen)


class TotalsTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.casinos, self.tables = _totals_grid("Casino"), _totals_grid("Table")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.casinos, 1)
        column.addWidget(self.tables, 1)
        column.addWidget(label("The gaps between these results are mostly luck. Choose games in the Lab.", "help"))

    def display(self, entries: Sequence[JournalEntry]) -> None:
        self.casinos.show_rows(totals_by(entries, lambda entry: entry.casino))
        self.tables.show_rows(totals_by(entries, lambda entry: entry.game))


def _totals_grid(title: str) -> RowGrid:
    columns: list[Column[Total]] = [
        Column(title, lambda total: total.name or "Not noted"),
        Column("Sessions", lambda total: f"{total.sessions:,}", True),
        Column("Hours", lambda total: hours_figure(total.hours), True),
        Column("Result", lambda total: money_text(total.result, signed=True), True, True),
        Column(
            "An hour",
            lambda total: _UNKNOWN if total.hourly is None else money_text(round(total.hourly), signed=True),
            True,
        ),
        Column("Expected", _total_expected, True),
    ]
    return RowGrid(f"Results by {title.lower()}", columns, stretched=0)


def _total_expected(total: Total) -> str:
    if total.expected is None:
        return _UNKNOWN
    part = f" in {total.with_expected:,} of them" if total.with_expected < total.sessions else ""
    return money_text(round(total.expected), signed=True) + part
