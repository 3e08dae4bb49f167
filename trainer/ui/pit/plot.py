"""A sitting's bets against the count."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.counting.system import System
from trainer.drills.ledger import LedgerRow
from trainer.ui.theme import colors

_LEAST_LINES = 11
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class BetsAgainstCount(QWidget):
    """One dot for each bet at each count. Its area goes with the number of rounds."""

    def __init__(self, ledger: Sequence[LedgerRow], system: System) -> None:
        super().__init__()
        self.dots = Counter((row.level, row.total) for row in ledger)
        self._count_title = system.count_name.capitalize()
        self._low = floor(min(row.level for row in ledger)) - 1
        self._high = ceil(max(row.level for row in ledger)) + 1
        self._top = max(row.total for row in ledger) or Fraction(1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.MinimumExpanding)
        self.setAccessibleName(f"Your bets against the {self._count_title.lower()}")

    def sizeHint(self) -> QSize:
        return QSize(0, _LEAST_LINES * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        line = metrics.height()
        left = max(metrics.horizontalAdvance(money_text(bet)) for _, bet in self.dots) + line
        area = QRectF(left, 2.2 * line, self.width() - left - line, self.height() - 5.2 * line)
        fill, most = QColor(colors().accent), max(self.dots.values())
        fill.setAlpha(150)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_axes(painter, area)
            painter.setPen(QColor(colors().accent))
            painter.setBrush(fill)
            for (level, bet), rounds in self.dots.items():
                radius = line * max(0.18, 0.7 * (rounds / max(most, 6)) ** 0.5)
                painter.drawEllipse(self._place(area, level, bet), radius, radius)

    def _place(self, area: QRectF, level: Fraction | int, bet: Fraction | int) -> QPointF:
        across = float(level - self._low) / (self._high - self._low)
        return QPointF(area.left() + across * area.width(), area.bottom() - float(bet / self._top) * area.height())

    def _paint_axes(self, painter: QPainter, area: QRectF) -> None:
        c, line = colors(), self.fontMetrics().height()
        last_y = -line
        for bet in sorted({Fraction(0), *(bet for _, bet in self.dots)}, reverse=True):
            y = round(self._place(area, self._low, bet).y())
            if y - last_y >= line:
                painter.setPen(QColor(c.border))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
                painter.setPen(QColor(c.muted))
                painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), _RIGHT, money_text(bet))
                last_y = y
        painter.setPen(QColor(c.outline))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        painter.setPen(QColor(c.muted))
        step = ceil(2 * line * (self._high - self._low) / max(area.width(), 1))
        centred = Qt.AlignmentFlag.AlignCenter
        for level in range(ceil(self._low / step) * step, self._high + 1, step):
            x = self._place(area, level, 0).x()
            painter.drawText(QRectF(x - line, area.bottom() + 0.7 * line, 2 * line, line), centred, signed(level))
        painter.drawText(QRectF(area.left(), self.height() - line, area.width(), line), centred, self._count_title)
        painter.drawText(QPointF(0, line), "Your total bet. A larger dot is more rounds.")
