"""A few shares of right answers side by side, as bars or as a line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from trainer.ui.theme import colors

_CENTRED = Qt.AlignmentFlag.AlignCenter
_HIGHEST_FLOOR = 80  # percent, so that a line does not make much of a point or two


class Share(NamedTuple):
    name: str
    right: int
    asked: int

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means no mistake."""
        return 100 * self.right // max(self.asked, 1)


class SharePlot(QWidget):
    def __init__(self, title: str, joined: bool) -> None:
        """Bars rise from nothing. A line is drawn where the shares are all high, and small steps matter."""
        super().__init__()
        self._title, self._joined = title, joined
        self.shares: Sequence[Share] = ()
        self._limit: float | None = None
        self.setAccessibleName(title)

    def display(self, shares: Sequence[Share], limit: float | None = None) -> None:
        """Those from place `limit` on are marked as worse."""
        self.shares, self._limit = shares if any(each.asked for each in shares) else (), limit
        self.setAccessibleDescription(" ".join(f"{each.name}: {each.right} of {each.asked}." for each in self.shares))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(14, 9) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shares:
            return
        c, line = colors(), self.fontMetrics().height()
        field = QRectF(self.rect()).adjusted(1, 1.6 * line, -1, -2.8 * line)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(c.outline))
            painter.drawLine(field.bottomLeft(), field.bottomRight())
            painter.setPen(QColor(c.muted))
            painter.drawText(QRectF(0, self.height() - 1.2 * line, self.width(), line), _CENTRED, self._title)
            self._paint_shares(painter, field, line)

    def _paint_shares(self, painter: QPainter, field: QRectF, line: int) -> None:
        c, width = colors(), field.width() / len(self.shares)
        lowest = min(each.percent for each in self.shares)
        floor = max(min(10 * math.floor(lowest / 10 - 0.5), _HIGHEST_FLOOR), 0) if self._joined else 0
        tops = [
            QPointF(
                field.left() + (place + 0.5) * width,
                field.bottom() - field.height() * (each.percent - floor) / (100 - floor),
            )
            for place, each in enumerate(self.shares)
        ]
        if self._limit is not None:
            tired = field.adjusted(self._limit * width, -1.5 * line, 0, 0)
            painter.fillRect(tired, QColor(c.hover))
            painter.setPen(QPen(QColor(c.warn), line / 10, Qt.PenStyle.DashLine))
            painter.drawLine(tired.topLeft(), tired.bottomLeft())
        if self._joined:
            painter.setPen(QPen(QColor(c.accent), line / 7, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF(tops))
        widest = max(self.fontMetrics().horizontalAdvance(each.name) for each in self.shares)
        every = math.ceil((widest + line / 2) / width)
        for place, (each, top) in enumerate(zip(self.shares, tops, strict=True)):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.accent))
            if self._joined:
                painter.drawEllipse(top, line / 4, line / 4)
            else:
                half = min(width / 4, 2.5 * line)
                painter.drawRect(QRectF(top - QPointF(half, 0), QPointF(top.x() + half, field.bottom())))
            if place % every == 0:
                figure = f"{each.percent}%" if self._joined else f"{each.right} of {each.asked}"
                words = QRectF(top.x() - every * width / 2, top.y() - 1.4 * line, every * width, line)
                if self._joined and any(other.y() < top.y() - line for other in tops[max(place - 1, 0) : place + 2]):
                    words.moveTop(top.y() + 0.4 * line)  # the line comes down through the place above
                painter.setPen(QColor(c.text))
                painter.drawText(words, _CENTRED, figure)
                words.moveTop(field.bottom() + 0.2 * line)
                painter.drawText(words, _CENTRED, each.name)
