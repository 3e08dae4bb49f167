"""The marks that the Lab adds to a plot. This imports pyqtgraph, which is slow: import it on a worker."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QColor

from trainer.base.money import estimate_text
from trainer.ui.plots import Line, Plot

# isort: split
import numpy as np
import pyqtgraph as pg

_LEAST_LINES = 6


class Bars(Line):
    pass


class Whiskers(Line):
    """Error bars over the spread, on points that are not joined."""


class Band(Line):
    """The spread alone."""


class Thread(Line):
    """A thin line without markers."""


def _in_dollars(values: Sequence[float], scale: float, spacing: float) -> list[str]:
    return [estimate_text(value) for value in values]


class LabPlot(Plot):
    def __init__(self, name: str, unit: str) -> None:
        super().__init__(name, unit)
        if unit == "$":
            self.plotItem.getAxis("left").tickStrings = _in_dollars
        self.setMinimumHeight(0)

    def sizeHint(self) -> QSize:
        """It takes any spare height, but a page that scrolls makes room for only this much."""
        return QSize(0, _LEAST_LINES * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and "lines" in vars(self):  # not while being built
            for side in ("left", "bottom"):
                self.plotItem.getAxis(side).setFont(self.font())
                self.plotItem.getAxis(side).setTickFont(self.font())

    def _draw_line(self, line: Line, color: QColor) -> None:
        x, y = list(line.points), list(line.points.values())
        low, high = np.array(list((line.spread or {}).values())).reshape(-1, 2).T
        match line:
            case Bars():
                color.setAlpha(130)
                self.plotItem.addItem(pg.BarGraphItem(x=x, height=y, width=0.6, brush=color, pen=pg.mkPen(None)))
            case Whiskers():
                pen = pg.mkPen(color, width=1.5)
                bars = pg.ErrorBarItem(x=np.array(x), y=(low + high) / 2, height=high - low, beam=0.14, pen=pen)
                self.plotItem.addItem(bars)
                self.plotItem.addItem(pg.ScatterPlotItem(x, y, size=5, pen=pen, brush=color))
            case Band():
                color.setAlpha(44)
                edges = (pg.PlotCurveItem(list(line.spread or ()), edge) for edge in (low, high))
                self.plotItem.addItem(pg.FillBetweenItem(*edges, brush=color))
            case Thread():
                color.setAlpha(130)
                self.plotItem.plot(x, y, pen=pg.mkPen(color, width=1), antialias=True)
            case _:
                super()._draw_line(line, color)
