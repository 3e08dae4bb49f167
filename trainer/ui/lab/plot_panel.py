"""The panel that holds each plot of the Lab and the Journal."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.widgets import Panel, label

if TYPE_CHECKING:
    from trainer.ui.lab.marks import LabPlot
    from trainer.ui.plots import Line


class PlotPanel(Panel):
    """A titled plot, with a line that reads out the position picked. The plot is built on first use."""

    def __init__(self, title: str, unit: str = "", key: str = "") -> None:
        """`key` says on demand how to read the plot."""
        super().__init__()
        self.title, self.reading, self._unit = label(title), label("", "muted"), unit
        self.plot: LabPlot | None = None
        self._readings: Sequence[str] = ()
        self._place: int | None = None
        self.body.setContentsMargins(12, 10, 10, 8)
        self.body.setSpacing(2)
        self.body.addWidget(with_help(self.title, HelpMark(title, key)) if key else self.title)
        self.body.addWidget(self.reading)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # holds the plot's place in the order of Tab

    def draw(
        self,
        ticks: Mapping[float, str],
        lines: Sequence["Line"],
        readings: Sequence[str],
        start: int,
        margin: float = 0,
    ) -> None:
        """`margin` is the room beyond the first and the last position, where the usual will not do."""
        from trainer.ui.lab.marks import LabPlot

        if self.plot is None:
            self.plot = LabPlot(self.title.text(), self._unit)
            self.plot.picked.connect(self._pick)
            self.body.insertWidget(1, self.plot, 1)
            self.setTabOrder(self, self.plot)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heights = [0.0, *(y for line in lines for y in line.points.values())]
        heights += [y for line in lines for ends in (line.spread or {}).values() for y in ends]
        self._readings = readings
        self.plot.setAccessibleName(self.title.text())
        self.plot.display(ticks, lines, min(heights), max(heights) if any(heights) else 1)
        if margin:
            self.plot.plotItem.setXRange(min(ticks) - margin, max(ticks) + margin, padding=0)
        self._read(min(start if self._place is None else self._place, len(readings) - 1))

    def _pick(self, place: int) -> None:
        self._place = place
        self._read(place)

    def _read(self, place: int) -> None:
        assert self.plot
        self.plot.mark(place)
        self.plot.setAccessibleDescription(self._readings[place])
        self.reading.setText(self._readings[place])
