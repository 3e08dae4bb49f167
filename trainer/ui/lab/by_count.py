"""Each count's part of the win, as a plot and as a table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.lab.by_count import HEADINGS, CountRow, as_cells
from trainer.ui.grid import Column, RowGrid
from trainer.ui.lab.plot_panel import PlotPanel
from trainer.ui.widgets import Panel, button, label, takes_spare_height

_COPY = "Copy"
_LEAST_HEIGHT = 170
_ROOMY = 62  # digits of the text, which hold the longest row


def _column(place: int, title: str) -> Column[CountRow]:
    return Column(title, lambda row: row.cells[place], is_figure=True, is_coloured=title == HEADINGS[-1])


class CountPlot(PlotPanel):
    def __init__(self) -> None:
        super().__init__("", "$")

    def display(self, rows: list[CountRow], count_name: str) -> None:
        from trainer.ui.lab.marks import Bars

        self.title.setText(f"Win an hour at each {count_name}")
        ticks: dict[float, str] = {row.count: signed(row.count) for row in rows}
        if len(rows) > 1:
            for end, sign in ((rows[0], "≤"), (rows[-1], "≥")):
                ticks[end.count] = sign * (end.counts != signed(end.count)) + signed(end.count)
        bars = [
            Bars({row.count: row.win for row in rows if (row.win > 0) == wins}, "accent" if wins else "bad")
            for wins in {row.win > 0 for row in rows}
        ]
        weightiest = max(range(len(rows)), key=lambda place: abs(rows[place].win))
        self.draw(ticks, bars, [row.reading for row in rows], weightiest, margin=0.7)


class _CountGrid(RowGrid):
    """Its figures are read across, so all the columns share the spare width."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * 13 // 10)
        self.fit_columns()

    def spare_padding(self) -> int:
        roomy = _ROOMY * self.fontMetrics().horizontalAdvance("0")
        return max(0, self.viewport().width() - roomy) // (len(HEADINGS) + 1)


class CountTable(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[CountRow] = []
        self._count_name = ""
        self.title, self.copy = label(""), button(_COPY)
        self.copy.setProperty("role", "view")
        columns = [Column[CountRow]("Count", lambda row: row.counts), *map(_column, range(len(HEADINGS)), HEADINGS)]
        self.grid = _CountGrid("Each count", columns, 1 + HEADINGS.index("Bet"))
        takes_spare_height(self.grid, _LEAST_HEIGHT)
        self.copy.setToolTip("Copy this table, to paste it into a spreadsheet.")
        self.copy.clicked.connect(self._copy)
        keys = QShortcut(QKeySequence.StandardKey.Copy, self.grid, context=Qt.ShortcutContext.WidgetShortcut)
        keys.activated.connect(self._copy)
        head = QHBoxLayout()
        head.addWidget(self.title, 1)
        head.addWidget(self.copy)
        self.body.setContentsMargins(12, 5, 12, 10)
        self.body.setSpacing(4)
        self.body.addLayout(head)
        self.body.addWidget(self.grid, 1)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setWordWrap(False)  # a height that goes by the width would let the page squeeze the rows out

    def display(self, rows: list[CountRow], name: str) -> None:
        """The highest count comes first, since that is where the money is."""
        self.rows = rows
        self._count_name = capitalised(name)
        self.title.setText(f"By {name}")
        self.copy.setText(_COPY)
        scrolled = self.grid.verticalScrollBar().value()
        self.grid.show_rows(self.rows[::-1])
        self.grid.verticalScrollBar().setValue(scrolled)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_cells(self.rows[::-1], self._count_name))
        self.copy.setText("✓ Copied")
