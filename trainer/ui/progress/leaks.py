"""Where on the chart the mistakes are, and which of them cost most."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.counting.chart import Spot
from trainer.drills import deviations
from trainer.history import review
from trainer.history.store import Store
from trainer.ui.context import Navigator
from trainer.ui.progress.heat import HeatGrid, in_words
from trainer.ui.progress.parts import ProgressTab, choice
from trainer.ui.widgets import Panel, button, label

LEAKS = 5
_BY_RATE, _BY_COST = "rate", "cost"


class Leak(QWidget):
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

    def display(self, spot: Spot, plays: review.Plays | None) -> None:
        self.spot = spot
        self.name.setText(str(spot))
        self.figures.setText(in_words(plays))
        self.drill.setAccessibleName(f"Drill {spot}")
        self.show()


class LeaksTab(ProgressTab):
    def __init__(self, store: Store, navigator: Navigator) -> None:
        super().__init__(store)
        self.navigator = navigator
        self._cells: dict[Spot, review.Plays] = {}
        self.measure, self.grid, self.chosen = choice("Measure"), HeatGrid(), Leak()
        self.measure.addItem("Percent wrong", _BY_RATE)
        self.measure.addItem("Cost in bets", _BY_COST)
        self.measure.currentIndexChanged.connect(self.refresh)
        self.grid.picked.connect(self._pick)
        self.leaks = [Leak() for _ in range(LEAKS)]
        self.none = label("No wrong plays here. Try the Deviations drill for harder hands.", "muted")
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
        self._cells = cells = review.by_cell(self.store, replace(self.wanted, aided=False))
        if not cells:
            self.say("No unaided plays here", "Play at the Table with the count hidden, or run the Deviations drill.")
            return
        self.grid.display_heat(cells, by_cost=self.measure.currentData() == _BY_COST)
        ranked = sorted(cells, key=lambda spot: (-cells[spot].cost, -cells[spot].wrong, spot))
        leaking = [spot for spot in ranked if cells[spot].cost > 0 or cells[spot].wrong > cells[spot].priced]
        self.none.setVisible(not leaking)
        for leak, spot in zip(self.leaks, leaking, strict=False):
            leak.display(spot, cells[spot])
        for leak in self.leaks[len(leaking) :]:
            leak.hide()
        self.reveal()
        spot = self.chosen.spot if self.chosen.spot and self.chosen.spot in self.grid.places else ranked[0]
        self.grid.select(spot)
        self._pick(spot)

    def _pick(self, spot: Spot) -> None:
        self.chosen.display(spot, self._cells.get(spot))

    def _drill(self, leak: Leak, _: bool = False) -> None:
        assert leak.spot
        self.navigator.drill_wanted.emit(replace(deviations.DRILL, focus=(leak.spot,)))
