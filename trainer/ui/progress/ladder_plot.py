"""A rating over time, against the ranks. It is painted here, since the plotting library is slow to import."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QWidget

from trainer.base.words import short_date
from trainer.coach.rating.ranks import RANKS, START, Rank, next_rank, rank_of
from trainer.ui.announcing import announce
from trainer.ui.rating import draw_rank_chip
from trainer.ui.theme import colors

_HEADROOM = 0.18  # of the range, above the highest rank's line, for its name
_DAYS_WITHOUT_YEAR = 300
_START_SHARE = 0.08  # the least share of the width between the start and the first day


class LadderPlot(QWidget):
    """Its line sets out from the rating that everyone starts with, so the first day already shows a way."""

    def __init__(self) -> None:
        super().__init__()
        self.days: list[date] = []
        self.points = [START]  # the start, and then one for each day
        self.place = 0
        self.setAccessibleName("Your rating over time")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def reading(self) -> str:
        return f"{self._when(self.place)}: {self.points[self.place]}" if self.days else f"You are here: {START}"

    def display(self, by_day: Mapping[date, int]) -> None:
        self.days, self.points = list(by_day), [START, *by_day.values()]
        self._pick(len(self.days))

    def minimumSizeHint(self) -> QSize:
        return QSize(18, 9) * self.fontMetrics().height()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        gaps = [abs(dot.x() - event.position().x()) for dot in self.dots()]
        self._pick(gaps.index(min(gaps)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places: dict[int, int] = {
            Qt.Key.Key_Left: max(self.place - 1, 0),
            Qt.Key.Key_Right: min(self.place + 1, len(self.days)),
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.days),
        }
        if event.key() in places:
            self._pick(places[event.key()])
            announce(self, self.reading)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        dots = self.dots()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_ranks(painter)
            self._paint_days(painter, dots)
            if self.days:
                self._paint_line(painter, dots)
            else:
                self._paint_way_up(painter, dots[0])
            self._paint_reading(painter, dots[self.place])

    def dots(self) -> list[QPointF]:
        field, line = self._field(), self.fontMetrics().height()
        left = field.left() + self._names_width() + line / 2
        width = field.right() - line - left
        offsets = [0.0]
        if self.days:
            lead = max(1, _START_SHARE * (self.days[-1] - self.days[0]).days)
            offsets += [lead + (day - self.days[0]).days for day in self.days]
        return [
            QPointF(left + width * offset / (offsets[-1] or 1), self._y(points))
            for offset, points in zip(offsets, self.points, strict=True)
        ]

    def _pick(self, place: int) -> None:
        self.place = place
        rank = rank_of(self.points[place]).name
        self.setAccessibleDescription(f"{self.reading}, {rank}. Left and Right move along the plot.")
        self.update()

    def _when(self, place: int) -> str:
        if not place:
            return "Start"
        day = self.days[place - 1]
        ago = (date.today() - day).days
        return "Today" if not ago else f"{day.day} {day:%b}" if ago < _DAYS_WITHOUT_YEAR else short_date(day)

    def _field(self) -> QRectF:
        return QRectF(self.rect()).adjusted(1, 1, -1, -1.6 * self.fontMetrics().height())

    def _names_width(self) -> float:
        metrics = self.fontMetrics()
        return 1.4 * metrics.height() + max(metrics.horizontalAdvance(_name(rank)) for rank in RANKS)

    def _y(self, points: float) -> float:
        """The next rank is always in sight. Before the first day, the whole ladder is."""
        goal = next_rank(max(self.points)) if self.days else RANKS[-1]
        top, field = (goal.floor if goal else max(self.points)) * (1 + _HEADROOM), self._field()
        return field.bottom() - field.height() * points / top

    def _paint_ranks(self, painter: QPainter) -> None:
        c, field, line = colors(), self._field(), self.fontMetrics().height()
        for rank in RANKS:
            y = self._y(rank.floor)
            if y < field.top() + line:
                break
            style = Qt.PenStyle.DashLine if rank.floor else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(c.outline), max(1, line // 16), style))
            painter.drawLine(QPointF(field.left(), y), QPointF(field.right(), y))
            row = QRectF(field.left(), y - 1.2 * line, field.width(), line)
            draw_rank_chip(painter, QRectF(row.left(), row.top(), line, line), rank)
            painter.setPen(QColor(c.muted))
            painter.drawText(row.adjusted(1.4 * line, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, _name(rank))

    def _paint_days(self, painter: QPainter, dots: list[QPointF]) -> None:
        """As many as fit, from the latest back."""
        line, free = self.fontMetrics().height(), float(self.width())
        painter.setPen(QColor(colors().muted))
        for place in reversed(range(len(dots))):
            width = self.fontMetrics().horizontalAdvance(self._when(place)) + 2
            left = min(dots[place].x() - width / 2, self.width() - width)
            if left + width <= free:
                box = QRectF(left, self.height() - 1.2 * line, width, line)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._when(place))
                free = left - 2 * line

    def _paint_line(self, painter: QPainter, dots: list[QPointF]) -> None:
        accent, field, line = QColor(colors().accent), self._field(), self.fontMetrics().height()
        wash = QLinearGradient(0, min(dot.y() for dot in dots), 0, field.bottom())
        for stop, alpha in ((0, 60), (1, 0)):
            wash.setColorAt(stop, QColor(accent.red(), accent.green(), accent.blue(), alpha))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawPolygon(QPolygonF([*dots, *(QPointF(dot.x(), field.bottom()) for dot in (dots[-1], dots[0]))]))
        painter.setPen(QPen(accent, line / 7, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF(dots))
        painter.setBrush(accent)
        for dot in dots:
            painter.drawEllipse(dot, line / 9, line / 9)

    def _paint_way_up(self, painter: QPainter, start: QPointF) -> None:
        """A dotted trail past each rank's chip, in place of a line."""
        line = self.fontMetrics().height()
        ahead = [rank for rank in RANKS if rank.floor > START]
        step = (self.width() - 2 * line - start.x()) / len(ahead)
        stops = [QPointF(start.x() + step * place, self._y(rank.floor)) for place, rank in enumerate(ahead, 1)]
        painter.setPen(QPen(QColor(colors().accent), line / 6, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(QPolygonF([start, *stops]))
        for rank, stop in zip(ahead, stops, strict=True):
            draw_rank_chip(painter, QRectF(stop.x() - line, stop.y() - line, 2 * line, 2 * line), rank)

    def _paint_reading(self, painter: QPainter, dot: QPointF) -> None:
        c, line = colors(), self.fontMetrics().height()
        # The ring around the dot doubles as the focus ring.
        painter.setPen(QPen(QColor(c.text if self.hasFocus() else c.surface), line / 7))
        painter.setBrush(QColor(c.accent))
        painter.drawEllipse(dot, line / 2.6, line / 2.6)
        width, height = self.fontMetrics().horizontalAdvance(self.reading) + line, 1.5 * line
        above = dot.y() - 0.8 * line - height
        left = min(max(dot.x() - width / 2, self._names_width()), self.width() - width - 1)
        tag = QRectF(left, above if above > 0 and self.days else dot.y() + 0.8 * line, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(tag, line / 3, line / 3)
        painter.setPen(QColor(c.on_accent))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, self.reading)


def _name(rank: Rank) -> str:
    return f"{rank.name} {rank.floor}" if rank.floor else rank.name
