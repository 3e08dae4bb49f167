"""The Journal's list of sessions: all of them, or those of one trip, month, year, table or casino."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.money import money_text
from trainer.base.words import counted, short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.luck import hours_figure
from trainer.journal.wording import typed_result
from trainer.ui.grid import Column
from trainer.ui.journal.lists import UNKNOWN, BookGrid, gain
from trainer.ui.widgets import button, in_a_row, one_line

_NARROWEST_NAME = 11  # in digits of the text


@dataclass(frozen=True)
class Subset:
    name: str
    holds: Callable[[JournalEntry], bool]


class _SessionsGrid(BookGrid):
    def fit_columns(self) -> None:
        """The casino's name gives way before a result is cut in two. A trip may not be in the measured rows."""
        super().fit_columns()
        casino, net, trip = map(self._titles.index, ("Casino", "Net", "Trip"))
        least = _NARROWEST_NAME * self.fontMetrics().horizontalAdvance("0")
        lacking = max(0, sum(map(self.columnWidth, range(net + 1))) - self.viewport().width())
        self.setColumnWidth(casino, max(least, self.columnWidth(casino) - lacking))
        self.setColumnWidth(trip, max(least, self.columnWidth(trip)))


class SessionsTab(QWidget):
    edit_wanted = Signal(object)  # an entry
    deletion_wanted = Signal(object)  # a list of them
    trip_wanted = Signal(object)  # a list too

    def __init__(self) -> None:
        super().__init__()
        self.subset: Subset | None = None
        self._sessions: Sequence[JournalEntry] = ()
        self._waiting: set[str] = set()
        columns: list[Column[JournalEntry]] = [
            Column("Date", lambda entry: short_date(entry.date)),
            Column("Casino", lambda entry: entry.casino),
            Column("Hours", lambda entry: hours_figure(float(entry.hours)) if entry.hours else UNKNOWN, True),
            Column("Result", lambda entry: gain(entry.result), True, True),
            Column("Net", lambda entry: gain(entry.net), True, True),
            Column("Expected", self._expectation, True),
            Column("Trip", lambda entry: entry.trip),
            Column("In its currency", typed_result, True),
            Column("Table", lambda entry: entry.game),
            Column("Notes", lambda entry: entry.notes),
        ]
        self.about, self.show_all, top = one_line("", "name"), button("Show all (Esc)"), QHBoxLayout()
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.grid = _SessionsGrid("Your sessions", columns, stretched=len(columns) - 1)
        self.edit, self.delete, self.trip = button("Edit (Enter)"), button("Delete (Del)"), button("Trip…")
        self.trip.setToolTip("Put the selected sessions into a trip, or take them out of it.")
        self.show_all.clicked.connect(self._show_all)
        self.edit.clicked.connect(self._edit)
        self.delete.clicked.connect(self._delete)
        self.trip.clicked.connect(lambda: self.trip_wanted.emit(self.grid.selected()))
        self.grid.opened.connect(self._edit)
        self.grid.selectionModel().selectionChanged.connect(self._enable)
        top.addWidget(self.about, 1)
        top.addWidget(self.show_all)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addLayout(top)
        column.addWidget(self.grid, 1)
        column.addLayout(in_a_row(self.edit, self.delete, self.trip))

    def display(self, sessions: Sequence[JournalEntry], waiting: set[str]) -> None:
        """The latest first. A subset that has lost its last session gives way to the whole."""
        self._sessions, self._waiting = sessions, waiting
        if not (rows := list(filter(self.subset.holds, sessions)) if self.subset else []):
            self.subset, rows = None, list(sessions)
        self.about.setText(f"{self.subset.name}: {counted(len(rows), 'session')}" if self.subset else "")
        for each in (self.about, self.show_all):
            each.setVisible(self.subset is not None)
        in_use = {
            "Net": any(entry.has_costs for entry in rows),
            "Trip": any(entry.trip for entry in rows),
            "In its currency": any(entry.currency for entry in rows),
        }
        self.grid.display(rows[::-1], lambda entry: entry.id, [title for title, used in in_use.items() if not used])
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.subset:
            self._show_all()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not event.isAutoRepeat():
            self._delete()
        else:
            super().keyPressEvent(event)

    def _show_all(self) -> None:
        self.subset = None
        self.grid.setFocus()
        self.display(self._sessions, self._waiting)

    def _expectation(self, entry: JournalEntry) -> str:
        if entry.expected is None:
            return "working…" if entry.id in self._waiting else UNKNOWN
        swing = f" ± {money_text(round(entry.deviation))}" if entry.deviation else ""
        return gain(round(entry.expected)) + swing

    def _enable(self) -> None:
        chosen = len(self.grid.selected())
        self.edit.setEnabled(chosen == 1)
        self.delete.setEnabled(chosen > 0)
        self.trip.setEnabled(chosen > 0)

    def _edit(self) -> None:
        if chosen := self.grid.chosen:
            self.edit_wanted.emit(chosen)

    def _delete(self) -> None:
        if chosen := self.grid.selected():
            self.deletion_wanted.emit(chosen)
