"""Paints the count above the bets, round by round."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.counting.system import System
from trainer.drills.ledger import LedgerRow
from trainer.ui.theme import LIGHT, Colors, colors

_LINES = 10.9  # its height, in lines of text
_FEWEST_SLOTS = 16  # or a few rounds would be drawn as slabs
_PAPER_WIDTH = 820  # in the pixels of a printed page
_PAPER_TYPE = 12
_PAPER_DETAIL = 3
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ShoePlot(QWidget):
    def __init__(self, inks: Callable[[], Colors] = colors) -> None:
        super().__init__()
        self._inks = inks
        self.rows: Sequence[LedgerRow] = ()
        self._count_title = ""
        self._low = self._neutral = self._high = self._top_bet = Fraction(1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("The count and your bets, round by round")

    def sizeHint(self) -> QSize:
        return QSize(0, round(_LINES * self.fontMetrics().height()))

    def scale_to(self, ledger: Sequence[LedgerRow], system: System) -> None:
        """Every stretch of a sitting has the same axes."""
        self._count_title = system.count_name.capitalize()
        self._neutral = Fraction(system.neutral_true_count)
        self._low = min(self._neutral - 1, *(row.level for row in ledger))
        self._high = max(self._neutral + 1, *(row.level for row in ledger))
        bets = [bet.total for row in ledger for bet in (row.bet, row.called_for)]
        self._top_bet = max(bets) or Fraction(1)

    def display(self, rows: Sequence[LedgerRow]) -> None:
        self.rows = rows
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        line = metrics.height()
        left = max(metrics.horizontalAdvance(text) for text in (money_text(self._top_bet), signed(self._low))) + 10
        counts = QRectF(left, 1.5 * line, self.width() - left - 4, 3.5 * line)
        bets = QRectF(left, 7.4 * line, counts.width(), 3 * line)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_axes(painter, counts, bets)
            self._paint_new_shoes(painter, counts, bets)
            self._paint_count(painter, counts)
            self._paint_bets(painter, bets)

    def _slot(self, lane: QRectF) -> float:
        return lane.width() / max(len(self.rows), _FEWEST_SLOTS)

    def _count_y(self, lane: QRectF, level: Fraction) -> float:
        return lane.bottom() - lane.height() * float((level - self._low) / (self._high - self._low))

    def _bet_y(self, lane: QRectF, total: Fraction) -> float:
        return lane.bottom() - lane.height() * float(total / self._top_bet)

    def _paint_axes(self, painter: QPainter, counts: QRectF, bets: QRectF) -> None:
        c, line = self._inks(), self.fontMetrics().height()
        neutral = self._count_y(counts, self._neutral)
        has_room = min(neutral - counts.top(), counts.bottom() - neutral) > 0.8 * line
        ticks = (
            (counts.top(), signed(self._high)),
            (neutral, signed(self._neutral) if has_room else ""),
            (counts.bottom(), signed(self._low)),
            (bets.top(), money_text(self._top_bet)),
            (bets.bottom(), "0"),
        )
        for y, text in ticks:
            painter.setPen(QColor(c.outline if y == neutral else c.border))
            painter.drawLine(QPointF(counts.left(), y), QPointF(counts.right(), y))
            painter.setPen(QColor(c.muted))
            painter.drawText(QRectF(0, y - line / 2, counts.left() - 6, line), _RIGHT, text)
        painter.drawText(QPointF(counts.left(), counts.top() - 0.6 * line), self._count_title)
        # It leaves room for a cross above the tallest bar.
        painter.drawText(QPointF(bets.left(), bets.top() - line), "Your bet, all hands together")

    def _paint_new_shoes(self, painter: QPainter, counts: QRectF, bets: QRectF) -> None:
        c, size = self._inks(), 0.3 * self.fontMetrics().height()
        for place, row in enumerate(self.rows):
            if not row.after_leaving and not (row.opens_shoe and place):
                continue
            x = counts.left() + place * self._slot(counts)
            painter.setPen(QPen(QColor(c.muted), 1, Qt.PenStyle.DashLine))
            for lane in (counts, bets):
                painter.drawLine(QPointF(x, lane.top()), QPointF(x, lane.bottom()))
            if row.after_leaving:
                top = counts.top() - size
                corners = [QPointF(x - size, top), QPointF(x + size, top), QPointF(x, top + 2 * size)]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(c.warn))
                painter.drawPolygon(QPolygonF(corners))

    def _paint_count(self, painter: QPainter, lane: QRectF) -> None:
        slot = self._slot(lane)
        painter.setPen(QPen(QColor(self._inks().text), self.fontMetrics().height() / 11))
        before = None
        for place, row in enumerate(self.rows):
            x, y = lane.left() + place * slot, self._count_y(lane, row.level)
            if before is not None and not row.opens_shoe:
                painter.drawLine(QPointF(x, before), QPointF(x, y))
            painter.drawLine(QPointF(x, y), QPointF(x + slot, y))
            before = y

    def _paint_bets(self, painter: QPainter, lane: QRectF) -> None:
        c, slot = self._inks(), self._slot(lane)
        wrong = []
        for place, row in enumerate(self.rows):
            top = self._bet_y(lane, row.total)
            bar = QRectF(lane.left() + (place + 0.12) * slot, top, 0.76 * slot, lane.bottom() - top)
            painter.fillRect(bar, QColor(c.bad if row.marked_wrong else c.accent))
            if row.marked_wrong:
                wrong.append(QPointF(bar.center().x(), top))
        arm = 0.2 * self.fontMetrics().height()
        painter.setPen(QPen(QColor(c.bad), arm / 2))
        for top_of_bar in wrong:
            middle = top_of_bar - QPointF(0, 1.5 * arm)
            for slant in (QPointF(arm, arm), QPointF(arm, -arm)):
                painter.drawLine(middle - slant, middle + slant)


def plot_html(ledger: Sequence[LedgerRow], stretch: range, system: System) -> str:
    """A picture for white paper, whatever the theme and the size of text."""
    plot = ShoePlot(lambda: LIGHT)
    plot.setStyleSheet(f"font-size: {_PAPER_TYPE}px")
    plot.ensurePolished()
    plot.scale_to(ledger, system)
    plot.display(ledger[stretch.start : stretch.stop])
    plot.resize(_PAPER_WIDTH, plot.sizeHint().height())
    image = QImage(plot.size() * _PAPER_DETAIL, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PAPER_DETAIL)
    image.fill(QColor("white"))
    plot.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    png = QBuffer()
    QImageWriter(png, b"png").write(image)
    data = png.data().toBase64().toStdString()
    return f"<img width='{plot.width()}' height='{plot.height()}' src='data:image/png;base64,{data}'>"
