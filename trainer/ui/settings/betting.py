"""Settings: the ramp, and how bets are graded."""

from PySide6.QtWidgets import QWidget

from trainer.base.numbers import shown, signed
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.kinds import FileKind
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.settings.sheet import from_the_left, lay_out, panel_of
from trainer.ui.settings.tactics import TacticsEditor
from trainer.ui.widgets import button


class BettingSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.ramp, self.options = (
            RampEditor(context.settings.betting.ramp),
            OptionsForm(context.settings.betting.options),
        )
        self.tactics = TacticsEditor(context.settings.betting.tactics)
        self.tactics.changed.connect(context.settings.set_tactics)
        self.about, self.stakes = explained("", "muted"), explained("", "muted")
        self.usual = button("Use the usual ramp, 1 to 8")
        self.files = FileButtons(context, FileKind.RAMP)
        self.ramp.changed.connect(context.settings.set_ramp)
        self.options.changed.connect(context.settings.set_bet_options)
        self.usual.clicked.connect(lambda: context.settings.set_ramp(None))
        ramp = panel_of("Bet ramp", self.about, self.ramp, from_the_left(self.usual), self.files)
        bets = panel_of("Bets", self.options, self.stakes)
        lay_out(self, Columns([stacked(ramp), stacked(bets, panel_of("Leaving and cover", self.tactics))]))

    def refresh(self) -> None:
        betting, system, rules = (
            self._context.settings.betting,
            self._context.settings.setup.system,
            self._context.settings.setup.rules,
        )
        self.ramp.set_ramp(betting.ramp)
        self.ramp.set_unit(betting.options.unit, rules.boxes)
        self.tactics.set_tactics(betting.tactics)
        self.ramp.heading.setText("From true count" if system.divisor else "From running count")
        self.options.set_value(betting.options)
        self.options.set_surroundings(system=system)
        about = (
            f"Your ramp says how many units to bet at each count. This one is for {system.title}, and each count "
            "system has its own. Enter 0 units to sit out."
        )
        if moved := self._context.settings.ramp_moved_by:
            start = signed(system.initial_count(rules.decks))
            about = f"{about} The count now starts at {start}, so your ramp has been moved by {signed(moved)} to match."
        self.about.setText(about)
        bets = [units * betting.options.unit for _, units in betting.ramp.steps if units]
        stakes = (
            f"Your ramp bets from {shown(min(bets))} to {shown(max(bets))}, "
            f"and the table allows bets from {shown(rules.table_min)} to {shown(rules.table_max)}."
        )
        self.stakes.setText(stakes)
