"""Settings: the ramp, and how bets are graded."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.base.numbers import shown, signed
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.kinds import FileKind
from trainer.ui.form import OptionsForm
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.widgets import Panel, button, label


class BettingSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.ramp, self.options = (
            RampEditor(context.settings.betting.ramp),
            OptionsForm(context.settings.betting.options),
        )
        self.about, self.stakes = label("", "muted"), label("", "muted")
        self.usual = button("Back to the usual 1–8 ramp")
        self.files = FileButtons(context, FileKind.RAMP)
        self.ramp.changed.connect(context.settings.set_ramp)
        self.options.changed.connect(context.settings.set_bet_options)
        self.usual.clicked.connect(lambda: context.settings.set_ramp(None))
        ramp, bets = Panel("Bet ramp"), Panel("Bets")
        ramp.body.addWidget(self.about)
        ramp.body.addWidget(self.ramp)
        ramp.body.addWidget(self.usual, alignment=Qt.AlignmentFlag.AlignLeft)
        ramp.body.addWidget(self.files)
        bets.body.addWidget(self.options)
        bets.body.addWidget(self.stakes)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        for column, panel in enumerate((ramp, bets)):
            panel.body.addStretch(1)
            grid.addWidget(panel, 0, column)
            grid.setColumnStretch(column, 1)
        grid.setRowStretch(1, 1)

    def refresh(self) -> None:
        betting, system, rules = (
            self._context.settings.betting,
            self._context.settings.setup.system,
            self._context.settings.setup.rules,
        )
        self.ramp.set_ramp(betting.ramp)
        self.ramp.heading.setText(f"From {'true' if system.divisor else 'running'} count")
        self.options.set_value(betting.options)
        about = f"For {system.title}; each system has its own. 0 units sits out."
        if moved := self._context.settings.ramp_moved_by:
            start = signed(system.initial_count(rules.decks))
            about = f"{about} The count now starts at {start}, so your ramp has been moved by {signed(moved)} to match."
        self.about.setText(about)
        bets = [units * betting.options.unit for _, units in betting.ramp.steps if units]
        aces = "" if system.ace_adjustment else f" {system.title} makes no adjustment for aces."
        self.stakes.setText(
            f"Your ramp bets {shown(min(bets))} to {shown(max(bets))}, "
            f"and the table takes {shown(rules.table_min)} to {shown(rules.table_max)}.{aces}"
        )
