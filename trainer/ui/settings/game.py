"""Settings: the rules of the table."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from trainer.counting.derived import Basics
from trainer.game import side_bets
from trainer.game.rules import DEALING, GAME, SEATING, Rules
from trainer.library import analyses, charts
from trainer.ui.context import Context
from trainer.ui.form import OptionsForm
from trainer.ui.jobs import Jobs
from trainer.ui.settings.rule_sets import GameChooser
from trainer.ui.widgets import Panel, label


def _worded(edge: float) -> str:
    return f"{'house' if edge >= 0 else 'player'} edge {abs(edge):.2f}%"


def _side_edges(rules: Rules) -> str:
    offered = side_bets.offered(rules)
    return "\n".join(f"{bet.title}: {_worded(analyses.side_edge(rules, bet.name))}" for bet in offered)


class GameSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.chooser = GameChooser(context)
        self.edge, self.side_edges = label("", "heading"), label("")
        self.jobs, self.side_jobs = Jobs(self), Jobs(self)
        top, edges, row = Panel(), QVBoxLayout(), QHBoxLayout()
        edges.setSpacing(4)
        edges.addWidget(self.edge)
        edges.addWidget(self.side_edges)
        edges.addWidget(label("Off the top of a full shoe, with the best play and no count.", "muted"))
        edges.addStretch(1)
        row.setSpacing(24)
        row.addWidget(self.chooser, 3)
        row.addLayout(edges, 2)
        top.body.addLayout(row)
        self.forms = {group: OptionsForm(context.settings.setup.rules, group) for group in (GAME, DEALING, SEATING)}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        grid.addWidget(top, 0, 0, 1, 2)
        for group, place in {GAME: (1, 0, 2, 1), DEALING: (1, 1, 1, 1), SEATING: (2, 1, 1, 1)}.items():
            panel = Panel(group)
            panel.body.addWidget(self.forms[group], 1)
            self.forms[group].changed.connect(self._edit)
            grid.addWidget(panel, *place)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(2, 1)

    def refresh(self) -> None:
        setup = self._context.settings.setup
        self.chooser.refresh()
        for form in self.forms.values():
            form.set_value(setup.rules)
        self.side_edges.setText("Side bets: working them out…")
        self.side_jobs.replace(lambda _: _side_edges(setup.rules), self.side_edges.setText, self.side_edges.setText)
        if known := analyses.known_basics(setup.rules):
            self._show_edge(known)
        else:
            self.edge.setText("House edge: working it out…")
            self.jobs.replace(partial(analyses.basics, setup.rules), self._show_edge, self.edge.setText)

    def _show_edge(self, basics: Basics) -> None:
        edge = _worded(basics.house_edge).capitalize()
        several_hands = self._context.settings.setup.rules.differences.hands_per_box > 1
        self.edge.setText(f"{edge} per hand" if several_hands else edge)
        # By the time the user sits down, the indices are ready too.
        self.jobs.replace(partial(charts.prepare, self._context.settings.setup), lambda _: None, self.edge.setText)

    def _edit(self, rules: Rules) -> None:
        self._context.settings.set_setup(replace(self._context.settings.setup, rules=rules))
