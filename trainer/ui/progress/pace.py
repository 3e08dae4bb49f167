"""Accuracy of the running count against the pace of the cards."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.history import review, wording
from trainer.history.store import Store
from trainer.history.tally import Tally
from trainer.ui.progress.parts import ProgressTab, choice, drill_title, offer
from trainer.ui.widgets import Panel, label

if TYPE_CHECKING:
    from trainer.ui.plots import Plot

HELD = 0.85


class PaceTab(ProgressTab):
    plotted = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._paces: dict[int, Tally] = {}
        self.plot: Plot | None = None
        self.drill, self.verdict, self.reading = choice("Drill"), label("", "heading"), label("")
        self.drill.currentIndexChanged.connect(self.refresh)
        self._panel, top, column = Panel(), QHBoxLayout(), QVBoxLayout(self.content)
        top.addWidget(self.verdict, 1)
        top.addWidget(self.drill)
        self._panel.body.addLayout(top)
        key = "Right counts by seconds a card, faster to the left. Shaded: the likely range, wide on few answers"
        self._panel.body.addWidget(label(key, "muted"))
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._panel, 1)
        column.addWidget(self.reading)

    def refresh(self) -> None:
        drills = review.by_pace(self.store, replace(self.wanted, aided=False))
        if not drills:
            self.say("No paced counts here", "Run the Running count drill at a few speeds, or widen the filters.")
            return
        offer(self.drill, {name: drill_title(name) for name in drills}, self.drill.currentData())
        self._paces = drills[self.drill.currentData()]
        tried = {ms: tally for ms, tally in self._paces.items() if tally.graded >= review.FEW}
        if held := [ms for ms, tally in tried.items() if tally.right >= HELD * tally.graded]:
            self.verdict.setText(f"Your fastest pace with {HELD:.0%} right: {min(held) / 1000:g} s a card")
        else:
            self.verdict.setText(f"No pace with {HELD:.0%} right yet" if tried else "Too few answers to name your pace")
        self._draw()
        self.reveal()
        self._pick(list(self._paces).index(min(held)) if held else 0)

    def _draw(self) -> None:
        from trainer.ui.plots import Line, Plot

        if self.plot is None:
            self.plot = Plot("Accuracy against pace", "%")
            self.plot.picked.connect(self._pick)
            self._panel.body.addWidget(self.plot, 1)
            self.setTabOrder(self.drill, self.plot)
        right: dict[float, float] = {ms: 100 * t.right / t.graded for ms, t in self._paces.items()}
        spread: dict[float, tuple[float, float]] = {
            ms: (100 * t.accuracy_range[0], 100 * t.accuracy_range[1]) for ms, t in self._paces.items()
        }
        places = {ms: ms / 1000 for ms in right}
        line = Line({places[ms]: y for ms, y in right.items()}, spread={places[ms]: y for ms, y in spread.items()})
        self.plot.display({x: f"{x:g} s" for x in places.values()}, [line], 0, 100)

    def _pick(self, place: int) -> None:
        assert self.plot
        ms, tally = list(self._paces.items())[place]
        low, high = tally.accuracy_range
        self.reading.setText(
            f"{ms / 1000:g} s a card: {tally.right:,} of {tally.graded:,} right,"
            f" {wording.accuracy(tally)} (likely {low:.0%} to {high:.0%})"
        )
        self.plot.mark(place)
        self.plot.setAccessibleDescription(f"{self.reading.text()}. Left and Right move along the plot.")
