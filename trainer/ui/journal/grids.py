"""The list in an import's preview."""

from enum import Enum
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import short_date
from trainer.history.journal.entry import JournalEntry
from trainer.ui.grid import Column, RowGrid


def preview_grid() -> RowGrid:
    """For a spreadsheet's sessions as they were read, each with whether it is new."""

    def money(amount: Fraction | float | None, signed: bool = False) -> str:
        return "" if amount is None else money_text(amount, signed)

    columns: list[Column[tuple[JournalEntry, Enum]]] = [
        Column("Status", lambda row: row[1].value),
        Column("Date", lambda row: short_date(row[0].date)),
        Column("Casino", lambda row: row[0].casino),
        Column("Game", lambda row: row[0].game),
        Column("Hours", lambda row: shown(row[0].hours) if row[0].hours else "", True),
        Column("Buy-in", lambda row: money(row[0].buy_in), True),
        Column("Cash-out", lambda row: money(row[0].cash_out), True),
        Column("Result", lambda row: money(row[0].result, signed=True), True),
        Column("Expected", lambda row: money(row[0].expected, signed=True), True),
        Column("Notes", lambda row: row[0].notes),
    ]
    return RowGrid("The sessions as they were read", columns, len(columns) - 1)
