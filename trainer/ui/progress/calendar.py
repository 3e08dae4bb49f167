"""Days of practice, a column to a week. A fuller square is a day with more answers."""

from collections.abc import Mapping
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from trainer.base.words import counted, short_date
from trainer.ui.theme import colors

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -7, Qt.Key.Key_Right: 7, Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Calendar(QWidget):
    read = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.days: Mapping[date, int] = {}
        self.day = self._last = self._end = date.today()
        self.setAccessibleName("Practice calendar")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._top + 7 * self.fontMetrics().height())

    @property
    def _left(self) -> int:
        """The room for the names of the days."""
        return self.fontMetrics().horizontalAdvance("Wed") + 10

    @property
    def _top(self) -> int:
        """The room for the names of the months."""
        return self.fontMetrics().height() + 8

    def display(self, days: Mapping[date, int], last: date) -> None:
        self.days, self._last, self._end = days, last, last
        self._pick(last)

    def _pick(self, day: date) -> None:
        self.day = day = min(day, self._last)
        if day not in self._squares():  # walking off an edge turns the calendar by a week
            self._end = min(self._last, self._end + timedelta(7 if day > self._end else -7))
        words = f"{day:%a} {short_date(day)}: {counted(self.days.get(day, 0), 'answer')}"
        self.setAccessibleDescription(f"{words}. The arrow keys move by a day or a week.")
        self.read.emit(words)
        self.update()

    def _squares(self) -> dict[date, QRectF]:
        side = max(12, min((self.height() - self._top) / 7, (self.width() - self._left) / 26))
        weeks = max(1, int((self.width() - self._left) / side + 0.01))
        first = self._end - timedelta(self._end.weekday() + 7 * (weeks - 1))
        return {
            first + timedelta(place): QRectF(
                self._left + place // 7 * side, self._top + place % 7 * side, side - 3, side - 3
            )
            for place in range(min(7 * weeks, (self._last - first).days + 1))
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        c, squares, most = colors(), self._squares(), max(self.days.values(), default=1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for day, box in squares.items():
                painter.setPen(QColor(c.muted))
                if day.weekday() == 0 and day.day <= 7 and box.left() + self._left < self.width():
                    painter.drawText(QPointF(box.left(), self._top - 8), f"{day:%Y}" if day.month == 1 else f"{day:%b}")
                if box.left() == self._left and day.weekday() in (0, 2, 4):
                    painter.drawText(box.adjusted(-self._left, -4, 0, 4), Qt.AlignmentFlag.AlignVCenter, f"{day:%a}")
                ring = QPen(QColor(c.text if self.hasFocus() else c.outline), 2)
                painter.setPen(ring if day == self.day else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(c.hover))
                painter.drawRoundedRect(box, 4, 4)
                if answers := self.days.get(day):
                    inset = box.width() * 0.36 * (1 - (answers / most) ** 0.5)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(c.accent))
                    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), 3, 3)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if day := next((day for day, box in self._squares().items() if box.contains(event.position())), None):
            self._pick(day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._pick(self.day + timedelta(_STEPS[event.key()]))
        else:
            event.ignore()
