"""One session of real play in a casino."""

import datetime
import os
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.money import editable_text, money_text
from trainer.base.numbers import shown

YEARS = range(1950, 2200)
MOST_HOURS = 1000  # one entry may stand for a whole trip
MOST_MONEY = 10**12
LONGEST_NAME, LONGEST_NOTES = 200, 10_000


@dataclass(frozen=True, kw_only=True)
class JournalEntry:
    """Raises InputError, with a sentence for the user, if it is not a possible session.

    `result` is always there. With both a buy-in and a cash-out, it is their difference.
    """

    id: str = field(default_factory=lambda: os.urandom(16).hex())  # uuid would slow every start
    date: datetime.date
    casino: str = ""
    game: str = ""  # a saved table's name, or any text
    hours: Fraction  # 0 if they were not noted
    result: Fraction
    buy_in: Fraction | None = None
    cash_out: Fraction | None = None
    notes: str = ""
    # Both are money for the whole session, as worked out on its day.
    expected: float | None = None
    deviation: float | None = None
    untimed: bool = False  # they are from before shuffles and moves took time, and the user has yet to be asked

    def __post_init__(self) -> None:
        if self.date.year not in YEARS:
            raise InputError(f"The date must be in the years {YEARS[0]} to {YEARS[-1]}, not in {self.date.year}")
        if not 0 <= self.hours <= MOST_HOURS:
            raise InputError(f"The hours must be from 0 to {MOST_HOURS:,}, not {shown(self.hours)}")
        amounts = (self.result, self.buy_in, self.cash_out, self.expected, self.deviation)
        if not all(-MOST_MONEY <= amount <= MOST_MONEY for amount in amounts if amount is not None):
            raise InputError(f"An amount of money cannot be more than {money_text(MOST_MONEY)}")
        for name, amount in (("buy-in", self.buy_in), ("cash-out", self.cash_out), ("deviation", self.deviation)):
            if amount is not None and amount < 0:
                raise InputError(f"The {name} cannot be negative")
        if self.buy_in is not None and self.cash_out is not None and self.cash_out - self.buy_in != self.result:
            result, difference = map(editable_text, (self.result, self.cash_out - self.buy_in))
            raise InputError(f"The result is {result}, but the cash-out less the buy-in is {difference}")
        if max(len(self.casino), len(self.game)) > LONGEST_NAME:
            raise InputError(f"The name of a casino or a game cannot be longer than {LONGEST_NAME} characters")
        if len(self.notes) > LONGEST_NOTES:
            raise InputError(f"The notes cannot be longer than {LONGEST_NOTES:,} characters")

    @property
    def fingerprint(self) -> str:
        """The same for one session in any spreadsheet, whatever its notes say and however it rounds."""
        names = [" ".join(name.casefold().split()) for name in (self.casino, self.game)]
        return content_id([self.date.isoformat(), *names, round(self.hours * 60), round(self.result * 100)])
