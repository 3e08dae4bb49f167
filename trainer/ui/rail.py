"""The window's left navigation."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QVBoxLayout

from trainer.ui.pages import Page
from trainer.ui.theme import colors
from trainer.ui.widgets import Button, draw_key_cap, face_painter

_WIDTH, _HEAD, _ICON = 152, 68, 20


def _icon(page: Page | None) -> QPainterPath:
    """Line art on a square of side `_ICON`."""
    path = QPainterPath()

    def line(*xy: float) -> None:
        path.addPolygon([QPointF(x, y) for x, y in zip(xy[::2], xy[1::2], strict=True)])

    def ring(x: float, y: float, radius: float) -> None:
        path.addEllipse(QPointF(x, y), radius, radius)

    match page:
        case Page.TODAY:
            path.addRoundedRect(2.5, 3.5, 15, 14, 2.5, 2.5)
            line(6.5, 1.5, 6.5, 5)
            line(13.5, 1.5, 13.5, 5)
            line(6.5, 11, 9, 13.5, 13.5, 8.5)
        case Page.TABLE:
            path.addRoundedRect(7, 2, 11, 15.5, 2, 2)
            line(4.5, 4.5, 1.5, 5.5, 4.5, 16.5)
            line(12.5, 7, 14.5, 9.75, 12.5, 12.5, 10.5, 9.75, 12.5, 7)
        case Page.DRILLS:
            ring(10, 11.5, 7)
            line(8, 1.5, 12, 1.5)
            line(10, 1.5, 10, 4.5)
            line(10, 11.5, 12.8, 8.5)
        case Page.PROGRESS:
            line(2.5, 2.5, 2.5, 17.5, 18, 17.5)
            line(6, 13, 9.5, 8.5, 12.5, 11, 17.5, 4.5)
        case Page.CHARTS:
            path.addRoundedRect(2.5, 2.5, 15, 15, 2.5, 2.5)
            for at in (7.5, 12.5):
                line(at, 2.5, at, 17.5)
                line(2.5, at, 17.5, at)
        case Page.LAB:
            line(8, 2, 8, 8, 3, 16, 4, 18, 16, 18, 17, 16, 12, 8, 12, 2)
            line(6.5, 2, 13.5, 2)
            line(5.5, 12.5, 14.5, 12.5)
        case Page.SETTINGS:
            for x, y in ((13, 4), (7, 10), (12, 16)):
                line(2, y, x - 2, y)
                ring(x, y, 2)
                line(x + 2, y, 18, y)
    return path


class _RailButton(Button):
    def __init__(self, title: str, page: Page | None = None, key: str = "") -> None:
        super().__init__(title)
        self._icon, self._key = _icon(page), key
        self.setAccessibleName(title)
        self.setFixedHeight(40)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def nextCheckState(self) -> None:
        """Only `Rail.select` marks an entry, so a second click cannot unmark it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colors()
        ink = QColor("white" if self.isChecked() else c.rail_text)
        square = QRectF(12, (self.height() - _ICON) // 2, _ICON, _ICON)
        with face_painter(self) as painter:
            painter.setPen(ink)
            painter.drawText(self.rect().adjusted(43, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())
            if self._key:
                draw_key_cap(painter, square, self._key, ink)
            if self.isChecked():
                ink = QColor(c.gold)
                painter.fillRect(QRectF(0, square.top(), 3, _ICON), ink)
            pen = QPen(ink, 1.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(self._icon.translated(square.topLeft()), pen)


class Rail(QFrame):
    chosen = Signal(Page)
    keys_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self.setFixedWidth(_WIDTH)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, _HEAD, 8, 10)
        column.setSpacing(3)
        self.buttons: dict[Page, Button] = {}
        for number, page in enumerate(Page, 1):
            entry = self.buttons[page] = _RailButton(page.title, page)
            entry.setCheckable(True)
            shortcut = QKeySequence(f"Ctrl+{number}").toString(QKeySequence.SequenceFormat.NativeText)
            entry.setToolTip(f"{page.title} ({shortcut})")
            entry.clicked.connect(partial(self._choose, page))
            column.addWidget(entry)
        column.addStretch()
        self.keys_button = _RailButton("Keys", key="?")
        self.keys_button.setToolTip("List the keys (?)")
        self.keys_button.clicked.connect(self.keys_requested)
        column.addWidget(self.keys_button)

    def select(self, page: Page) -> None:
        """Marks the page on show, without emitting `chosen`."""
        for each, entry in self.buttons.items():
            entry.setChecked(each is page)

    def _choose(self, page: Page, _checked: bool = False) -> None:
        self.select(page)
        self.chosen.emit(page)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        gold, centre = QColor(colors().gold), QPointF(26, _HEAD / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(gold, 1.2))
            painter.drawEllipse(centre, 10, 10)
            painter.drawEllipse(centre, 4.5, 4.5)
            painter.setPen(QPen(gold, 3, c=Qt.PenCapStyle.FlatCap))
            spots = QRectF(centre.x() - 8.5, centre.y() - 8.5, 17, 17)
            for degrees in range(15, 360, 60):
                painter.drawArc(spots, degrees * 16, 30 * 16)
            font = painter.font()
            font.setPixelSize(15)
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(QRectF(43, 0, _WIDTH - 43, _HEAD), Qt.AlignmentFlag.AlignVCenter, "Countroom")
