"""Settings: the rules of the table."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from trainer.counting.derived import Basics
from trainer.game.rules import DEALING, GAME, SEATING, Rules
from trainer.library import analyses, charts, sides
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.jobs import Jobs
from trainer.ui.settings.sheet import RulesForm, lay_out, panel_of
from trainer.ui.settings.tables import GameChooser
from trainer.ui.widgets import label

_ABOUT_EDGE = (
    "The house edge is the share of each bet that you lose on average. "
    "This figure is for a freshly shuffled shoe, with the best play and no counting. A new game starts a new shoe."
)


def _worded(edge: float) -> str:
    return f"{'house' if edge >= 0 else 'player'} edge {abs(edge):.2f}%"


def _side_edges(rules: Rules) -> str:
    offered = [offer.bet for offer in rules.side_offers.values()]
    return "\n".join(f"{bet.title}: {_worded(sides.house_edge(rules, bet.name))}" for bet in offered)


class GameSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.chooser = GameChooser(context)
        self.edge, self.side_edges = label("", "heading"), explained("")
        self.jobs, self.side_jobs = Jobs(self), Jobs(self)
        self.forms = {group: RulesForm(context.settings.setup.rules, group) for group in (GAME, DEALING, SEATING)}
        for form in self.forms.values():
            form.changed.connect(self._edit)
        edges = stacked(with_help(self.edge, HelpMark("the house edge", _ABOUT_EDGE)), self.side_edges)
        game, dealing, seating = (panel_of(group, form) for group, form in self.forms.items())
        top = panel_of("", Columns([self.chooser, edges]))
        lay_out(self, top, Columns([stacked(game), stacked(dealing, seating)]))

    def refresh(self) -> None:
        setup = self._context.settings.setup
        self.chooser.refresh()
        for form in self.forms.values():
            form.set_value(setup.rules)
        self.side_edges.setText("Working out the side bets…")
        self.side_jobs.replace(lambda _: _side_edges(setup.rules), self.side_edges.setText, self.side_edges.setText)
        if known := analyses.known_basics(setup.rules):
            self._show_edge(known)
        else:
            self.edge.setText("Working out the house edge…")
            self.jobs.replace(partial(analyses.basics, setup.rules), self._show_edge, self.edge.setText)

    def _show_edge(self, basics: Basics) -> None:
        edge = _worded(basics.house_edge).capitalize()
        several_hands = self._context.settings.setup.rules.differences.hands_per_box > 1
        self.edge.setText(f"{edge} per hand" if several_hands else edge)
        # By the time the user sits down, the indices are ready too.
        self.jobs.replace(partial(charts.prepare, self._context.settings.setup), lambda _: None, self.edge.setText)

    def _edit(self, rules: Rules) -> None:
        self._context.settings.set_setup(replace(self._context.settings.setup, rules=rules))
