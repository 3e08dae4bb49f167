"""One block of a chart, such as the hard totals, with its axes named."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QTableWidgetItem, QWidget

from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.charts.grid import CODE_ROLE, ChartGrid
from trainer.ui.charts.played import PlayedChart
from trainer.ui.theme import colors
from trainer.ui.widgets import label, tooltip

# In lines of text.
_LEAST_ROW = 1.15
_SMALL_PRINT = 0.65
_MOST_PADDING = 3
_WIDTH_FOR_WORDS = 2.9  # of a column


class BlockGrid(ChartGrid):
    """Its rows share the height that it is given, and scroll only when they could no longer be read."""

    stepped_off = Signal(int)  # -1 above the first row, +1 below the last

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self._row_lines: list[float] = []
        self._played: PlayedChart | None = None
        self.setAccessibleName(f"{notation.BLOCKS[kind]}: your hand by the dealer's card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def lines_needed(self) -> float:
        return sum(self._row_lines)

    def display_played(self, played: PlayedChart, case: str) -> None:
        rows = notation.rows_of(played.strategy.chart, self._kind, case)
        self.blockSignals(True)
        self.setRowCount(len(rows))
        self._played = played
        self.places = {}
        self._row_lines = []
        for row, spots in enumerate(rows):
            self.setVerticalHeaderItem(row, QTableWidgetItem(notation.row_title(spots[0])))
            self._row_lines.append(_LEAST_ROW + _SMALL_PRINT * max(len(played.cells[spot].changes) for spot in spots))
            for column, spot in enumerate(spots):
                item = QTableWidgetItem()
                item.setData(CODE_ROLE, played.cells[spot].code)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, played.described(spot))
                item.setToolTip(tooltip(played.described(spot)))
                self.setItem(row, column, item)
                self.places[spot] = row, column
        self.blockSignals(False)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        self.updateGeometries()
        for chosen in self.selectedIndexes():
            self.scrollTo(chosen)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rowCount():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Up and self.currentRow() == 0:
            self.stepped_off.emit(-1)
        elif event.key() == Qt.Key.Key_Down and self.currentRow() == self.rowCount() - 1:
            self.stepped_off.emit(1)
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance("10,10") + line)
        spare = self.viewport().height() / line - self.lines_needed
        padding = min(max(spare, 0) / max(len(self._row_lines), 1), _MOST_PADDING)
        for row, lines in enumerate(self._row_lines):
            self.setRowHeight(row, int(line * (lines + padding)))
        if self._played:
            self._write_cells(self._played, narrow=self.viewport().width() < _WIDTH_FOR_WORDS * line * len(UPCARDS))

    def _write_cells(self, played: PlayedChart, narrow: bool) -> None:
        for spot, place in self.places.items():
            code = notation.written(played.cells[spot].code)
            if item := self.item(*place):
                item.setText("\n".join([f"{code}*" if spot.case else code, *played.small_print(spot, narrow)]))


class _SidewaysCaption(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(colors().muted))
            painter.translate(0, self.height())
            painter.rotate(-90)
            painter.drawText(self.rect().transposed(), Qt.AlignmentFlag.AlignCenter, self.accessibleName())


class ChartBlock(QWidget):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self.grid = BlockGrid(kind)
        self.title = label(notation.BLOCKS[kind], "heading")
        self.title.setWordWrap(False)
        dealer = label("The dealer's card", "muted")
        dealer.setWordWrap(False)
        cells = QGridLayout(self)
        cells.setContentsMargins(0, 0, 0, 0)
        cells.setSpacing(3)
        cells.addWidget(self.title, 0, 1, Qt.AlignmentFlag.AlignLeft)
        cells.addWidget(dealer, 0, 1, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        cells.addWidget(_SidewaysCaption("Your hand"), 1, 0)
        cells.addWidget(self.grid, 1, 1)
        cells.setRowStretch(1, 1)
        cells.setColumnStretch(1, 1)
