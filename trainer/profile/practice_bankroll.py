"""The play money that carries over from one sitting at the table to the next."""

from fractions import Fraction

from trainer.base.money import to_the_cent
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.profile.bankroll import EXAMPLE
from trainer.profile.settings import Settings


class PracticeBankroll:
    """Only the winnings are saved. It starts from the bankroll that was last typed, and real play never moves it."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store

    @property
    def start(self) -> Fraction:
        typed = self._settings.bankroll.stated
        return to_the_cent(typed.opening) if typed and typed.opening > 0 else EXAMPLE

    @property
    def balance(self) -> Fraction:
        return self.start + _winnings(self._store.setting(made.PRACTICE_WINNINGS))

    def add(self, net: Fraction) -> None:
        """It is added under the history's lock, so what another window has won is kept."""
        if net:
            self._store.update_setting(made.PRACTICE_WINNINGS, lambda saved: _as_saved(_winnings(saved) + net))

    def reset(self) -> None:
        self._store.set_setting(made.PRACTICE_WINNINGS, _as_saved(Fraction(0)))


def _as_saved(winnings: Fraction) -> list[int]:
    return [winnings.numerator, winnings.denominator]


def _winnings(saved: object) -> Fraction:
    match saved:
        case [int(numerator), int(denominator)] if denominator > 0:
            return Fraction(numerator, denominator)
    return Fraction(0)
