"""The Journal's totals by month, year, trip or table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.history.journal.entry import JournalEntry, same_name
from trainer.journal.summary import Total, by_month, by_table, by_trip, by_year
from trainer.journal.wording import dates_of, total_in_words
from trainer.ui.journal.lists import NOT_NOTED, TotalsGrid
from trainer.ui.journal.sessions import Subset
from trainer.ui.switch import Switch
from trainer.ui.widgets import button, in_a_row, label

MOSTLY_LUCK = "The gaps between these results are mostly luck. Choose games in the Lab."
_NO_TRIPS = "To make a trip, select its sessions on the Sessions tab and choose Trip."


@dataclass(frozen=True)
class _Grouping:
    title: str
    totals: Callable[[Sequence[JournalEntry]], list[Total]]
    key: Callable[[JournalEntry], object]  # the same for all the entries of a row
    nameless: str = NOT_NOTED


def _latest_first(totals: list[Total]) -> list[Total]:
    return sorted(totals, key=lambda total: (bool(total.name), total.first), reverse=True)


_TRIPS = _Grouping("Trip", lambda entries: _latest_first(by_trip(entries)), lambda e: same_name(e.trip), "No trip")
_TABLES = _Grouping("Table", by_table, lambda entry: same_name(entry.game))
_GROUPINGS = (
    _Grouping("Month", lambda entries: by_month(entries)[::-1], lambda entry: entry.date.replace(day=1)),
    _Grouping("Year", lambda entries: by_year(entries)[::-1], lambda entry: entry.date.year),
    _TRIPS,
    _TABLES,
)


class TotalsTab(QWidget):
    sessions_wanted = Signal(object)  # a Subset

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[JournalEntry] = ()
        self.switch, self._stack = Switch("Totals by", (f"{each.title}s" for each in _GROUPINGS)), QStackedWidget()
        self._grids = [TotalsGrid(f"Totals by {each.title.lower()}", each.title, each.nameless) for each in _GROUPINGS]
        self.about, self.hint, self.sessions = label("", "muted"), label("", "help"), button("Show sessions (Enter)")
        for grid in self._grids:
            self._stack.addWidget(grid)
            grid.opened.connect(self._open)
            grid.selectionModel().selectionChanged.connect(self._describe)
        self.switch.changed.connect(lambda: self.display(self._entries))
        self.sessions.clicked.connect(self._open)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.switch)
        column.addWidget(self._stack, 1)
        column.addWidget(self.about)
        column.addWidget(self.hint)
        column.addLayout(in_a_row(self.sessions))

    @property
    def grid(self) -> TotalsGrid:
        return self._grids[self.switch.place]

    @property
    def _grouping(self) -> _Grouping:
        return _GROUPINGS[self.switch.place]

    def display(self, entries: Sequence[JournalEntry]) -> None:
        self._entries, grouping = entries, self._grouping
        totals = grouping.totals(entries)
        has_trips = grouping is _TRIPS and any(total.name for total in totals)
        self._stack.setCurrentWidget(self.grid)
        self.grid.show_totals(totals, with_dates=has_trips)
        self.hint.setText({_TABLES: MOSTLY_LUCK, _TRIPS: "" if has_trips else _NO_TRIPS}.get(grouping, ""))
        self.hint.setVisible(bool(self.hint.text()))
        self._describe()

    def _describe(self) -> None:
        total = self.grid.chosen
        self.sessions.setEnabled(bool(total and total.sessions))
        dates = f"{dates_of(total)}." if total and total.name and self._grouping is _TRIPS else ""
        self.about.setText(sentences(dates, total_in_words(total)) if total else "")

    def _open(self) -> None:
        if (total := self.grid.chosen) and total.sessions:
            key_of = self._grouping.key
            key = key_of(total.entries[0])
            self.sessions_wanted.emit(Subset(total.name or self._grouping.nameless, lambda entry: key_of(entry) == key))
