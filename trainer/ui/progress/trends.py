"""Accuracy and speed, side by side. This imports pyqtgraph: import it on first use."""

from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.history.tally import seconds_text
from trainer.ui.plots import Line, Plot
from trainer.ui.progress.timeline import Trend, TrendStep
from trainer.ui.widgets import Panel, label


class TrendPlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._steps: list[TrendStep] = []
        self.accuracy, self.speed = Plot("Accuracy over time", "%"), Plot("Answer time over time", " s")
        self._headings = {"Accuracy": label("", "heading"), "Answer time": label("", "heading")}
        self.reading = label("")
        keys = ("Your real accuracy is likely in the shaded band.", "Nine answers in ten beat the dashed line.")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        for column, (plot, heading, key) in enumerate(
            zip((self.accuracy, self.speed), self._headings.values(), keys, strict=True)
        ):
            panel = Panel()
            panel.body.setSpacing(2)
            panel.body.addWidget(heading)
            panel.body.addWidget(label(key, "muted"))
            panel.body.addWidget(plot, 1)
            plot.picked.connect(self._pick)
            grid.addWidget(panel, 0, column)
            grid.setColumnStretch(column, 1)
        grid.addWidget(self.reading, 1, 0, 1, 2)
        grid.setRowStretch(0, 1)

    def display(self, trend: Trend) -> None:
        self._steps = trend.steps
        for name, heading in self._headings.items():
            heading.setText(f"{name} {trend.unit}")
        ticks = {step.position: step.tick for step in trend.steps}
        tallies = {step.position: step.tally for step in trend.steps}

        right = {x: 100 * t.accuracy for x, t in tallies.items() if t.accuracy is not None}
        ranges = {x: tallies[x].accuracy_range for x in right}
        spread = {x: (100 * low, 100 * high) for x, (low, high) in ranges.items()}
        lowest = min((low for low, _ in spread.values()), default=0)
        self.accuracy.display(ticks, [Line(right, spread=spread)], min(lowest // 10 * 10, 80), 100)

        median = {x: ms / 1000 for x, t in tallies.items() if (ms := t.median_ms)}
        slow = {x: ms / 1000 for x, t in tallies.items() if (ms := t.p90_ms)}
        lines = [Line(slow, "muted", dashed=True), Line(median)]
        self.speed.display(ticks, lines, 0, 1.1 * max(slow.values(), default=1))
        self._pick(len(trend.steps) - 1)

    def _pick(self, place: int) -> None:
        step = self._steps[place]
        tally = step.tally
        parts = [f"{tally.right:,} of {tally.graded:,} right" if tally.graded else "not scored"]
        if tally.times:
            parts.append(f"typically {seconds_text(tally.median_ms)}")
            parts.append(f"9 in 10 within {seconds_text(tally.p90_ms)}")
        self.reading.setText(f"{step.name}: {', '.join(parts)}")
        for plot in (self.accuracy, self.speed):
            plot.mark(place)
            plot.setAccessibleDescription(f"{self.reading.text()}. Left and Right move along the plot.")
