"""A year with an entry of every kind."""

from datetime import date
from fractions import Fraction as F

from trainer.history.journal.entry import EntryKind, JournalEntry


def entry(month, day, year=2026, **fields):
    exact = {name: F(each) if isinstance(each, int) else each for name, each in fields.items()}
    return JournalEntry(date=date(year, month, day), **exact)


YEAR = [
    entry(12, 31, 2025, casino="Old Mill", hours=1, result=7777),
    entry(1, 1, kind=EntryKind.OPENING, moved=30_000),
    entry(3, 6, casino="old mill", game="DD", hours=F(4, 3), result=-300, buy_in=500, cash_out=200, expenses=40),
    entry(1, 1, casino="Old Mill", hours=2, result=1000, tips=25, comps=60, notes="Backed off", expected=4242.0),
    entry(3, 2, kind=EntryKind.COST, expenses=420, notes="=Flight", trip="Spring"),
    entry(3, 3, kind=EntryKind.COST, comps=90, notes="Room"),
    entry(3, 7, casino="@Baden", hours=3, result=F("100.5")).at_rate("EUR", F("1.085")),
    entry(6, 1, kind=EntryKind.TRANSFER, moved=5555, notes="Savings"),
    entry(12, 31, casino="Old Mill"),
    entry(1, 1, 2027, kind=EntryKind.TRANSFER, moved=-100),
]
