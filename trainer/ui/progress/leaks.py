"""Where on the chart the mistakes are, and which plays and bets cost most."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.coach.progress.leaks import MEASURE, Leak, play_leak, ranked_leaks
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.drills import basic, bets, deviations
from trainer.drills.script import Drill
from trainer.drills.skills import Skill
from trainer.history import review
from trainer.history.filters import Filter
from trainer.history.review import by_units_called_for
from trainer.history.statistics import answer_counts
from trainer.history.store import Store
from trainer.ui.context import Navigator
from trainer.ui.glossary.terms import explained
from trainer.ui.progress.heat import HeatGrid
from trainer.ui.progress.parts import ProgressTab, choice
from trainer.ui.widgets import Panel, button, label, scrolling

LEAKS = 5
_BY_RATE, _BY_COST = "rate", "cost"


def drill_for_leak(store: Store, spot: Spot | None) -> Drill[Any]:
    """Someone who has only drilled basic strategy is not shown a count. No spot stands for a bet."""
    if spot is None:
        return bets.DRILL
    played_in = answer_counts(store, "drill", Filter(skill=Skill.PLAY))
    knows_only_basics = all(name == basic.DRILL.name for name in played_in)
    drill: Drill[Any] = basic.DRILL if knows_only_basics and spot != INSURANCE_SPOT else deviations.DRILL
    return replace(drill, focus=(spot,))


class LeakRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.spot: Spot | None = None
        self.name, self.figures, self.drill = label("", "heading"), explained("", "muted"), button("Drill it")
        row, words = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(0)
        words.addWidget(self.name)
        words.addWidget(self.figures)
        row.addLayout(words, 1)
        row.addWidget(self.drill)

    def display(self, leak: Leak) -> None:
        self.spot = leak.spot
        self.name.setText(leak.title)
        self.figures.setText(leak.figures)
        self.drill.setAccessibleName(f"Drill it: {leak.title}")
        self.show()


class LeaksTab(ProgressTab):
    def __init__(self, store: Store, navigator: Navigator) -> None:
        super().__init__(store)
        self.navigator = navigator
        self._cells: dict[Spot, review.Plays] = {}
        self.measure, self.grid, self.chosen = choice("Measure"), HeatGrid(), LeakRow()
        self.measure.addItem("Percent wrong", _BY_RATE)
        self.measure.addItem("Cost in units", _BY_COST)
        self.measure.currentIndexChanged.connect(self.refresh)
        self.grid.picked.connect(self._pick)
        self.leaks = [LeakRow() for _ in range(LEAKS)]
        self.none = label("You have made no costly mistakes in this period.", "muted")
        row, left, top, side = QHBoxLayout(self.content), QVBoxLayout(), QHBoxLayout(), Panel("Your costliest mistakes")
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addLayout(left, 5)
        row.addWidget(side, 4)
        left.addLayout(top)
        top.addWidget(self.measure)
        top.addWidget(label(f"A ? means fewer than {review.FEW} answers.", "muted"), 1)
        left.addWidget(self.grid, 1)
        left.addWidget(self.chosen)
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(10)
        for part in (explained(MEASURE, "muted"), self.none, *self.leaks):
            rows.addWidget(part)
        rows.addStretch()
        side.body.addWidget(scrolling(sheet))
        for leak in (self.chosen, *self.leaks):
            leak.drill.clicked.connect(partial(self._drill, leak))

    def refresh(self) -> None:
        unaided = replace(self.wanted, aided=False)
        self._cells = cells = review.by_cell(self.store, unaided)
        steps = by_units_called_for(self.store, unaided)
        if not cells and not steps:
            advice = "Run the Basic strategy drill, or play at the Table with the count hidden."
            self.say("There are no hands or bets to show", advice)
            return
        self.grid.display_heat(cells, by_cost=self.measure.currentData() == _BY_COST)
        leaks = ranked_leaks(cells, steps)
        self.none.setVisible(not leaks)
        for row, leak in zip(self.leaks, leaks, strict=False):
            row.display(leak)
        for row in self.leaks[len(leaks) :]:
            row.hide()
        self.reveal()
        self.chosen.setVisible(bool(cells))
        if cells:
            costliest = min(cells, key=lambda spot: (-cells[spot].cost, -cells[spot].wrong, spot))
            spot = self.chosen.spot if self.chosen.spot and self.chosen.spot in self.grid.places else costliest
            self.grid.select(spot)
            self._pick(spot)

    def _pick(self, spot: Spot) -> None:
        self.chosen.display(play_leak(spot, self._cells.get(spot)))

    def _drill(self, leak: LeakRow, _: bool = False) -> None:
        self.navigator.drill_wanted.emit(drill_for_leak(self.store, leak.spot))
