"""The Journal's list of casinos, and the page of each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from trainer.base.words import sentences, short_date
from trainer.history.journal.entry import same_name
from trainer.history.journal.incident import Incident
from trainer.journal.casinos import KnownCasino, standing
from trainer.journal.luck import hours_figure
from trainer.journal.wording import total_in_words
from trainer.ui.grid import Column
from trainer.ui.journal.lists import NOT_NOTED, UNKNOWN, BookGrid, TotalsGrid, gain
from trainer.ui.journal.sessions import Subset
from trainer.ui.journal.totals import MOSTLY_LUCK
from trainer.ui.widgets import button, in_a_row, label, scrolling, tab_after, takes_spare_height

_MARK = "Backed off or barred…"
_LINES_OF_TABLES = 6


class CasinosTab(QStackedWidget):
    sessions_wanted = Signal(object)  # a Subset
    renaming_wanted = Signal(str)
    incident_wanted = Signal(str, object)  # a casino, and the incident to change or None for a new one

    def __init__(self) -> None:
        super().__init__()
        self._casinos: Sequence[KnownCasino] = ()
        self._opened: str | None = None  # by `same_name`
        columns: list[Column[KnownCasino]] = [
            Column("Casino", lambda casino: casino.name or NOT_NOTED),
            Column("Standing", lambda casino: worst.title if (worst := standing(casino.incidents)) else ""),
            Column("Last visit", lambda casino: short_date(day) if (day := casino.last_visit) else UNKNOWN),
            Column("Sessions", lambda casino: f"{casino.total.sessions:,}", True),
            Column("Hours", lambda casino: hours_figure(casino.total.hours), True),
            Column("Result", lambda casino: gain(casino.total.result), True, True),
            Column("Net", lambda casino: gain(casino.total.net), True, True),
        ]
        self._list, self.grid = QWidget(), BookGrid("Your casinos", columns, 0, ("Sessions", "Last visit", "Hours"))
        self.grid.setSelectionMode(BookGrid.SelectionMode.SingleSelection)
        self.open, self.mark, self._caution = button("Open (Enter)"), button(_MARK), label(MOSTLY_LUCK, "help")
        column = QVBoxLayout(self._list)
        column.setContentsMargins(0, 12, 0, 0)
        column.addWidget(self.grid, 1)
        column.addWidget(self._caution)
        column.addLayout(in_a_row(self.open, self.mark))
        self.page = CasinoPage(self)
        self.addWidget(self._list)
        self.addWidget(self.page)
        self.grid.opened.connect(self._open_chosen)
        self.open.clicked.connect(self._open_chosen)
        self.mark.clicked.connect(lambda: self.incident_wanted.emit(getattr(self.grid.chosen, "name", ""), None))
        self.page.back.clicked.connect(partial(self.go_to, None))

    def display(self, casinos: Sequence[KnownCasino]) -> None:
        self._casinos = casinos
        self._caution.setVisible(len(casinos) > 1)
        idle = [] if any(casino.incidents for casino in casinos) else ["Standing"]
        idle += [] if any(casino.total.has_costs for casino in casinos) else ["Net"]
        self.grid.display(casinos, lambda casino: same_name(casino.name), idle)
        self._show()

    def go_to(self, name: str | None) -> None:
        """That casino's page, or with None the list."""
        self._opened = None if name is None else same_name(name)
        self._show()
        (self.grid if self._opened is None else self.page.back).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._opened is not None:
            self.go_to(None)
        else:
            super().keyPressEvent(event)

    def _open_chosen(self) -> None:
        if casino := self.grid.chosen:
            self.go_to(casino.name)

    def _show(self) -> None:
        place = next((at for at, each in enumerate(self._casinos) if same_name(each.name) == self._opened), None)
        if place is None:
            self._opened = None
        else:
            self.grid.selectRow(place)
            self.page.display(self._casinos[place])
        self.setCurrentWidget(self._list if place is None else self.page)


class CasinoPage(QWidget):
    def __init__(self, tab: CasinosTab) -> None:
        super().__init__()
        self._tab, self._name = tab, ""
        self._shown: Sequence[Incident] = ()
        self.lines: list[IncidentLine] = []
        self.title, self.back, top = label("", "heading"), button("All casinos (Esc)"), QHBoxLayout()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.about, self.tables = label(""), TotalsGrid("The tables of this casino", "Table")
        self.sessions, self.mark, self.rename = button("Sessions"), button(_MARK), button("Rename…")
        takes_spare_height(self.tables, _LINES_OF_TABLES * self.fontMetrics().height())
        top.addWidget(self.title, 1)
        top.addWidget(self.back, 0, Qt.AlignmentFlag.AlignTop)
        sheet, self._incidents = QWidget(), QVBoxLayout()
        inside = QVBoxLayout(sheet)
        inside.setContentsMargins(0, 0, 0, 0)
        inside.addLayout(self._incidents)
        inside.addWidget(self.about)
        inside.addWidget(self.tables, 1000)
        inside.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        column.addLayout(top)
        column.addWidget(scrolling(sheet), 1)
        column.addLayout(in_a_row(self.sessions, self.mark, self.rename))
        self.sessions.clicked.connect(lambda: self._show_sessions(None))
        self.tables.opened.connect(lambda: self._show_sessions(getattr(self.tables.chosen, "name", None)))
        self.mark.clicked.connect(lambda: tab.incident_wanted.emit(self._name, None))
        self.rename.clicked.connect(lambda: tab.renaming_wanted.emit(self._name))

    def display(self, casino: KnownCasino) -> None:
        self._name, day = casino.name, casino.last_visit
        self.title.setText(casino.name or "Sessions without a casino")
        visit = f"Your last visit was on {short_date(day)}." if day else ""
        self.about.setText(sentences(visit, total_in_words(casino.total)))
        self.tables.show_totals(casino.tables)
        self.tables.setVisible(bool(casino.total.sessions))
        self.sessions.setEnabled(bool(casino.total.sessions))
        self.mark.setEnabled(bool(casino.name))
        if list(casino.incidents) != self._shown:
            self._list_incidents(casino.incidents)

    def _list_incidents(self, incidents: Sequence[Incident]) -> None:
        for line in self.lines:
            line.hide()
            line.deleteLater()
        self._shown, self.lines = list(incidents), [IncidentLine(each) for each in incidents]
        before: QWidget = self.back
        for line, incident in zip(self.lines, incidents, strict=True):
            line.change.clicked.connect(lambda *_, each=incident: self._tab.incident_wanted.emit(self._name, each))
            self._incidents.addWidget(line)
            tab_after(before, line)
            before = line.change

    def _show_sessions(self, table: str | None) -> None:
        casino, game = same_name(self._name), same_name(table or "")
        name = ", ".join(each or NOT_NOTED for each in (self._name, table) if each is not None)
        self._tab.sessions_wanted.emit(
            Subset(
                name,
                lambda entry: same_name(entry.casino) == casino and (table is None or same_name(entry.game) == game),
            )
        )


class IncidentLine(QWidget):
    def __init__(self, incident: Incident) -> None:
        super().__init__()
        self.words = label(sentences(f"{incident.in_words}.", incident.note), "bad" if incident.is_bar else "warn")
        self.words.setMinimumWidth(1)  # a long word in a note must not widen the page
        self.change, row = button("Change…"), QHBoxLayout(self)
        self.change.setAccessibleDescription(incident.in_words)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.words, 1)
        row.addWidget(self.change, 0, Qt.AlignmentFlag.AlignTop)
