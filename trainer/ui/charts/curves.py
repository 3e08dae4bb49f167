"""The values of a hand's plays against the count. This imports pyqtgraph: import it on first use."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

# isort: split
import pyqtgraph as pg  # after PySide6, or it might choose another Qt binding

from trainer.base.numbers import signed
from trainer.game.hand import Action
from trainer.practice import notation
from trainer.ui.plots import Line, Plot
from trainer.ui.theme import colors
from trainer.ui.widgets import label

if TYPE_CHECKING:
    from trainer.practice.explaining import Explanation

# The legend's glyph, the marker and the stroke, so that no line is told by its colour alone.
# The first is for the chart's play.
_LOOKS = (
    ("●", "o", Qt.PenStyle.SolidLine),
    ("■", "s", Qt.PenStyle.DashLine),
    ("▲", "t1", Qt.PenStyle.DotLine),
    ("◆", "d", Qt.PenStyle.DashDotLine),
)


@dataclass(frozen=True, kw_only=True)
class _PlayLine(Line):
    action: Action
    look: int


class _MarkedPlot(Plot):
    def _draw_line(self, line: Line, color: QColor) -> None:
        assert isinstance(line, _PlayLine)
        _, symbol, stroke = _LOOKS[line.look]
        color = QColor(notation.stroke(line.action, colors().dark))
        self.plotItem.plot(
            list(line.points),
            list(line.points.values()),
            pen=pg.mkPen(color, width=2, style=stroke),
            symbol=symbol,
            symbolSize=7,
            symbolPen=color,
            symbolBrush=color,
            antialias=True,
        )

    def mark_count(self, count: float) -> None:
        self._cursor.setPos(count)


class CurvePlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Action] = []
        self.lines = _MarkedPlot("The value of each play as the count changes", "%")
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.legend, self.axis = [label("") for _ in _LOOKS], label("", "muted")
        self.axis.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        keys = QHBoxLayout()
        keys.setSpacing(12)
        for key in self.legend:
            key.setWordWrap(False)
            keys.addWidget(key)
        keys.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(keys)
        column.addWidget(self.lines, 1)
        column.addWidget(self.axis)

    def display(self, found: "Explanation") -> None:
        self._actions = list(found.curves)[: len(_LOOKS)]
        self._write_legend()
        lines = [
            _PlayLine(dict(zip(found.counts, found.curves[action], strict=True)), action=action, look=look)
            for look, action in enumerate(self._actions)
        ]
        low, high = min(found.counts[0], found.here), max(found.counts[-1], found.here)
        step = 5 if high - low > 12 else 2
        ticks = range(step * math.floor(round(low) / step), step * math.ceil(round(high) / step) + 1, step)
        values = [value for curve in found.curves.values() for value in curve]
        self.lines.display({tick: signed(tick) for tick in ticks}, lines, min(values), max(values))
        self.lines.mark_count(found.here)
        axis = "Running count" if found.by_running_count else "True count"
        self.axis.setText(f"{axis}. The upright line marks this hand, at {signed(round(found.here, 1))}.")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self._actions:
            self._write_legend()

    def _write_legend(self) -> None:
        for key in self.legend:
            key.clear()
        for key, (glyph, *_), action in zip(self.legend, _LOOKS, self._actions, strict=False):
            key.setText(f"{glyph} {action.replace('-', ' ').capitalize()}")
            key.setStyleSheet(f"color: {notation.stroke(action, colors().dark)}; font-weight: 600")
