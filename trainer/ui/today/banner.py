"""The strip of felt at the top of Today."""

from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import KeyButton, draw_key_cap, label

_CHIP, _WEEK = 30, 7
_WEEK_ROOM = _WEEK * (_CHIP + 6) + 50
_LEAST_WORDS = 29  # the width of the words and buttons, in heights of a line of text


class FeltKey(KeyButton):
    """The theme's green button would be lost on felt."""

    def __init__(self, key: str, text: str, gold: bool = False) -> None:
        super().__init__(key, text)
        self._gold = gold

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(24, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = QColor("#2a2208" if self._gold else "#dcebe2")
        fill = QColor(colors().gold if self._gold else "#1c5a43")
        cap = QRectF(14, (self.height() - self._cap().height()) // 2, self._cap().width(), self._cap().height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill.lighter(112) if self.underMouse() else fill)
            painter.drawRoundedRect(self.rect(), 9, 9)
            draw_key_cap(painter, cap, self.key, ink)
            painter.setPen(ink)
            painter.drawText(
                self.rect().adjusted(round(cap.right()) + 10, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text()
            )


class Banner(QWidget):
    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self.text = label("", "title"), label("")
        self.start, self.skip = FeltKey("Space", "Start", gold=True), FeltKey("K", "I already count cards")
        self.skip.hide()
        self._week: list[tuple[str, bool]] = []
        self._streak = 0
        for words, color in ((self.title, "#fff6dc"), (self.text, "#dcebe2")):
            palette = words.palette()
            palette.setColor(words.foregroundRole(), QColor(color))
            words.setPalette(palette)
        keys = QHBoxLayout()
        for key in (self.start, self.skip):
            keys.addWidget(key)
        keys.addStretch()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        rows = self._rows = QVBoxLayout(self)
        rows.addWidget(self.title)
        rows.addWidget(self.text)
        rows.addSpacing(8)
        rows.addLayout(keys)

    @property
    def _has_room_for_week(self) -> bool:
        return self.width() - _WEEK_ROOM >= _LEAST_WORDS * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rows.setContentsMargins(28, 20, _WEEK_ROOM if self._has_room_for_week else 28, 22)

    def show_days(self, days: set[date], today: date, streak: int) -> None:
        week = [today - timedelta(back) for back in reversed(range(_WEEK))]
        self._week, self._streak = [("MTWTFSS"[day.weekday()], day in days) for day in week], streak
        self.setAccessibleName(f"Days of practice in a row: {streak}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        felt = QLinearGradient(0, 0, self.width(), self.height())
        felt.setColorAt(0, QColor("#0b2c21"))
        felt.setColorAt(1, QColor("#17694a"))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(felt)
            painter.drawRoundedRect(self.rect(), 14, 14)
            if self._week and self._has_room_for_week:
                self._paint_week(painter)
        self.painted.emit()

    def _paint_week(self, painter: QPainter) -> None:
        gold, pale, centre = QColor(colors().gold), QColor("#dcebe2"), Qt.AlignmentFlag.AlignCenter
        width = _WEEK * (_CHIP + 6)
        left, top = self.width() - width - 26, self.height() / 2 - 60
        font = self.font()
        font.setBold(True)
        font.setPixelSize(42 if self._streak else 22)
        painter.setFont(font)
        painter.setPen(gold)
        painter.drawText(QRectF(left, top, width, 52), centre, str(self._streak or "Start a streak"))
        font.setBold(False)
        font.setPixelSize(14)
        painter.setFont(font)
        painter.setPen(pale)
        words = {0: "A chip for each day you practise", 1: "day in a row"}.get(self._streak, "days in a row")
        painter.drawText(QRectF(left, top + 50, width, 24), centre, words)
        font.setBold(True)
        font.setPixelSize(12)
        painter.setFont(font)
        for place, (letter, practised) in enumerate(self._week):
            chip = QRectF(left + 3 + place * (_CHIP + 6), top + 86, _CHIP, _CHIP)
            painter.setBrush(gold if practised else QColor(0, 0, 0, 40))
            painter.setPen(QPen(gold if place == _WEEK - 1 else QColor(255, 255, 255, 60), 1.2))
            painter.drawEllipse(chip)
            if practised:
                painter.setPen(QPen(QColor("#fffaf0"), 3.5, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
                painter.drawEllipse(QPointF(chip.center()), _CHIP / 2 - 2, _CHIP / 2 - 2)
            painter.setPen(QColor("#2a2208") if practised else pale)
            painter.drawText(chip, centre, letter)
