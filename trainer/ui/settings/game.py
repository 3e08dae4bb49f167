"""Settings: the rules of the table."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from trainer.counting.derived import Basics
from trainer.game.rules import DEALING, GAME, SEATING, Rules
from trainer.library import analyses, charts
from trainer.library.side_advice import edge_in_words
from trainer.ui.bankroll import BankrollReader
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.jobs import Jobs
from trainer.ui.settings.sheet import RulesForm, lay_out, panel_of
from trainer.ui.settings.side_bets.editor import SideBetsEditor
from trainer.ui.settings.tables import GameChooser
from trainer.ui.widgets import label

_ABOUT_EDGE = (
    "The house edge is the share of each bet that you lose on average. "
    "This figure is for a freshly shuffled shoe, with the best play and no counting. A new game starts a new shoe."
)


class GameSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.chooser = GameChooser(context)
        self.edge, self.jobs = label("", "heading"), Jobs(self)
        self.forms = {group: RulesForm(context.settings.setup.rules, group) for group in (GAME, DEALING, SEATING)}
        for form in self.forms.values():
            form.changed.connect(self._edit)
        self.side_bets, self.reader = SideBetsEditor(context.settings.own), BankrollReader(self, context)
        self.in_lab = label("The Lab says what each adds an hour.", "help")
        self.side_bets.changed.connect(context.settings.set_setup)
        self.reader.changed.connect(self._show_side_bets)
        edges = stacked(with_help(self.edge, HelpMark("the house edge", _ABOUT_EDGE)))
        sides = panel_of("Side bets", self.side_bets, self.in_lab)
        game, dealing, seating = (panel_of(group, form) for group, form in self.forms.items())
        top = panel_of("", Columns([self.chooser, edges]))
        lay_out(self, top, Columns([stacked(game), stacked(dealing, seating, sides)]))

    def refresh(self) -> None:
        setup = self._context.settings.setup
        self.chooser.refresh()
        for form in self.forms.values():
            form.set_value(setup.rules)
        self._show_side_bets()
        if known := analyses.known_basics(setup.rules):
            self._show_edge(known)
        else:
            self.edge.setText("Working out the house edge…")
            self.jobs.replace(partial(analyses.basics, setup.rules), self._show_edge, self.edge.setText)

    def _show_side_bets(self) -> None:
        settings = self._context.settings
        if settings.setup.rules.side_offers:
            self.reader.follow()
        self.side_bets.show_table(settings.table, settings.purse())
        self.in_lab.setVisible(any(stake for _, stake in settings.setup.sides.stakes))

    def _show_edge(self, basics: Basics) -> None:
        edge = edge_in_words(basics.house_edge).capitalize()
        several_hands = self._context.settings.setup.rules.differences.hands_per_box > 1
        self.edge.setText(f"{edge} per hand" if several_hands else edge)
        # By the time the user sits down, the indices are ready too.
        self.jobs.replace(partial(charts.prepare, self._context.settings.setup), lambda _: None, self.edge.setText)

    def _edit(self, rules: Rules) -> None:
        self._context.settings.set_setup(replace(self._context.settings.setup, rules=rules))
