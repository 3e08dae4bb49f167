"""Vector art, drawn once for each size and pixel ratio and then copied."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from math import ceil

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent

BUDGET = 128 * 2**20  # bytes: two 4K felts and a deck of large cards
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def _bytes(pixmap: QPixmap) -> int:
    return 4 * pixmap.width() * pixmap.height()


class Sprites(QObject):
    def __init__(self, widget: QObject | None = None, budget: int = BUDGET) -> None:
        """They are dropped when `widget` is hidden or resized, so that only the art on show takes memory."""
        super().__init__()
        self.budget = budget
        self.held = 0
        self._size = QSize()
        self._pixmaps: OrderedDict[Hashable, QPixmap] = OrderedDict()
        if widget:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size() != self._size:
            self._size = QSize(event.size())
            self.clear()
        elif event.type() == QEvent.Type.Hide:
            self.clear()
        return False

    def clear(self) -> None:
        self._pixmaps.clear()
        self.held = 0

    def stamp(
        self,
        painter: QPainter,
        rect: QRectF,
        draw: Callable[..., None],
        *args: Hashable,
        bleed: float = 0,
        opaque: bool = False,
    ) -> None:
        """Fill `rect` with `draw(painter, width, height, *args)`, which may spill over by `bleed`."""
        ratio = painter.device().devicePixelRatioF()
        width, height, edge = round(rect.width(), 1), round(rect.height(), 1), ceil(bleed * ratio)
        key = (draw, width, height, ratio, args)
        pixmap = self._pixmaps.get(key)
        if pixmap is None:
            pixmap = QPixmap(max(1, ceil(width * ratio)) + 2 * edge, max(1, ceil(height * ratio)) + 2 * edge)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.black if opaque else Qt.GlobalColor.transparent)
            with QPainter(pixmap) as inner:
                inner.setRenderHints(SMOOTH)
                inner.setPen(Qt.PenStyle.NoPen)
                inner.translate(edge / ratio, edge / ratio)
                draw(inner, width, height, *args)
            self._keep(key, pixmap)
        else:
            self._pixmaps.move_to_end(key)
        # On whole device pixels the copy is both sharp and fast.
        corner = QPointF(round(rect.x() * ratio) - edge, round(rect.y() * ratio) - edge)
        painter.drawPixmap(corner / ratio, pixmap)

    def _keep(self, key: Hashable, pixmap: QPixmap) -> None:
        self._pixmaps[key] = pixmap
        self.held += _bytes(pixmap)
        while self.held > self.budget:
            self.held -= _bytes(self._pixmaps.popitem(last=False)[1])
