"""What the table on trial wins, at what risk, and where the win comes from."""

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from trainer.base.money import estimate_text, margin_text
from trainer.lab import words
from trainer.lab.bench import Lab
from trainer.lab.by_count import count_rows
from trainer.lab.more_figures import more_figures
from trainer.pricing.price import Priced
from trainer.ui.columns import Columns
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.by_count import CountPlot, CountTable
from trainer.ui.lab.tab import LabTab
from trainer.ui.switch import Switch
from trainer.ui.tile import Tile
from trainer.ui.widgets import Panel, label

_INVITATION = "Is this table worth playing?\n\nThe Lab is dealing millions of rounds to find out."


class MoreFigures(Panel):
    def __init__(self, length: QWidget) -> None:
        super().__init__()
        self.values: dict[str, QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(4, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        self.setAccessibleName("More figures")
        self.body.setContentsMargins(12, 10, 12, 4)
        self.body.setSpacing(6)
        self.body.addLayout(self._grid, 1)
        self.body.addWidget(length)

    def display(self, priced: Priced) -> None:
        for row, (name, value) in enumerate(more_figures(priced).items()):
            if name not in self.values:
                self.values[name] = label("")
                self.values[name].setWordWrap(False)
                self._grid.addWidget(explained(name), row, 0)
                self._grid.addWidget(self.values[name], row, 1)
                self._grid.setRowStretch(row, 1)
            self.values[name].setText(value)


class WorthTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, _INVITATION)
        self.hourly, self.ruin, self.gap = Tile("Win an hour with perfect play"), Tile("Risk of ruin"), label("")
        self.length = self.options_form("millions")
        self.plot, self.counts, self.more = CountPlot(), CountTable(), MoreFigures(self.length)
        views = {"Plot": self.plot, "By count": self.counts, "More figures": self.more}
        self.views = Switch("Views of this table", views)
        self.body.insertWidget(0, Columns([self.hourly, self.ruin]))
        self.sides = label("")
        self.body.addWidget(self.sides)
        self.body.addWidget(self.gap)
        self.body.addWidget(self.views)
        for choice, view in zip(self.views.buttons, views.values(), strict=True):
            self.body.addWidget(view, 1)
            view.setVisible(choice.isChecked())
            choice.toggled.connect(view.setVisible)

    def display(self, trial: Priced) -> None:
        self.show_findings(True)
        self.hourly.say(estimate_text(trial.win.mean, signed=True), words.swing(trial), margin_text(trial.win.error))
        walk = trial.walk(float(self.lab.bankroll))
        self.judge(*words.worth(trial, walk.lifetime_ruin, float(self.lab.settings.lab_options.risk)))
        self.ruin.say(
            words.chance(walk.lifetime_ruin).capitalize(), words.ruin(walk, is_theirs=not self.lab.has_example_bankroll)
        )
        self.sides.setText(words.side_share(trial))
        self.sides.setVisible(bool(self.sides.text()))
        self._show_gap(trial)
        rows, name = count_rows(trial), trial.table.setup.system.count_name
        self.plot.display(rows, name)
        self.counts.display(rows, name)
        self.more.display(trial)

    def _show_gap(self, trial: Priced) -> None:
        lab, own = self.lab, self.lab.settings.table
        self.gap.setVisible(lab.on_trial and not own.deals_to_nobody)
        if not self.gap.isHidden():
            priced = lab.priced(own)
            waiting = "The comparison with what you train is on its way."
            self.gap.setText(words.against_own(trial.beats(priced)) if priced else waiting)
