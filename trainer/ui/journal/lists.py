"""What the Journal's lists share: a grid that leaves out idle columns, and the columns of a total."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent

from trainer.base.money import money_text
from trainer.journal.luck import hours_figure
from trainer.journal.summary import Total
from trainer.journal.wording import dates_of, expected_of
from trainer.ui.grid import Column, RowGrid

UNKNOWN, NOT_NOTED = "–", "Not noted"
_NAME_WIDTH = 16  # in digits of the text
_ROW_HEIGHT = 1.75  # in lines of text


class BookGrid(RowGrid):
    """`spare` names the columns that give way, in that order, before the stretched one gets too narrow."""

    opened = Signal()  # by Enter or a double click

    def __init__(self, name: str, columns: Sequence[Column[Any]], stretched: int, spare: Sequence[str] = ()) -> None:
        super().__init__(name, columns, stretched)
        self._titles, self._spare = [column.title for column in columns], spare
        self._idle: Collection[str] = ()
        self.doubleClicked.connect(self.opened)

    @property
    def chosen(self) -> Any:
        """The selected row, if there is just one."""
        return rows[0] if len(rows := self.selected()) == 1 else None

    def display(self, rows: Sequence[Any], key: Callable[[Any], object], idle: Collection[str] = ()) -> None:
        """The selection stays on its row, which is known by `key`, or else in its place."""
        chosen, place = [key(row) for row in self.selected()[:1]], self.currentIndex().row()
        self._idle = idle
        self.show_rows(rows)
        place = next((at for at, row in enumerate(rows) if key(row) in chosen), min(place, len(rows) - 1))
        self.selectRow(max(place, 0))

    def fit_columns(self) -> None:
        for place in range(len(self._titles)):
            self.showColumn(place)
        super().fit_columns()
        self.verticalHeader().setDefaultSectionSize(round(_ROW_HEIGHT * self.fontMetrics().height()))
        least = _NAME_WIDTH * self.fontMetrics().horizontalAdvance("0")
        widths = {title: self.columnWidth(at) for at, title in enumerate(self._titles) if title not in self._idle}
        widths[self._titles[self._stretched]] = least
        spare = {title: widths.pop(title) for title in reversed(self._spare) if title in widths}
        for title, width in spare.items():
            if sum(widths.values()) + width <= self.width() - self.verticalScrollBar().sizeHint().width():
                widths[title] = width
        for place, title in enumerate(self._titles):
            self.setColumnHidden(place, title not in widths)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.opened.emit()


class TotalsGrid(BookGrid):
    def __init__(self, name: str, title: str, nameless: str = NOT_NOTED) -> None:
        columns: list[Column[Total]] = [
            Column(title, lambda total: total.name or nameless),
            Column("Dates", lambda total: dates_of(total) if total.name else ""),
            Column("Sessions", lambda total: f"{total.sessions:,}", True),
            Column("Hours", lambda total: hours_figure(total.hours), True),
            Column("Result", lambda total: gain(total.result), True, True),
            Column("An hour", lambda total: UNKNOWN if total.hourly is None else gain(round(total.hourly)), True),
            Column("Costs", lambda total: money_text(total.costs), True),
            Column("Net", lambda total: gain(total.net), True, True),
            Column("Expected", lambda total: expected_of(total) or UNKNOWN, True),
        ]
        super().__init__(name, columns, 0, ("An hour", "Dates", "Costs", "Expected", "Sessions", "Hours"))
        self.setSelectionMode(BookGrid.SelectionMode.SingleSelection)

    def show_totals(self, totals: Sequence[Total], with_dates: bool = False) -> None:
        idle = [] if any(total.has_costs for total in totals) else ["Costs", "Net"]
        self.display(totals, lambda total: total.name, idle if with_dates else [*idle, "Dates"])


def gain(amount: Fraction | float) -> str:
    return money_text(amount, signed=True)
