"""A log's rows as they were read."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import short_date
from trainer.formats.sheets.spreadsheet import SheetLine
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.reading import JournalReading
from trainer.journal.imports.comparing import Comparison, Overlap, RowStatus
from trainer.journal.movements import Movement
from trainer.ui.grid import Column, RowGrid


class PreviewRow(NamedTuple):
    status: str
    line: SheetLine | None  # None for an entry of an earlier import that the file lacks
    entry: JournalEntry | None


def _of_entry(text: Callable[[JournalEntry], str]) -> Callable[[PreviewRow], str]:
    return lambda row: text(row.entry) if row.entry else ""


def _money(title: str, amount: Callable[[JournalEntry], Fraction | float | None]) -> Column[PreviewRow]:
    def text(entry: JournalEntry) -> str:
        return "" if (figure := amount(entry)) is None else money_text(figure, signed=title != "Costs")

    return Column(title, _of_entry(text), True)


def _about(row: PreviewRow) -> str:
    if not row.entry:
        return f"Not used: {row.line.text}" if row.line else ""
    entry = row.entry
    kind = "" if entry.is_session else Movement.of(entry).value
    if entry.moved:
        return f"{kind} of {money_text(abs(entry.moved))}"
    return " · ".join(dict.fromkeys(filter(None, (kind, entry.casino, entry.game, entry.trip, entry.notes))))


_COLUMNS: list[Column[PreviewRow]] = [
    Column("Status", lambda row: row.status),
    Column("Date", _of_entry(lambda entry: short_date(entry.date))),
    Column("Hours", _of_entry(lambda entry: shown(entry.hours) if entry.hours else ""), True),
    _money("Result", lambda entry: entry.result if entry.is_session else None),
    _money("Costs", lambda entry: entry.costs or None),
    _money("Expected", lambda entry: entry.expected),
    Column("Where", _about),
]


class PreviewGrid(RowGrid):
    def __init__(self) -> None:
        super().__init__("The rows as they were read", _COLUMNS, len(_COLUMNS) - 1)

    def display(self, rows: Sequence[PreviewRow]) -> None:
        """A column that says nothing is hidden."""
        place = self.verticalScrollBar().value()
        self.show_rows(rows)
        for number, column in enumerate(_COLUMNS):
            self.setColumnHidden(number, column.is_figure and not any(map(column.text, rows)))
        self.setColumnHidden(0, {row.status for row in rows} <= {"", RowStatus.NEW.value})
        self.verticalScrollBar().setValue(place)


def preview_rows(reading: JournalReading, comparison: Comparison) -> list[PreviewRow]:
    """A row is shown as the file has it, whatever the user has since made of its session."""
    statuses = iter(status for _, status in comparison.rows)
    rows = [PreviewRow(next(statuses).value if each.entry else "", *each) for each in reading.rows]
    if comparison.overlap is None:
        rows = [row._replace(status="Differs") if row.status == RowStatus.CHANGED.value else row for row in rows]
    fate = "Removed" if comparison.overlap is Overlap.REPLACE else "Not in the file"
    return [*(PreviewRow(fate, None, entry) for entry in comparison.orphans), *rows]
