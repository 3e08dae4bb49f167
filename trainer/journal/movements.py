"""An entry that is no session, as the user types it: a kind, and an amount without a sign."""

from dataclasses import replace
from enum import Enum
from fractions import Fraction
from typing import Any

from trainer.history.journal.entry import EntryKind, JournalEntry


class Movement(Enum):
    DEPOSIT = "Deposit"
    WITHDRAWAL = "Withdrawal"
    EXPENSE = "Expense"
    COMP = "Comp"
    OPENING = "Starting bankroll"

    @staticmethod
    def of(entry: JournalEntry) -> "Movement":
        if entry.kind is EntryKind.COST:
            return Movement.COMP if entry.costs < 0 else Movement.EXPENSE
        if entry.kind is EntryKind.OPENING:
            return Movement.OPENING
        return Movement.WITHDRAWAL if entry.moved < 0 else Movement.DEPOSIT


_STORED_AS = {
    Movement.DEPOSIT: (EntryKind.TRANSFER, "moved", 1),
    Movement.WITHDRAWAL: (EntryKind.TRANSFER, "moved", -1),
    Movement.EXPENSE: (EntryKind.COST, "expenses", 1),
    Movement.COMP: (EntryKind.COST, "comps", 1),
    Movement.OPENING: (EntryKind.OPENING, "moved", 1),
}


def typed_amount(entry: JournalEntry) -> Fraction:
    """In the entry's own currency."""
    return abs(entry.costs if entry.kind is EntryKind.COST else entry.moved) / entry.rate


def with_amount(
    entry: JournalEntry, movement: Movement, amount: Fraction, currency: str, rate: Fraction
) -> JournalEntry:
    """An imported row may hold tips, expenses and comps at once. They stay apart unless the amount is changed."""
    if entry.is_session or (Movement.of(entry), typed_amount(entry)) != (movement, amount):
        kind, field, sign = _STORED_AS[movement]
        amounts: dict[str, Any] = dict.fromkeys(("tips", "expenses", "comps", "moved"), Fraction(0))
        amounts[field] = sign * amount
        entry = replace(entry, kind=kind, currency="", rate=Fraction(1), **amounts)
    return entry.at_rate(currency, rate)
