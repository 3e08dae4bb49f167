"""A chart as a coloured grid."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from trainer.counting.chart import Chart, Spot
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.theme import colors

_LEFT = Qt.ItemDataRole.UserRole  # to basic strategy
CODE_ROLE = Qt.ItemDataRole.UserRole + 2


class _CellPainter(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        c, box = colors(), QRectF(option.rect).adjusted(1, 1, -1, -1)
        code, *indices = (index.data() or "").split("\n")
        is_cell = bool(index.flags() & Qt.ItemFlag.ItemIsEnabled)
        font = QFont(option.font)
        font.setBold(True)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_cell:
            chosen = option.state & QStyle.StateFlag.State_Selected
            painter.setPen(QPen(QColor(c.text), 2) if chosen else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(notation.fill(index.data(CODE_ROLE), c.dark)))
            if index.data(_LEFT):
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(QColor(c.text if chosen else c.outline), 2 if chosen else 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(c.text if is_cell and not index.data(_LEFT) else c.muted))
        painter.setFont(font)
        line = min(option.fontMetrics.height() * 0.9, box.height() / (len(indices) + 1.2))
        box.translate(0, -line * len(indices) / 2)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, code)
        font.setBold(False)
        for text in indices:
            widest = (box.width() - 4) / option.fontMetrics.horizontalAdvance(text)
            share = min(0.78, widest, 1.1 * line / option.fontMetrics.height())
            font.setPointSizeF(option.font.pointSizeF() * share)
            painter.setFont(font)
            box.translate(0, line)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


class ChartGrid(QTableWidget):
    picked = Signal(object)  # a Spot

    def __init__(self) -> None:
        super().__init__(0, len(UPCARDS))
        self.places: dict[Spot, tuple[int, int]] = {}
        self.setAccessibleName("Chart: your hand by the dealer's upcard")
        self.setItemDelegate(_CellPainter(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalHeaderLabels([notation.upcard_title(up) for up in UPCARDS])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verticalHeader().setStyleSheet("QHeaderView::section { border: 0; padding: 0 4px; }")
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding-left: 0; padding-right: 0; }")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setMinimumSectionSize(16)
        self.itemSelectionChanged.connect(self._announce)

    def display(self, chart: Chart, case: str = "") -> None:
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self._remove_rows()
        for kind, title in notation.BLOCKS.items():
            row = self._add_row("", 0)
            for column in range(len(UPCARDS)):
                item = QTableWidgetItem("" if column else title)
                item.setFlags(Qt.ItemFlag.NoItemFlags)
                self.setItem(row, column, item)
            self.setSpan(row, 0, 1, len(UPCARDS))
            for spots in notation.rows_of(chart, kind, case):
                self._add_cells(chart, spots)
        self.blockSignals(False)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, left: set[Spot], differing: set[Spot]) -> None:
        """Of the cells on display: those left to basic strategy, and those unlike the computed chart."""
        for spot, place in self.places.items():
            if (item := self.item(*place)) and (spot in left or spot in differing):
                words = "Left to basic strategy" if spot in left else "Differs from the computed chart"
                item.setData(_LEFT, spot in left)
                if spot in differing:
                    item.setText(f"≠ {item.text()}")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)

    def select(self, spot: Spot | None) -> None:
        self.blockSignals(True)
        if spot in self.places:
            self.setCurrentCell(*self.places[spot])
        else:
            self.clearSelection()
        self.blockSignals(False)

    def _remove_rows(self) -> None:
        self.clearSpans()
        self.setRowCount(0)
        self.places = {}

    def _add_row(self, title: str, indices: int) -> int:
        row, line = self.rowCount(), self.fontMetrics().height()
        self.insertRow(row)
        self.setVerticalHeaderItem(row, QTableWidgetItem(title))
        self.setRowHeight(row, round(line * (1.4 + 0.7 * indices)))
        return row

    def _add_cells(self, chart: Chart, spots: list[Spot]) -> None:
        row = self._add_row(notation.row_title(spots[0]), max(len(chart.cells[spot].indices) for spot in spots))
        for column, spot in enumerate(spots):
            cell = chart.cells[spot]
            code = notation.written(cell.code) + "*" * bool(spot.case)
            item = QTableWidgetItem("\n".join([code, *map(notation.short, cell.indices)]))
            item.setData(CODE_ROLE, cell.code)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, notation.described(spot, cell))
            self.setItem(row, column, item)
            self.places[spot] = row, column

    def _announce(self) -> None:
        chosen = {(index.row(), index.column()) for index in self.selectedIndexes()}
        if spot := next((spot for spot, place in self.places.items() if place in chosen), None):
            self.picked.emit(spot)
