"""Settings: the money and the ramp, beside the rest of the table in words, with the way to each part."""

from fractions import Fraction

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.base.numbers import signed
from trainer.base.words import sentences
from trainer.counting.betting import Betting, bet_in_words, limits_in_words
from trainer.game.rules import Rules
from trainer.history.settings.balance import gone_in_words
from trainer.library import table_words
from trainer.ui.bankroll import BankrollField, BankrollReader
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.offered import FileKind
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.settings.sheet import from_the_left, lay_out, panel_of
from trainer.ui.settings.tables import GameChooser
from trainer.ui.widgets import button, label, set_role


class BettingSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        settings = context.settings
        betting = settings.betting
        self.chooser = GameChooser(context, with_files=False)
        self.bankroll, self.gone = BankrollField(), label("", "warn")
        self.reader = BankrollReader(self, context)
        self.options, self.ramp = OptionsForm(betting.options), RampEditor(betting.ramp)
        self.rules, self.tactics, self.timing, self.obstacle = label(""), explained(""), label(""), label("", "warn")
        self.to_rules, self.to_lab = button("Change the rules"), button("Change these in the Lab")
        self.about, self.stakes = label("", "heading"), explained("", "muted")
        self.usual = button("Use the usual ramp, 1 to 8")
        self.files = FileButtons(context, FileKind.RAMP)
        self.bankroll.typed.connect(self._set_bankroll)
        self.reader.changed.connect(self._show_bankroll)
        self.options.changed.connect(settings.set_bet_options)
        self.ramp.changed.connect(settings.set_ramp)
        self.to_lab.clicked.connect(context.navigator.plan_wanted)
        self.usual.clicked.connect(lambda: settings.set_ramp(None))
        table = panel_of("Your table", self.chooser, self.rules, from_the_left(self.to_rules))
        money = panel_of("Your money", self.bankroll, self.gone, self.options)
        ramp = panel_of("", self.about, self.ramp, self.stakes, from_the_left(self.usual), self.files)
        tactics = panel_of(
            "Leaving, cover and time", self.tactics, self.obstacle, self.timing, from_the_left(self.to_lab)
        )
        # The unit stands above the ramp, because changing it rescales every bet.
        lay_out(self, Columns([stacked(table, tactics), stacked(money, ramp)]))

    def refresh(self) -> None:
        settings = self._context.settings
        betting, system, rules = settings.betting, settings.setup.system, settings.setup.rules
        self.chooser.refresh()
        game = table_words.variant(rules), table_words.shoe(rules), f"The limits are {limits_in_words(rules)}."
        self.rules.setText(sentences(*game, table_words.side_bets(settings.setup)))
        self._show_bankroll()
        self.ramp.set_ramp(betting.ramp)
        self.ramp.set_unit(betting.options.unit, rules.boxes)
        self.ramp.heading.setText(f"From {system.count_name}")
        self.tactics.setText(betting.tactics.in_words)
        self.obstacle.setText(table_words.obstacle(settings.table))
        self.obstacle.setVisible(bool(self.obstacle.text()))
        self.timing.setText(table_words.timing(settings.table))
        self.options.set_value(betting.options)
        self.options.set_surroundings(system=system)
        self.about.setText(f"Bet ramp for {system.title}")
        self._show_stakes(betting, rules)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_bankroll()

    def _show_bankroll(self) -> None:
        if not self.isVisible():
            return
        self.reader.follow()
        real = self._context.settings.bankroll
        amount = real.amount if real.is_known else None
        self.bankroll.setEnabled(real.is_known)
        self.bankroll.show_amount(amount, "Not set" if real.is_known else "Adding it up…")
        self.gone.setText(gone_in_words(amount) if amount is not None and amount <= 0 else "")
        self.gone.setVisible(bool(self.gone.text()))

    def _set_bankroll(self, amount: Fraction | None) -> None:
        """An emptied field only shows the bankroll again."""
        if amount is not None:
            self._context.settings.bankroll.set_today(amount)
        self._show_bankroll()

    def _show_stakes(self, betting: Betting, rules: Rules) -> None:
        placed = [
            (units * betting.options.unit, betting.hands(rules, level)) for level, units in betting.ramp.steps if units
        ]
        placed.sort(key=lambda bet: bet[0] * bet[1])
        stakes = f"Your ramp goes from {bet_in_words(*placed[0])} to {bet_in_words(*placed[-1])}."
        fits = all(rules.table_min <= amount <= rules.table_max for amount, _ in placed)
        if not fits:
            limits = limits_in_words(rules)
            stakes = f"{stakes} The table takes {limits}, so some bets move to its limit. Check your unit."
        if rules.deck.missing:
            stakes = f"{stakes} In this game, a fresh shoe is at {signed(self._context.settings.setup.opening_level)}."
        self.stakes.setText(stakes)
        set_role(self.stakes, "muted" if fits else "warn")
