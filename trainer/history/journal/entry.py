"""One line of the journal: a session of real play in a casino, or money that moved without play."""

import datetime
import os
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.money import editable_text, money_text
from trainer.base.numbers import shown

YEARS = range(1950, 2200)
MOST_HOURS = 1000  # one entry may stand for a whole trip
MOST_MONEY = 10**12
LONGEST_NAME, LONGEST_NOTES = 200, 10_000
AMOUNTS = ("result", "buy_in", "cash_out", "tips", "expenses", "comps", "moved")
_FINEST_RATE = 10**12


class EntryKind(StrEnum):
    SESSION = "session"
    COST = "cost"  # an expense or a comp that belongs to no session, such as a flight
    TRANSFER = "transfer"  # a deposit or a withdrawal
    OPENING = "opening"  # a spreadsheet's starting bankroll, which states the balance and does not add to it


@dataclass(frozen=True, kw_only=True)
class JournalEntry:
    """Raises InputError, with a sentence for the user, if it is not possible.

    Every amount is in the journal's money, and is exact, so dividing it by `rate` gives back what was typed.
    """

    id: str = field(default_factory=lambda: os.urandom(16).hex())  # uuid would slow every start
    kind: EntryKind = EntryKind.SESSION
    date: datetime.date
    casino: str = ""
    game: str = ""  # a saved table's name, or any text
    trip: str = ""
    hours: Fraction = Fraction(0)  # 0 if they were not noted
    result: Fraction = Fraction(0)  # at the table, before tips
    buy_in: Fraction | None = None
    cash_out: Fraction | None = None
    tips: Fraction = Fraction(0)
    expenses: Fraction = Fraction(0)
    comps: Fraction = Fraction(0)
    moved: Fraction = Fraction(0)  # into the bankroll, or out of it if negative
    currency: str = ""  # such as EUR; empty for the journal's own money
    rate: Fraction = Fraction(1)  # what one of that currency was worth
    notes: str = ""
    # Both are money for the whole session, as worked out on its day.
    expected: float | None = None
    deviation: float | None = None
    untimed: bool = False  # they are from before shuffles and moves took time, and the user has yet to be asked

    def __post_init__(self) -> None:
        check_date(self.date)
        if not 0 <= self.hours <= MOST_HOURS:
            raise InputError(f"The hours must be from 0 to {MOST_HOURS:,}, not {shown(self.hours)}")
        self._check_money()
        if max(len(self.casino), len(self.game), len(self.trip)) > LONGEST_NAME:
            raise InputError(f"The name of a casino, a game or a trip cannot be longer than {LONGEST_NAME} characters")
        if len(self.notes) > LONGEST_NOTES:
            raise InputError(f"The notes cannot be longer than {LONGEST_NOTES:,} characters")

    def _check_money(self) -> None:
        amounts = {name: amount for name in (*AMOUNTS, "expected", "deviation") if (amount := getattr(self, name))}
        for name, amount in amounts.items():
            if not -MOST_MONEY <= amount <= MOST_MONEY:
                raise InputError(f"An amount of money cannot be more than {money_text(MOST_MONEY)}")
            if name not in ("result", "moved", "expected") and amount < 0:
                raise InputError(f"The {name.replace('_', '-')} cannot be negative")
        if self.moved if self.is_session else self.result or self.hours:
            raise InputError("A session cannot be a deposit or a withdrawal too")
        if self.currency or self.rate != 1:
            check_rate(self.currency, self.rate)
        if self.buy_in is not None and self.cash_out is not None:
            difference = self.cash_out - self.buy_in
            # Tips that were paid in chips are missing from the cash-out, but were won.
            if self.result not in (difference, difference + self.tips):
                result, less = map(editable_text, (self.result, difference))
                raise InputError(f"The result is {result}, but the cash-out less the buy-in is {less}")

    @property
    def is_session(self) -> bool:
        return self.kind is EntryKind.SESSION

    @property
    def costs(self) -> Fraction:
        return self.tips + self.expenses - self.comps

    @property
    def has_costs(self) -> bool:
        return bool(self.tips or self.expenses or self.comps)

    @property
    def tipped_in_chips(self) -> bool:
        """Such tips were won, and are missing from the cash-out."""
        return self.buy_in is not None and self.cash_out is not None and self.result != self.cash_out - self.buy_in

    @property
    def net(self) -> Fraction:
        return self.result - self.costs

    def at_rate(self, currency: str, rate: Fraction) -> "JournalEntry":
        """The same typed amounts, taken as that currency. With "" and 1, they are just as they were typed."""
        if (currency, rate) == (self.currency, self.rate):
            return self
        scale = rate / self.rate
        scaled = {name: amount * scale for name in AMOUNTS if (amount := getattr(self, name))}
        return replace(self, currency=currency, rate=rate, **scaled)

    @property
    def fingerprint(self) -> str:
        """The same for one entry in any spreadsheet, whatever its notes and its rate, and however it rounds."""
        names = [same_name(self.casino), same_name(self.game)]
        if self.is_session:
            figures = [round(self.hours * 60), round(self.result / self.rate * 100)]
            return content_id([self.date.isoformat(), *names, *figures])
        return content_id([self.date.isoformat(), self.kind.value, round((self.moved + self.net) / self.rate * 100)])


def same_name(name: str) -> str:
    """Names that differ only in case or spacing are one."""
    return " ".join(name.casefold().split())


def check_date(day: datetime.date) -> None:
    if day.year not in YEARS:
        raise InputError(f"The date must be in the years {YEARS[0]} to {YEARS[-1]}, not in {day.year}")


def check_rate(currency: str, rate: Fraction) -> None:
    if not re.fullmatch("[A-Z]{3}", currency):
        raise InputError(f"A currency is named by three letters, such as EUR, not {currency[:20]!r}")
    if not (0 < rate <= 10**7 and rate.denominator <= _FINEST_RATE):
        raise InputError(f"The rate of {currency} must be above 0 and at most 10,000,000, with up to 12 decimals")
