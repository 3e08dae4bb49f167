"""One row of a table as a journal entry."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from trainer.base.errors import InputError
from trainer.base.money import to_the_cent
from trainer.formats.sheets.spreadsheet import SheetLine, cell_text
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.cells import is_blank, read_amount, read_words
from trainer.journal.files.columns import OUTCOMES, JournalColumns
from trainer.journal.files.dates import DateOrder, read_moment
from trainer.journal.files.headings import Holds
from trainer.journal.files.hours import hours_between, read_hours

T = TypeVar("T")


@dataclass(frozen=True)
class SessionRow:
    columns: JournalColumns
    line: SheetLine
    order: DateOrder | None
    decimal_mark: str

    def entry(self) -> JournalEntry:
        self.columns.refuse_uncalculated(self.line)
        moment = self._read(Holds.DATE, lambda cell: read_moment(cell, self.order))
        if moment is None:
            raise InputError("it has no date")
        hours, result = self.hours() if self.columns.has_hours else Fraction(0), self.result()
        if result is None:
            raise InputError("it needs a result, or both a buy-in and a cash-out")
        if hours is None:
            raise InputError("it needs its hours, or both a start and an end time. Write 0 if you did not note them")
        return JournalEntry(
            date=moment.date(),
            casino=read_words(self.cell(Holds.CASINO)),
            game=read_words(self.cell(Holds.GAME)),
            hours=hours,
            result=result,
            buy_in=self._buy_in(),
            cash_out=self._money(Holds.CASH_OUT),
            notes=read_words(self.cell(Holds.NOTES)),
            expected=self._for_session(Holds.EXPECTED, Holds.HOURLY_EXPECTED, hours),
            deviation=self._for_session(Holds.DEVIATION, Holds.HOURLY_DEVIATION, Fraction(math.sqrt(abs(hours)))),
        )

    def cell(self, holds: Holds) -> object:
        return self.columns.cell(self.line, holds)

    def hours(self) -> Fraction | None:
        hours, minutes = self._read(Holds.HOURS, read_hours), self._read(Holds.MINUTES, _read_minutes)
        if hours is not None and minutes is not None and hours.denominator == 1 and minutes < 1:
            return hours + minutes
        if hours is not None or minutes is not None:
            return minutes if hours is None else hours
        start, end = self.cell(Holds.START), self.cell(Holds.END)
        return None if is_blank(start) or is_blank(end) else hours_between(start, end, self.order)

    def result(self) -> Fraction | None:
        result, won, lost = map(self._money, (Holds.RESULT, Holds.WIN, Holds.LOSS))
        if result is None and (won is not None or lost is not None):
            result = (won or Fraction(0)) - abs(lost or Fraction(0))
        if result and (direction := self._read(Holds.OUTCOME, _read_outcome)) is not None:
            if direction == 0 or (direction > 0 > result):
                raise InputError(f"it says {cell_text(self.cell(Holds.OUTCOME))!r}, and its amount does not agree")
            result = direction * abs(result)
        buy_in, cash_out = self._buy_in(), self._money(Holds.CASH_OUT)
        if result is None and buy_in is not None and cash_out is not None:
            return cash_out - buy_in
        return result

    def _buy_in(self) -> Fraction | None:
        buy_in = self._money(Holds.BUY_IN)
        return None if buy_in is None else buy_in + (self._money(Holds.REBUY) or 0)

    def _for_session(self, whole: Holds, hourly: Holds, scale: Fraction) -> float | None:
        if (amount := self._amount(whole)) is not None:
            return float(amount)
        return None if (rate := self._amount(hourly)) is None or not scale else float(rate * scale)

    def _money(self, holds: Holds) -> Fraction | None:
        return None if (amount := self._amount(holds)) is None else to_the_cent(amount)

    def _amount(self, holds: Holds) -> Fraction | None:
        return self._read(holds, lambda cell: read_amount(cell, self.decimal_mark))

    def _read(self, holds: Holds, read: Callable[[object], T]) -> T | None:
        try:
            return None if is_blank(self.cell(holds)) else read(self.cell(holds))
        except InputError as error:
            raise InputError(f"under {self.columns.heading(holds)}, {error}") from None


def _read_minutes(cell: object) -> Fraction:
    """In hours."""
    return read_hours(cell) / (60 if re.fullmatch(r"[-\d.,]+", cell_text(cell)) else 1)


def _read_outcome(cell: object) -> int:
    if (word := cell_text(cell).lower()) not in OUTCOMES:
        raise InputError(f"{cell_text(cell)[:40]!r} is neither a win nor a loss")
    return OUTCOMES[word]
