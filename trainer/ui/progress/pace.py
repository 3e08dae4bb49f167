"""Accuracy of the running count against the pace of the cards."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.history import review
from trainer.history.statistics import total
from trainer.history.store import Store
from trainer.history.tally import Tally
from trainer.ui.glossary.terms import explained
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
        key = "How often your running count is right at each pace. The cards come faster toward the left."
        self._key = explained(key, "muted")
        self.one_pace = label("You have tried only one pace. Try another, and this page will compare them.", "muted")
        self.one_pace.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._panel.body.addWidget(self._key)
        self._panel.body.addWidget(self.one_pace, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._panel, 1)
        column.addWidget(self.reading)

    def refresh(self) -> None:
        drills = review.by_pace(self.store, replace(self.wanted, aided=False))
        if not drills:
            advice = "Run the Running count drill, or choose a longer period above, to see how fast you can count."
            self.say("There are no running counts to show", advice)
            return
        fullest = max(drills, key=lambda name: (len(drills[name]), total(drills[name].values()).graded))
        chosen = self.drill.currentData() if self.drill.currentData() in drills else fullest
        offer(self.drill, {name: drill_title(name) for name in drills}, chosen)
        self._paces = drills[self.drill.currentData()]
        tried = {ms: tally for ms, tally in self._paces.items() if tally.graded >= review.FEW}
        if held := [ms for ms, tally in tried.items() if tally.right >= HELD * tally.graded]:
            self.verdict.setText(f"You get at least {HELD:.0%} right at {min(held) / 1000:g} s a card.")
        elif tried:
            self.verdict.setText(f"You do not yet get {HELD:.0%} right at any pace. Aim for that before speed.")
        else:
            self.verdict.setText(f"Give {review.FEW} counts at one pace to find out whether you can hold it.")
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
        self.plot.setVisible(len(places) > 1)
        self._key.setVisible(len(places) > 1)
        self.one_pace.setVisible(len(places) == 1)

    def _pick(self, place: int) -> None:
        assert self.plot
        ms, tally = list(self._paces.items())[place]
        low, high = tally.accuracy_range
        self.reading.setText(
            f"At {ms / 1000:g} s a card you got {tally.right:,} of {tally.graded:,} right."
            f" Your real accuracy is probably between {low:.0%} and {high:.0%}."
        )
        self.plot.mark(place)
        self.plot.setAccessibleDescription(f"{self.reading.text()} Left and Right move along the plot.")
