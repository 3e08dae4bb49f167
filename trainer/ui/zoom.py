"""The whole window grows with its size, so that a large one is filled and not left empty.

The theme enlarges the type and its own measures. This file chooses by how much, and widens the layouts' margins.
"""

import math

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from trainer.ui.theme import zoom, zoomed

_ROOMY = QSize(1440, 800)
_POWER = 0.75  # a larger window also shows more, such as all three parts of a chart
_STEP = 0.125  # so that dragging a window's edge seldom restyles it
_AS_BUILT = "spacing as built"
_CHANGES = (QEvent.Type.FontChange, QEvent.Type.Show, QEvent.Type.LayoutRequest)


def zoom_for(window: QSize) -> float:
    larger = min(window.width() / _ROOMY.width(), window.height() / _ROOMY.height())
    return max(1, math.pow(larger, _POWER) // _STEP * _STEP)


def growth_for(widget: QWidget, lines: tuple[float, float]) -> float:
    """For a screen with little on it: how much larger its type can be, if it needs so many lines across and down."""
    room = min(widget.width() / lines[0], widget.height() / lines[1]) / QFontMetricsF(QApplication.font()).height()
    return max(1, room // _STEP * _STEP)


class ZoomedMargins(QObject):
    """Keeps the margins and gaps of every layout in a widget in step with the zoom, as parts come and go."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._is_widened = False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_zoomed = zoom() > 1
        if (is_zoomed or self._is_widened) and event.type() in _CHANGES:
            self._is_widened = is_zoomed
            for layout in reversed(watched.findChildren(QLayout)):  # inner ones first, since they inherit a gap
                _widen(layout)
        return False


def _widen(layout: QLayout) -> None:
    if layout.property(_AS_BUILT) is None:
        layout.setProperty(_AS_BUILT, (layout.contentsMargins(), layout.spacing()))
    margins, gap = layout.property(_AS_BUILT)
    if layout.contentsMargins() != (wanted := margins * zoom()):
        layout.setContentsMargins(wanted)
    if gap > 0 and layout.spacing() != zoomed(gap):
        layout.setSpacing(zoomed(gap))
