"""The small parts that the plan and the course share."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import Button


class Badge(QWidget):
    """A step's number: ticked when it is done, and a gold chip when it is the next one."""

    def __init__(self, text: str, is_done: bool, is_next: bool, lines: float) -> None:
        super().__init__()
        self._text = "✓" if is_done else text
        self._is_done, self._is_next, self._lines = is_done, is_next, lines
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = round(self._lines * self.fontMetrics().height())
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, disc = colors(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        fill, edge, ink = c.surface, c.outline, c.muted
        if self._is_done:
            fill, edge, ink = c.accent, c.accent, c.on_accent
        elif self._is_next:
            fill, edge, ink = c.gold, "#b08a24", "#2a2208"
        font = self.font()
        font.setBold(True)
        font.setPixelSize(round(0.42 * self.height()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1.5))
            painter.setBrush(QColor(fill))
            painter.drawEllipse(disc)
            if (self._is_done or self._is_next) and self._lines >= 2:  # smaller spots would hide the tick
                rim = self.height() / 11
                painter.setPen(QPen(QColor("#b0fffaf0"), rim, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
                painter.drawEllipse(disc.adjusted(rim, rim, -rim, -rim))
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, self._text)


class LaidOutButton(Button):
    def __init__(self, face: QLayout) -> None:
        super().__init__("")
        self._face = face
        self.setLayout(face)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()
