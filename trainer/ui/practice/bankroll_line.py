"""The line at the table that shows the play money, and pays each round into it."""

from fractions import Fraction

from PySide6.QtWidgets import QSizePolicy

from trainer.base.money import money_text
from trainer.practice.run import Run
from trainer.profile.practice_bankroll import PracticeBankroll
from trainer.ui.context import Context
from trainer.ui.practice.head import ElidedLabel
from trainer.ui.widgets import KeyButton


class BankrollLine(ElidedLabel):
    def __init__(self, context: Context, reset: KeyButton) -> None:
        """It shows the `reset` button only when that is called for."""
        super().__init__()
        self._reset = reset
        reset.hide()
        self.bankroll = PracticeBankroll(context.settings, context.store)
        self._settings = context.settings
        self._run: Run | None = None
        self._paid_in = 0  # rounds of that run
        self._net = Fraction(0)
        self._asks_to_reset = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setToolTip("This is your play money, and how this sitting has gone. Z resets it.")

    def follow(self, run: Run | None) -> None:
        """Saves every round that has been settled since the last call, unless its shoe was stacked."""
        if run is not self._run:
            self._run = run
            self._paid_in = 0
            self._net = Fraction(0)
        for row in run.practice.ledger[self._paid_in :] if run else ():
            self._paid_in += 1
            if not row.stacked:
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
        held_back = self._still_on_the_felt()
        balance = self.bankroll.balance - held_back
        is_broke = balance < self._settings.setup.rules.table_min
        if self._asks_to_reset:
            self.setText(f"Reset your play money to {money_text(self.bankroll.start)}?")
        elif self._run and self._run.practice.options.stacked:
            self.setText("No play money is at stake.")
        elif is_broke:
            self.setText(f"You are broke ({money_text(balance)}), but may play on.")
        else:
            net = self._net - held_back
            this_sitting = f", {'up' if net > 0 else 'down'} {money_text(abs(net))}" if net else ""
            self.setText(f"Play money {money_text(balance)}{this_sitting}")
        self._reset.setVisible(self._asks_to_reset or is_broke)

    def _still_on_the_felt(self) -> Fraction:
        """A round's true result would give away a dealer's wrong payout, so it is not shown until the round is over."""
        run = self._run
        if run and run.step and run.practice.options.dealer_errors and self._paid_in > run.practice.done:
            last = run.practice.ledger[-1]
            return Fraction(0) if last.stacked else last.net
        return Fraction(0)
