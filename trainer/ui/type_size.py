"""Type that grows with the window, so that a large one is filled and not left empty."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from trainer.ui.theme import role_sizes

_STEP = 0.125  # so that dragging a window's edge seldom restyles it
_AS_BUILT = "spacing as built"


def grow_type(widget: QWidget, room: QSize, needs: tuple[float, float]) -> float:
    """`needs` is the width and height of the content, in lines of text. Returns how much the type has grown."""
    font = QApplication.font()
    fits = min(room.width() / needs[0], room.height() / needs[1]) / QFontMetricsF(font).height()
    scale = max(1, fits // _STEP * _STEP)
    points = scale * font.pointSizeF()
    bar = round(6 * scale)
    bars = f"QProgressBar {{ min-height: {bar}px; max-height: {bar}px; }}"
    bars += f" Panel, SideCard {{ border-radius: {round(10 * scale)}px; }}"
    sheet = f"QWidget {{ font-size: {points:.1f}pt; }} {bars} {role_sizes(points)}" if scale > 1 else ""
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)
    for layout in reversed(widget.findChildren(QLayout)):  # inner ones first, since they inherit a gap
        _widen(layout, scale)
    return scale


def _widen(layout: QLayout, scale: float) -> None:
    """Margins and gaps are in pixels, and would look pinched around larger type."""
    if layout.property(_AS_BUILT) is None:
        if scale == 1:
            return
        layout.setProperty(_AS_BUILT, (layout.contentsMargins(), layout.spacing()))
    margins, gap = layout.property(_AS_BUILT)
    layout.setContentsMargins(margins * scale)
    if gap > 0:
        layout.setSpacing(round(gap * scale))
