"""The strip at the table that shows the practice bankroll, and pays each round into it."""

from fractions import Fraction

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from trainer.base.money import money_text, signed_money
from trainer.practice.run import Run
from trainer.profile.practice_bankroll import PracticeBankroll
from trainer.ui.context import Context
from trainer.ui.practice.head import ElidedLabel
from trainer.ui.widgets import KeyButton

RESET_KEY, STOP_KEY = "Z", "E"


class BankrollStrip(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.bankroll = PracticeBankroll(context.settings, context.store)
        self._settings = context.settings
        self._run: Run | None = None
        self._paid_in = 0  # rounds of that run
        self._net = Fraction(0)
        self._asks_to_reset = False
        self.words = ElidedLabel()
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.reset = KeyButton(RESET_KEY, "Reset")
        self.stop = KeyButton(STOP_KEY, "Stop")
        self.stop.setToolTip("Ends the sitting, and shows what your play was worth.")
        row = self.row = QHBoxLayout(self)
        row.setContentsMargins(16, 0, 12, 4)
        row.setSpacing(4)
        row.addWidget(self.words, 1)
        row.addWidget(self.reset)
        row.addWidget(self.stop)

    def follow(self, run: Run | None) -> None:
        """Saves every round that has been settled since the last call."""
        if run is not self._run:
            self._run = run
            self._paid_in = 0
            self._net = Fraction(0)
        for row in run.practice.ledger[self._paid_in :] if run else ():
            self._paid_in += 1
            self._net += row.net
            self.bankroll.add(row.net)
        self._show()

    def press_reset(self) -> None:
        """The first press only asks."""
        if self._asks_to_reset:
            self.bankroll.reset()
        self._asks_to_reset = not self._asks_to_reset
        self._show()

    def keep_bankroll(self) -> None:
        if self._asks_to_reset:
            self._asks_to_reset = False
            self._show()

    def _show(self) -> None:
        if self._asks_to_reset:
            self.words.setText(f"Press Reset again to put your play money back to {money_text(self.bankroll.start)}.")
            return
        held_back = self._still_on_the_felt()
        balance = self.bankroll.balance - held_back
        figures = f"Bankroll {money_text(balance)} in play money  ·  This sitting {signed_money(self._net - held_back)}"
        if balance < self._settings.setup.rules.table_min:
            self.words.setText(f"You are broke, but you can play on or reset.  {figures}")
        else:
            self.words.setText(figures)

    def _still_on_the_felt(self) -> Fraction:
        """A round's true result would give away a dealer's wrong payout, so it is not shown until the round is over."""
        run = self._run
        if run and run.step and run.practice.options.dealer_errors and self._paid_in > run.practice.done:
            return run.practice.ledger[-1].net
        return Fraction(0)
