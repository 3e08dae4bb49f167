"""One row of a table as journal entries."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from trainer.base.errors import InputError
from trainer.base.money import parse_rate, to_the_cent
from trainer.formats.sheets.spreadsheet import SheetLine, Uncalculated, cell_text
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.journal.files.cells import is_blank, read_amount, read_words
from trainer.journal.files.columns import JournalColumns, cell_at
from trainer.journal.files.currencies import Currencies
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.figures import duration
from trainer.journal.files.guessing import outcome_of
from trainer.journal.files.headings import said_by
from trainer.journal.files.hours import hours_between
from trainer.journal.files.roles import COSTS, MOVES, PLAY, Role

T = TypeVar("T")
_NONE = Fraction(0)


class NoHoursError(InputError):
    pass


@dataclass(frozen=True)
class Conventions:
    """How one table writes its cells."""

    order: DateOrder | None
    decimal_mark: str
    currencies: Currencies
    break_unit: Role


@dataclass(frozen=True)
class LogRow:
    columns: JournalColumns
    line: SheetLine
    conventions: Conventions

    def session(self, day: date) -> JournalEntry:
        hours, result = self.hours if self.columns.has_hours else _NONE, self.result
        if result is None:
            raise InputError("it needs a result, or both a buy-in and a cash-out")
        if hours is None:
            raise NoHoursError("it needs its hours, or both a start and an end time. Write 0 if you did not note them")
        return self._entry(
            day,
            game=self.words(Role.GAME),
            hours=hours,
            result=result,
            buy_in=self._buy_in,
            cash_out=self._money(Role.CASH_OUT),
            expected=self._for_session(Role.EXPECTED, Role.HOURLY_EXPECTED, hours),
            deviation=self._for_session(Role.DEVIATION, Role.HOURLY_DEVIATION, Fraction(math.sqrt(abs(hours)))),
            **self._costs,
        )

    def cost(self, day: date, role: Role, label: str) -> JournalEntry:
        """Its amount may stand where a session's result would. `role` says what kind of cost that is."""
        costs = self._costs if self.has_costs else {role.value: abs(self.amount)}
        return self._unplayed(day, EntryKind.COST, label, **costs)

    def transfer(self, day: date, kind: EntryKind, sign: int, label: str) -> JournalEntry:
        """Where `sign` is 0, the amount has its own."""
        amount = self.amount
        if sign < 0 or (sign > 0 and self._buy_in):  # under Buy-in, a deposit would count as a loss
            amount = sign * abs(amount)
        return self._unplayed(day, kind, label, moved=self.moved or amount)

    def beside_session(self, day: date) -> Iterator[JournalEntry]:
        if self.moved:
            yield replace(self._entry(day, kind=EntryKind.TRANSFER, moved=self.moved), casino="", notes="")

    def cell(self, role: Role | None) -> object:
        return self.columns.cell(self.line, role)

    def words(self, role: Role) -> str:
        return read_words(self.cell(role))

    def refuse_uncalculated(self) -> None:
        """Only in the columns that are read."""
        for place, cell in enumerate(self.line.cells):
            if isinstance(cell, Uncalculated) and self.columns.role(place) is not Role.IGNORE:
                raise InputError(f"under {self.columns.names[place]}, {cell.cause}")

    @cached_property
    def hours(self) -> Fraction | None:
        whole = self._duration()
        if not whole or (pause := self._in_hours(Role.BREAK, self.conventions.break_unit)) is None:
            return whole
        if pause > whole:
            raise InputError("its break is longer than the session")
        return whole - pause

    @cached_property
    def result(self) -> Fraction | None:
        result, won, lost = map(self._money, (Role.RESULT, Role.WON, Role.LOST))
        if result is None and (won is not None or lost is not None):
            result = (won or _NONE) - abs(lost or _NONE)
        if result and (direction := self._read(Role.OUTCOME, _read_outcome)) is not None:
            if direction == 0 or (direction > 0 > result):
                raise InputError(f"it says {cell_text(self.cell(Role.OUTCOME))!r}, and its amount does not agree")
            result = direction * abs(result)
        buy_in, cash_out = self._buy_in, self._money(Role.CASH_OUT)
        if result is None and buy_in is not None and cash_out is not None:
            return cash_out - buy_in
        if result is None and (net := self._money(Role.NET)) is not None:
            return net + self._costs["tips"] + self._costs["expenses"] - self._costs["comps"]
        return result

    @cached_property
    def moved(self) -> Fraction:
        """By the columns of deposits and withdrawals."""
        return sum(self._each(Role.DEPOSIT), _NONE) - sum(map(abs, self._each(Role.WITHDRAWAL)))

    @property
    def amount(self) -> Fraction:
        """Of a row that is no session, wherever it stands."""
        found = (self.result, self._money(Role.CASH_OUT), self._buy_in)
        return next((each for each in found if each is not None), _NONE)

    @property
    def has_chips(self) -> bool:
        """Money went both in and out, as it does only at a table."""
        return bool(self._buy_in and self._money(Role.CASH_OUT)) and not self.columns.is_vague(
            self.columns.places(Role.BUY_IN)[0]
        )

    @property
    def has_costs(self) -> bool:
        return any(self._costs.values())

    @cached_property
    def _costs(self) -> dict[str, Fraction]:
        return {role.value: sum(map(abs, self._each(role)), _NONE) for role in COSTS}

    @cached_property
    def _buy_in(self) -> Fraction | None:
        if (buy_in := self._money(Role.BUY_IN)) is None:
            return None
        if Role.REBUY in self.columns:
            return buy_in + sum(self._each(Role.REBUY))
        rebuys, buy_ins = (self._read(role, _read_count) for role in (Role.REBUY_COUNT, Role.BUY_IN_COUNT))
        count = rebuys or max((buy_ins or 0) - 1, 0)
        return buy_in + count * (self._money(Role.REBUY_PRICE) or buy_in)

    def _entry(self, day: date, **fields: object) -> JournalEntry:
        places = self.columns.places(*PLAY, *MOVES, *COSTS)
        main = next((place for place in places if not is_blank(cell_at(self.line, place))), places[0])
        currency, rate = self._currency(main)
        named = {name.value: self.words(name) for name in (Role.CASINO, Role.TRIP, Role.NOTES)}
        foreign = {"currency": currency, "rate": rate} if rate != 1 or (currency and Role.RATE in self.columns) else {}
        return JournalEntry(date=day, **named | foreign | fields)  # type: ignore[arg-type]

    def _unplayed(self, day: date, kind: EntryKind, label: str, **amounts: Fraction) -> JournalEntry:
        """The words that said what it is become its note, unless they stand in a column for that."""
        entry = self._entry(day, kind=kind, **amounts)
        if label != cell_text(self.cell(Role.CASINO)):
            return entry
        return replace(entry, casino="", notes=entry.notes or label)

    def _duration(self) -> Fraction | None:
        hours, minutes = (self._in_hours(role, role) for role in (Role.HOURS, Role.MINUTES))
        if hours is not None and minutes is not None and hours.denominator == 1 and minutes < 1:
            return hours + minutes
        for each in (hours, minutes, self._in_hours(Role.SECONDS, Role.SECONDS)):
            if each is not None:
                return each
        start, end = self.cell(self.columns.starting), self.cell(Role.END)
        return None if is_blank(start) or is_blank(end) else hours_between(start, end, self.conventions.order)

    def _in_hours(self, role: Role, unit: Role) -> Fraction | None:
        return self._read(role, lambda cell: duration(cell, unit))

    def _for_session(self, whole: Role, hourly: Role, scale: Fraction) -> float | None:
        if (amount := self._money(whole, exactly=True)) is not None:
            return float(amount)
        return None if (rate := self._money(hourly, exactly=True)) is None or not scale else float(rate * scale)

    def _money(self, role: Role, exactly: bool = False) -> Fraction | None:
        return next(self._each(role, exactly), None)

    def _each(self, role: Role, exactly: bool = False) -> Iterator[Fraction]:
        """In the journal's money."""
        for place in self.columns.places(role):
            if (amount := self._at(place, lambda cell: read_amount(cell, self.conventions.decimal_mark))) is not None:
                yield (amount if exactly else to_the_cent(amount)) * self._currency(place)[1]

    def _currency(self, place: int) -> tuple[str, Fraction]:
        currency, rate = self.conventions.currencies.of(self.columns, self.line, place)
        return currency, self._read(Role.RATE, lambda cell: parse_rate(cell_text(cell))) or rate

    def _read(self, role: Role, read: Callable[[object], T]) -> T | None:
        return self._at(self.columns.places(role)[0], read) if role in self.columns else None

    def _at(self, place: int, read: Callable[[object], T]) -> T | None:
        try:
            return None if is_blank(cell := cell_at(self.line, place)) else read(cell)
        except InputError as error:
            raise InputError(f"under {self.columns.names[place]}, {error}") from None


def _read_count(cell: object) -> Fraction:
    return read_amount(cell, "")


def _read_outcome(cell: object) -> int | None:
    """None for a word such as Deposit."""
    if (direction := outcome_of(cell_text(cell))) is None and not said_by(cell_text(cell))[1]:
        raise InputError(f"{cell_text(cell)[:40]!r} is neither a win nor a loss")
    return direction
