"""A chart as a coloured grid."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from trainer.counting.chart import Spot
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.practice.played_chart import BLOCKS, GridRow, PlayedChart
from trainer.ui.theme import colors
from trainer.ui.widgets import tooltip

_DASHED = Qt.ItemDataRole.UserRole
_CODE = Qt.ItemDataRole.UserRole + 2
_MOST_SMALL_LINES = 2  # for the hands of a square that has several


def box_text(played: PlayedChart, place: Spot, narrow: bool) -> str:
    """The code, and under it the small print."""
    square, lines = played.squares[place], played.small_print(place, narrow)
    if len(square.hands) > 1 and len(lines) > _MOST_SMALL_LINES:
        lines[_MOST_SMALL_LINES - 1 :] = [f"{len(lines) - _MOST_SMALL_LINES + 1} more"]
    return "\n".join([square.written, *lines])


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
            painter.setBrush(QColor(notation.fill(index.data(_CODE), c.dark)))
            if index.data(_DASHED):
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(QColor(c.text if chosen else c.outline), 2 if chosen else 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(c.text if is_cell and not index.data(_DASHED) else c.muted))
        if is_cell and (fit := (box.width() - 2) / max(QFontMetricsF(font).horizontalAdvance(code), 1)) < 1:
            font.setPointSizeF(option.font.pointSizeF() * fit)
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
        self.places: dict[Spot, tuple[int, int]] = {}  # a box may hold many cells, and its first is picked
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
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 2px 0; }")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setMinimumSectionSize(16)
        self.itemSelectionChanged.connect(self._announce)

    def display(self, played: PlayedChart) -> None:
        """Every block, one under the other."""
        scrolled, line = self.verticalScrollBar().value(), self.fontMetrics().height()
        self.blockSignals(True)
        self.clearSpans()
        self.setRowCount(0)
        self.places = {}
        for kind, rows in played.blocks.items():
            if rows:
                self._add_title(BLOCKS[kind])
            for each in rows:
                small_lines = self._add_row(played, each)
                self.setRowHeight(self.rowCount() - 1, round(line * (1.4 + 0.7 * small_lines)))
        self.blockSignals(False)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, left: set[Spot], differing: set[Spot]) -> None:
        """The boxes whose cells are all left to basic strategy, and those with one unlike the computed chart."""
        given = {place for spot, place in self.places.items() if spot not in left}
        differs = {place for spot, place in self.places.items() if spot in differing}
        for place in set(self.places.values()):
            if (item := self.item(*place)) and (place not in given or place in differs):
                words = "Differs from the computed chart" if place in differs else "Left to basic strategy"
                item.setData(_DASHED, place not in given)
                if place in differs:
                    item.setText(f"≠ {item.text()}")
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)

    def spot_at(self, row: int, column: int) -> Spot:
        return next(spot for spot, place in self.places.items() if place == (row, column))

    def select(self, spot: Spot | None) -> None:
        self.blockSignals(True)
        if spot in self.places:
            self.setCurrentCell(*self.places[spot])
        else:
            self.clearSelection()
        self.blockSignals(False)

    def _add_title(self, title: str) -> None:
        row = self.rowCount()
        self.insertRow(row)
        self.setVerticalHeaderItem(row, QTableWidgetItem(""))
        self.setRowHeight(row, round(1.4 * self.fontMetrics().height()))
        for column in range(len(UPCARDS)):
            item = QTableWidgetItem("" if column else title)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.setItem(row, column, item)
        self.setSpan(row, 0, 1, len(UPCARDS))

    def _add_row(self, played: PlayedChart, shown: GridRow) -> int:
        """Returns the most lines of small print in a box."""
        row, most = self.rowCount(), 0
        self.insertRow(row)
        self.setVerticalHeaderItem(row, QTableWidgetItem(shown.title))
        for column, places in enumerate(shown.places):
            item, words = QTableWidgetItem(box_text(played, places[0], narrow=True)), played.described(places[0])
            item.setData(_CODE, played.squares[places[0]].code)
            item.setData(_DASHED, played.is_borrowed(places[0]))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
            item.setToolTip(tooltip(words))
            self.setItem(row, column, item)
            spots = [hands.spot for place in places for hands in played.squares[place].hands]
            self.places |= dict.fromkeys([*spots, *places], (row, column))
            most = max(most, item.text().count("\n"))
        return most

    def _announce(self) -> None:
        for index in self.selectedIndexes():
            self.picked.emit(self.spot_at(index.row(), index.column()))
