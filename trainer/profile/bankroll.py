"""The user's one real bankroll, for the pages that do not hold the journal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.money import money_text, parse_money
from trainer.base.options import Kind, option
from trainer.history.journal.entry import MOST_MONEY, JournalEntry
from trainer.history.settings.balance import Balance, balance_of, had_today
from trainer.history.settings.forms import Bankroll
from trainer.history.settings.made import BANKROLL, LAB_FIGURES
from trainer.history.store import StorageError, Store

EXAMPLE = Fraction(20_000)  # stands in until the user gives their own
_SHORT = 100  # entries, which are read within a frame

Stamp = tuple[int, object]  # tells whether this store has changed the journal, and whether any other has written


class Held(Kind):
    @property
    def allowed(self) -> str:
        return f"an amount from $0 to {money_text(MOST_MONEY)}"

    def parse(self, text: str) -> Fraction | None:
        amount = parse_money(text) if text else None
        if amount and not 0 < amount <= MOST_MONEY:
            raise ValueError(text)
        return amount

    def dump(self, value: Fraction | None) -> str:
        return "" if value is None else money_text(value)


@dataclass(frozen=True)
class TypedBankroll:
    # fmt: off
    bankroll: Fraction | None = option(None, Held(), "Bankroll",
        "This is all the money that you have set aside for blackjack today. It moves with your Journal.")
    # fmt: on


class RealBankroll:
    """It goes by the entries that it was last given, so that no page waits for a long journal to be read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._entries: Sequence[JournalEntry] = ()
        self._read_at: Stamp | None = None
        self._worked_out: tuple[Bankroll | None, Balance | None] | None = None

    @property
    def stamp(self) -> Stamp:
        version = None
        with suppress(StorageError):
            version = self._store.version
        return self._store.journal_writes, version

    @property
    def is_known(self) -> bool:
        """What another window writes is seldom of the journal, so the figure stands until that has been read."""
        return self._read_at is not None and self._read_at[0] == self._store.journal_writes

    def catch_up(self) -> bool:
        """False if the journal has to be read again, and is too long for any but a worker."""
        with suppress(StorageError):
            if self._read_at != (stamp := self.stamp) and not self._store.journal_is_longer_than(_SHORT):
                self.go_by(self._store.journal(), stamp)
        return self._read_at == stamp

    def go_by(self, entries: Sequence[JournalEntry], read_at: Stamp | None = None) -> None:
        self._read_at = read_at
        if entries is not self._entries:
            self._entries, self._worked_out = entries, None

    @property
    def stated(self) -> Bankroll | None:
        return BANKROLL.read(self._store)

    @property
    def balance(self) -> Balance | None:
        stated = self.stated
        if self._worked_out is None or self._worked_out[0] != stated:
            self._worked_out = stated, balance_of(stated, self._entries)
        return self._worked_out[1]

    @property
    def amount(self) -> Fraction | None:
        return balance.amount if (balance := self.balance) else None

    def to_go_by(self, tried: Fraction | None) -> Fraction:
        """The one on trial, or else the real one, or else an example. It is 0 where it is gone."""
        return max(next(each for each in (tried, self.amount, EXAMPLE) if each is not None), Fraction(0))

    def set_today(self, amount: Fraction) -> None:
        BANKROLL.write(self._store, had_today(amount, self._entries))

    @property
    def earlier_in_lab(self) -> str:
        """A sentence on the figures that an earlier release kept beside the real one, until the user has seen it."""
        figures = [money_text(each) for each in LAB_FIGURES.all(self._store).values() if each]
        return f"The Lab used to go by {' and '.join(figures)}." if figures else ""

    def forget_earlier(self) -> None:
        with self._store.writing():
            for name in LAB_FIGURES.all(self._store):
                LAB_FIGURES.put(self._store, name, Fraction(0))
