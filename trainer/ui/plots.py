"""A plot in the theme's colours. This imports pyqtgraph, which is slow: import it on first use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent

# isort: split
import pyqtgraph as pg  # after PySide6, or it might choose another Qt binding

from trainer.ui.theme import colors

MOST_MARKERS = 31


@dataclass(frozen=True)
class Line:
    points: Mapping[float, float]
    color: str = "accent"  # a field of the theme's colours
    dashed: bool = False
    spread: Mapping[float, tuple[float, float]] | None = None  # drawn as a pale band


class _NamedAxis(pg.AxisItem):  # type: ignore[misc]
    """Ticks at named positions, as many as fit."""

    def __init__(self) -> None:
        super().__init__("bottom")
        self.names: Mapping[float, str] = {}

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        widest = max((len(name) for name in self.names.values()), default=1)
        room = (widest * self.font().pointSizeF() + 16) * (high - low) / max(pixels, 1)
        shown: list[float] = []
        for position in self.names:
            if not shown or position - shown[-1] >= room:
                shown.append(position)
        return [(room, shown)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [self.names[value] for value in values]


class _UnitAxis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, unit: str) -> None:
        super().__init__("left")
        self._unit = unit
        self.setStyle(maxTickLevel=0, hideOverlappingLabels=False)
        self.setTickDensity(1.4)

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [f"{round(value, 6) + 0:g}{self._unit}" for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Lines over named positions. The pointer or the arrow keys pick a position."""

    picked = Signal(int)  # its place among the positions

    def __init__(self, name: str, unit: str) -> None:
        bottom, left = _NamedAxis(), _UnitAxis(unit)
        super().__init__(axisItems={"bottom": bottom, "left": left}, enableMenu=False)
        self._bottom, self._left = bottom, left
        self._positions: list[float] = []
        self._place = 0
        self._cursor = pg.InfiniteLine()
        self.lines: Sequence[Line] = ()
        self.setAccessibleName(name)
        self.setMinimumHeight(170)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAntialiasing(True)
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.showGrid(y=True, alpha=1.0)
        self.plotItem.layout.setContentsMargins(0, 10, 4, 0)
        self._left.setZValue(-1000)
        self._draw()

    def sizeHint(self) -> QSize:
        return QSize(280, 200)  # pyqtgraph's own would make a small window scroll

    def display(self, ticks: Mapping[float, str], lines: Sequence[Line], low: float, high: float) -> None:
        self._bottom.names, self._positions, self.lines = ticks, list(ticks), lines
        self._bottom.picture = None  # its cache of the old names
        first, last = min(ticks, default=0), max(ticks, default=0)
        margin = (last - first) * 0.11 or 1
        self.plotItem.setXRange(first - margin, last + margin, padding=0)
        self.plotItem.setYRange(low, high, padding=0.04)
        self._draw()

    def mark(self, place: int) -> None:
        self._place = place
        self._cursor.setPos(self._positions[place])

    def _draw(self) -> None:
        c = colors()
        self.setBackground(c.surface)
        for axis in (self._bottom, self._left):
            axis.setPen(c.border if axis is self._bottom else c.surface)
            axis.setTickPen(c.border)
            axis.setTextPen(c.muted)
            axis.setStyle(tickLength=0, tickTextOffset=6)
        self.plotItem.clear()
        self._style_cursor()
        if self._positions:
            self.plotItem.addItem(self._cursor)
        for line in self.lines:
            self._draw_line(line, QColor(getattr(c, line.color)))

    def _draw_line(self, line: Line, color: QColor) -> None:
        if line.spread:
            pale = QColor(color)
            pale.setAlpha(36)
            x = list(line.spread)
            low, high = zip(*line.spread.values(), strict=True)
            if len(x) == 1:
                x, low, high = [x[0] - 0.05, x[0] + 0.05], low * 2, high * 2
            edges = (pg.PlotCurveItem(x, list(edge)) for edge in (low, high))
            self.plotItem.addItem(pg.FillBetweenItem(*edges, brush=pale))
        style = Qt.PenStyle.DashLine if line.dashed else Qt.PenStyle.SolidLine
        self.plotItem.plot(
            list(line.points),
            list(line.points.values()),
            pen=pg.mkPen(color, width=1.5 if line.dashed else 2, style=style),
            symbol="o" if len(line.points) <= MOST_MARKERS else None,
            symbolSize=6 if line.dashed else 7,
            symbolPen=color,
            symbolBrush=colors().surface if line.dashed else color,
            antialias=True,
        )

    def _style_cursor(self) -> None:
        # The cursor doubles as the focus ring.
        c, focused = colors(), self.hasFocus()
        self._cursor.setPen(pg.mkPen(c.text if focused else c.outline, width=2 if focused else 1))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and "lines" in vars(self):  # not while being built
            self._draw()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._style_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._style_cursor()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._positions:
            x = self.plotItem.vb.mapSceneToView(self.mapToScene(event.position().toPoint())).x()
            self.picked.emit(self._positions.index(min(self._positions, key=lambda at: abs(at - x))))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last = len(self._positions) - 1
        places: dict[int, int] = {
            Qt.Key.Key_Left: max(self._place - 1, 0),
            Qt.Key.Key_Right: min(self._place + 1, last),
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: last,
        }
        if self._positions and event.key() in places:
            self.picked.emit(places[event.key()])
        else:
            event.ignore()

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()  # the page scrolls instead
