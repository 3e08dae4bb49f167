"""The strip of felt at the top of Today."""

from collections.abc import Sequence
from datetime import date, timedelta

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import KeyButton, draw_key_cap, label

# In heights of a line of text.
_CHIP, _GAP, _MARGIN, _LEAST_WORDS = 1.7, 0.35, 1.4, 27
_WEEK = 7
_WEEK_ROOM = _WEEK * (_CHIP + _GAP) + 2 * _MARGIN


def week_until(today: date) -> list[date]:
    return [today - timedelta(back) for back in reversed(range(_WEEK))]


class FeltKey(KeyButton):
    """The theme's green button would be lost on felt."""

    def __init__(self, key: str, text: str, gold: bool = False) -> None:
        super().__init__(key, text)
        self._gold = gold

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(self._face_width(with_cap=True) + round(2.4 * line), round(2.6 * line))

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = QColor("#2a2208" if self._gold else "#dcebe2")
        fill = QColor(colors().gold if self._gold else "#1c5a43")
        line, size = self.fontMetrics().height(), self._cap()
        cap = QRectF(round(0.8 * line), (self.height() - size.height()) // 2, size.width(), size.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill.lighter(112) if self.underMouse() else fill)
            painter.drawRoundedRect(self.rect(), line / 2, line / 2)
            draw_key_cap(painter, cap, self.key, ink)
            painter.setPen(ink)
            words = self.rect().adjusted(round(cap.right() + 0.6 * line), 0, 0, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self.text())


class Banner(QWidget):
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self.text = label("", "title"), label("")
        self.start, self.skip = FeltKey("Space", "Start", gold=True), FeltKey("K", "I already count cards")
        self.skip.hide()
        self._week: Sequence[tuple[str, bool]] = ()
        self._figure, self._caption = "", ""
        for words, color in ((self.title, "#fff6dc"), (self.text, "#dcebe2")):
            words.setStyleSheet(f"color: {color}")
        keys = QHBoxLayout()
        for key in (self.start, self.skip):
            keys.addWidget(key)
        keys.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.title)
        rows.addWidget(self.text)
        rows.addSpacing(4)
        rows.addLayout(keys)

    @property
    def _has_room_for_week(self) -> bool:
        return self.width() >= (_WEEK_ROOM + _LEAST_WORDS) * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        right = _WEEK_ROOM if self._has_room_for_week else _MARGIN
        self.setContentsMargins(*(round(line * lines) for lines in (_MARGIN, 0.8, right, 1)))

    def show_days(self, days: set[date], today: date, streak: int) -> None:
        """Without a streak it shows all the days of practice, which nobody can lose."""
        self._week = [("MTWTFSS"[day.weekday()], day in days) for day in week_until(today)]
        if streak:
            self._figure, self._caption = str(streak), "day streak"
        elif days:
            self._figure, self._caption = str(len(days)), f"{'day' if len(days) == 1 else 'days'} of practice so far"
        else:
            self._figure, self._caption = "Day 1", "A chip for each day you practise"
        self.setAccessibleName(f"{self._figure} {self._caption}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        felt = QLinearGradient(0, 0, self.width(), self.height())
        felt.setColorAt(0, QColor("#0b2c21"))
        felt.setColorAt(1, QColor("#17694a"))
        corner = 0.8 * self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(felt)
            painter.drawRoundedRect(self.rect(), corner, corner)
            if self._week and self._has_room_for_week:
                self._paint_week(painter)
        self.painted.emit()

    def _paint_week(self, painter: QPainter) -> None:
        gold, pale, line = QColor(colors().gold), QColor("#dcebe2"), self.fontMetrics().height()
        width = _WEEK * (_CHIP + _GAP) * line
        left, top = self.width() - width - _MARGIN * line, self.height() / 2 - 3 * line

        def write(room: QRectF, text: str, lines: float, ink: QColor, bold: bool = True) -> None:
            font = self.font()
            font.setBold(bold)
            font.setPixelSize(round(lines * line))
            painter.setFont(font)
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)

        write(QRectF(left, top, width, 2.5 * line), self._figure, 2.1, gold)
        write(QRectF(left, top + 2.4 * line, width, 1.3 * line), self._caption, 0.8, pale, bold=False)
        for place, (letter, practised) in enumerate(self._week):
            chip = QRectF(
                left + (_GAP / 2 + place * (_CHIP + _GAP)) * line, top + 4.1 * line, _CHIP * line, _CHIP * line
            )
            painter.setBrush(gold if practised else QColor(0, 0, 0, 40))
            painter.setPen(QPen(gold if place == _WEEK - 1 else QColor(255, 255, 255, 60), line / 14))
            painter.drawEllipse(chip)
            if practised:
                rim = line / 8
                painter.setPen(QPen(QColor("#fffaf0"), line / 5, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
                painter.drawEllipse(chip.adjusted(rim, rim, -rim, -rim))
            write(chip, letter, 0.7, QColor("#2a2208") if practised else pale)
