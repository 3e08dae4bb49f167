"""The answers of each of the last seven days, as bars. It takes only the room that is left over."""

from collections.abc import Mapping
from datetime import date, timedelta

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.ui.theme import colors

_DAYS = 7
_FEWEST_LINES = 3  # of height, in which the bars can be read


class WeekBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._answers: dict[date, int] = {}
        self.setAccessibleName("Answers on each of the last seven days")

    def display(self, answers: Mapping[date, int], today: date) -> None:
        days = [today - timedelta(ago) for ago in reversed(range(_DAYS))]
        self._answers = {day: answers.get(day, 0) for day in days}
        self.setAccessibleDescription(", ".join(f"{day:%A}: {count}" for day, count in self._answers.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        if self.height() < _FEWEST_LINES * line:
            return
        c = colors()
        fill = QColor(c.accent)
        fill.setAlphaF(0.45)  # the effort should not outshine the levels
        step = self.width() / _DAYS
        floor = self.height() - line
        most = max([1, *self._answers.values()])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (day, answers) in enumerate(self._answers.items()):
                left = place * step
                height = max(3, (floor - 1.3 * line) * answers / most)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill if answers else QColor(c.border))
                painter.drawRoundedRect(QRectF(left + 0.2 * step, floor - height, 0.6 * step, height), 3, 3)
                painter.setPen(QColor(c.muted))
                painter.drawText(QRectF(left, floor, step, line), Qt.AlignmentFlag.AlignCenter, f"{day:%a}")
                if answers:
                    above = QRectF(left, floor - height - line, step, line)
                    painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(answers))
