"""Where on the chart the mistakes are, and which plays and bets cost most."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.coach.leaks import Leak, play_leak, ranked_leaks
from trainer.counting.chart import Spot
from trainer.drills import bets, deviations
from trainer.history import review
from trainer.history.bet_review import by_units_called_for
from trainer.history.store import Store
from trainer.ui.context import Navigator
from trainer.ui.progress.heat import HeatGrid
from trainer.ui.progress.parts import ProgressTab, choice
from trainer.ui.widgets import Panel, button, label

LEAKS = 5
_BY_RATE, _BY_COST = "rate", "cost"


class LeakRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.spot: Spot | None = None
        self.name, self.figures, self.drill = label("", "heading"), label("", "muted"), button("Drill")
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
        self.drill.setAccessibleName(f"Drill {leak.title}")
        self.show()


class LeaksTab(ProgressTab):
    def __init__(self, store: Store, navigator: Navigator) -> None:
        super().__init__(store)
        self.navigator = navigator
        self._cells: dict[Spot, review.Plays] = {}
        self.measure, self.grid, self.chosen = choice("Measure"), HeatGrid(), LeakRow()
        self.measure.addItem("Percent wrong", _BY_RATE)
        self.measure.addItem("Cost in bets", _BY_COST)
        self.measure.currentIndexChanged.connect(self.refresh)
        self.grid.picked.connect(self._pick)
        self.leaks = [LeakRow() for _ in range(LEAKS)]
        self.none = label("No wrong plays or bets here. Try the Deviations drill for harder hands.", "muted")
        row, left, top, side = QHBoxLayout(self.content), QVBoxLayout(), QHBoxLayout(), Panel("Costliest leaks")
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addLayout(left, 5)
        row.addWidget(side, 3)
        left.addLayout(top)
        top.addWidget(self.measure)
        top.addWidget(label(f"? marks fewer than {review.FEW} answers", "muted"), 1)
        left.addWidget(self.grid, 1)
        left.addWidget(self.chosen)
        for part in (self.none, *self.leaks):
            side.body.addWidget(part)
        side.body.addStretch()
        for leak in (self.chosen, *self.leaks):
            leak.drill.clicked.connect(partial(self._drill, leak))

    def refresh(self) -> None:
        unaided = replace(self.wanted, aided=False)
        self._cells = cells = review.by_cell(self.store, unaided)
        steps = by_units_called_for(self.store, unaided)
        if not cells and not steps:
            self.say("No unaided plays here", "Play at the Table with the count hidden, or run the Deviations drill.")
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
        drill = replace(deviations.DRILL, focus=(leak.spot,)) if leak.spot else bets.DRILL
        self.navigator.drill_wanted.emit(drill)
