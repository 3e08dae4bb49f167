"""The painted parts of the result screen: the score's ring, and a figure with the bars of the latest runs."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.practice.result.comparison import RECENT_RUNS
from trainer.practice.result.words import Mood
from trainer.ui.theme import colors
from trainer.ui.widgets import Panel, label, set_role

_STARS = 10


def _ink(mood: Mood) -> QColor:
    c = colors()
    return QColor({Mood.TRIUMPH: c.good, Mood.GOOD: c.good, Mood.PLAIN: c.warn, Mood.POOR: c.bad}[mood])


def _star(centre: QPointF, radius: float) -> QPolygonF:
    points = []
    for corner in range(10):
        reach = radius * (0.45 if corner % 2 else 1)
        angle = corner * math.pi / 5
        points.append(centre + QPointF(reach * math.sin(angle), -reach * math.cos(angle)))
    return QPolygonF(points)


class ScoreRing(QWidget):
    """It fills as far as the score. A triumph is a full disc among stars."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.mood = Mood.PLAIN
        self._share = 0.0
        self._grown = 1.0
        self._growth = QVariantAnimation(self)
        self._growth.setStartValue(0.0)
        self._growth.setEndValue(1.0)
        self._growth.setDuration(600)
        self._growth.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._growth.valueChanged.connect(self._grow)

    def display(self, share: float, text: str, mood: Mood, motion: bool) -> None:
        self._share = share
        self.text = text
        self.mood = mood
        self.setAccessibleName(f"Result: {text}")
        self._growth.stop()
        self._grow(0.0 if motion else 1.0)
        if motion:
            self._growth.start()

    def _grow(self, grown: float) -> None:
        self._grown = grown
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, ink = colors(), _ink(self.mood)
        side, centre = self.width(), QRectF(self.rect()).center()
        triumph = self.mood is Mood.TRIUMPH
        radius = side * (0.33 if triumph else 0.42)
        ring = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        track = QColor(ink)
        track.setAlpha(55)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if triumph:
                self._paint_stars(painter, centre, side)
                painter.setBrush(ink)
            painter.setPen(QPen(track, side * 0.08))
            painter.drawEllipse(ring)
            if self._share:
                painter.setPen(QPen(ink, side * 0.08, c=Qt.PenCapStyle.FlatCap))
                painter.drawArc(ring, 90 * 16, round(-360 * 16 * self._share * self._grown))
            font = self.font()
            font.setPixelSize(round(radius * (1.1 if len(self.text) == 1 else 0.52)))
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(c.on_accent if triumph else c.text))
            painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, self.text)

    def _paint_stars(self, painter: QPainter, centre: QPointF, side: int) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#e0a91f"))
        reach = side * 0.44 * self._grown
        for star in range(_STARS):
            angle = 2 * math.pi * star / _STARS
            place = centre + QPointF(reach * math.sin(angle), -reach * math.cos(angle))
            painter.drawPolygon(_star(place, side * (0.04 if star % 2 else 0.058)))


class RunBars(QWidget):
    """One bar for each run, from zero. The last is this run's: it is solid, and the others are outlines."""

    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[float] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def display(self, shares: Sequence[float]) -> None:
        self.shares = shares
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colors()
        slot = min(self.width() / (RECENT_RUNS + 1), self.fontMetrics().height())
        floor = self.height() - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for back, share in enumerate(reversed(self.shares)):
                height = max(2, share * (floor - 1))
                painter.setPen(QColor(c.outline if back else c.accent))
                painter.setBrush(QColor(c.hover if back else c.accent))
                bar = QRectF(self.width() - (back + 0.75) * slot, floor - height, 0.68 * slot, height)
                painter.drawRoundedRect(bar, 2, 2)


class FigureTile(Panel):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = label(title, "muted")
        self.value = label("", "figure")
        self.value.setWordWrap(False)
        self.bars = RunBars()
        self.last = label("", "muted")
        self.best = label("", "muted")
        self.setAccessibleName(title)
        row = QHBoxLayout()
        row.addWidget(self.value)
        row.addWidget(self.bars, 1)
        lines = QVBoxLayout()
        lines.setSpacing(2)
        lines.addWidget(self.last)
        lines.addWidget(self.best)
        self.body.setContentsMargins(14, 10, 14, 10)
        self.body.setSpacing(4)
        self.body.addWidget(self.title)
        self.body.addLayout(row)
        self.body.addLayout(lines)
        self.body.addStretch()

    def rename(self, title: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(title)

    def show_value(self, value: str) -> None:
        self.value.setText(value)
        self.show_comparison((), (), is_record=False)

    def show_comparison(self, shares: Sequence[float], lines: Sequence[str], is_record: bool) -> None:
        self.bars.display(shares)
        for place, line in enumerate((self.last, self.best)):
            line.setText(lines[place] if place < len(lines) else "")
            line.setVisible(place < len(lines))
        set_role(self.best, "good" if is_record else "muted")
