"""The table of counts on the Worth tab, and what a counter takes from it to the casino."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from trainer.base.words import capitalised
from trainer.lab.by_count import HEADINGS, CountRow, as_cells, count_rows
from trainer.pricing.price import Priced
from trainer.ui.grid import Column, RowGrid
from trainer.ui.widgets import Panel, button, label, takes_spare_height

_COPY = "Copy"
_LEAST_HEIGHT = 190
_ROOMY = 62  # digits of the text, which hold the longest row


def _column(place: int, title: str) -> Column[CountRow]:
    return Column(title, lambda row: row.cells[place], is_figure=True, is_coloured=title == HEADINGS[-1])


class _CountGrid(RowGrid):
    """Its figures are read across, so all the columns share the spare width."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def spare_padding(self) -> int:
        roomy = _ROOMY * self.fontMetrics().horizontalAdvance("0")
        return max(0, self.viewport().width() - roomy) // (len(HEADINGS) + 1)


class CountTable(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[CountRow] = []
        self._count_name = ""
        self.title, self.copy, self.card = label("", "heading"), button(_COPY), button("Pocket card…")
        columns = [Column[CountRow]("Count", lambda row: row.counts), *map(_column, range(len(HEADINGS)), HEADINGS)]
        self.grid = _CountGrid("Each count", columns, 1 + HEADINGS.index("Bet"))
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        takes_spare_height(self.grid, _LEAST_HEIGHT)
        self.copy.setToolTip("Copy this table, to paste it into a spreadsheet.")
        self.card.setToolTip("Your bets, counts and indices, for a wallet or a phone.")
        self.copy.clicked.connect(self._copy)
        keys = QShortcut(QKeySequence.StandardKey.Copy, self.grid, context=Qt.ShortcutContext.WidgetShortcut)
        keys.activated.connect(self._copy)
        head = QHBoxLayout()
        head.addWidget(self.title, 1)
        head.addWidget(self.copy)
        head.addWidget(self.card)
        self.body.setContentsMargins(12, 8, 12, 10)
        self.body.setSpacing(6)
        self.body.addLayout(head)
        self.body.addWidget(self.grid, 1)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setWordWrap(False)  # a height that goes by the width would let the page squeeze the rows out

    def display(self, priced: Priced) -> None:
        """The highest count comes first, since that is where the money is."""
        self.rows, name = count_rows(priced), priced.table.setup.system.count_name
        self._count_name = capitalised(name)
        self.title.setText(f"By {name}")
        self.copy.setText(_COPY)
        scrolled = self.grid.verticalScrollBar().value()
        self.grid.show_rows(self.rows[::-1])
        self.grid.verticalScrollBar().setValue(scrolled)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(as_cells(self.rows[::-1], self._count_name))
        self.copy.setText("✓ Copied")
