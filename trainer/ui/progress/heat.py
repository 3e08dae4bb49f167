"""The chart as a heat map. Each cell carries its figure, so colour only repeats it."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableWidgetItem

from trainer.coach.progress.leaks import plays_in_words
from trainer.counting.chart import INSURANCE_SPOT, ROWS, Spot
from trainer.game.cards import UPCARDS
from trainer.history.review import FEW, Plays
from trainer.ui.charts import notation
from trainer.ui.charts.grid import ChartGrid
from trainer.ui.theme import colors

_HEAT = Qt.ItemDataRole.UserRole
_FEW_ANSWERS = Qt.ItemDataRole.UserRole + 1
_HOTTEST_RATE = 0.5


class _HeatPainter(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        c, box = colors(), QRectF(option.rect).adjusted(1, 1, -1, -1)
        text, heat = index.data() or "", index.data(_HEAT)
        few, fill = bool(index.data(_FEW_ANSWERS)), QColor(c.bad if heat else c.hover)
        if heat:
            fill.setAlphaF((0.08 + 0.42 * heat) * (0.4 if few else 1))
        font = QFont(option.font)
        font.setPointSizeF(font.pointSizeF() * 0.88)
        font.setBold(not few and heat != 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.setPen(QPen(QColor(c.text), 2) if chosen else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(Qt.BrushStyle.NoBrush if heat is None else fill)
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(c.text if heat else c.muted))
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


class HeatGrid(ChartGrid):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your mistakes: hand by the dealer's upcard")
        self.setItemDelegate(_HeatPainter(self))

    def display_heat(self, cells: Mapping[Spot, Plays], by_cost: bool) -> None:
        """Only the rows that have been played."""
        dearest = max([1e-9, *(plays.cost for plays in cells.values())]) if by_cost else None
        played = {(spot.kind, spot.row) for spot in cells}
        self.blockSignals(True)
        self._remove_rows()
        for kind, title in notation.BLOCKS.items():
            rows = [row for row in ROWS[kind] if (kind, row) in played]
            if rows:
                self._add_caption(self._add_row("", 0), title, len(UPCARDS))
            for row in rows:
                line = self._add_row(notation.row_title(Spot(kind, row, UPCARDS[0])), 0)
                for column, up in enumerate(UPCARDS):
                    spot = Spot(kind, row, up)
                    self.setItem(line, column, _item(spot, cells.get(spot), dearest))
                    self.places[spot] = line, column
        if INSURANCE_SPOT in cells:
            line = self._add_row("", 0)
            column = UPCARDS.index(INSURANCE_SPOT.up)
            self._add_caption(line, "Insurance against an ace", column)
            self.setItem(line, column, _item(INSURANCE_SPOT, cells[INSURANCE_SPOT], dearest))
            self.places[INSURANCE_SPOT] = line, column
        self.blockSignals(False)

    def _add_caption(self, line: int, text: str, columns: int) -> None:
        caption = QTableWidgetItem(text)
        caption.setFlags(Qt.ItemFlag.NoItemFlags)
        self.setItem(line, 0, caption)
        self.setSpan(line, 0, 1, columns)


def _item(spot: Spot, plays: Plays | None, dearest: float | None) -> QTableWidgetItem:
    item = QTableWidgetItem("·")
    item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{spot}: {plays_in_words(plays)}")
    if plays:
        if dearest is None:
            rate = plays.wrong / plays.graded
            text, heat = "<1" if 0 < rate < 0.01 else f"{100 * rate:.0f}", rate / _HOTTEST_RATE
        elif plays.wrong and not plays.priced:
            text, heat = "–", 0
        else:
            cost = max(plays.cost, 0) / 100
            text = f"{cost:.{2 if cost < 1 else 1 if cost < 100 else 0}f}".lstrip("0") if cost else "0"
            heat = 100 * cost / dearest
        item.setText(f"{text}?" if plays.graded < FEW else text)
        item.setData(_FEW_ANSWERS, plays.graded < FEW)
        item.setData(_HEAT, min(heat, 1.0))
    return item
