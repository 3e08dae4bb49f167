"""Going down a table, row by row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, cell_text
from trainer.history.journal.entry import JournalEntry, same_name
from trainer.journal.files.cells import is_blank
from trainer.journal.files.choices import BadRowError, DoubtError, LogChoices
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.dates import may_be_date
from trainer.journal.files.other_rows import SessionsAbove, heads_a_summary, is_entry, may_be_a_sum
from trainer.journal.files.roles import Role, RowRole
from trainer.journal.files.row_kinds import entries_of, is_called_session, may_be_transfer
from trainer.journal.files.rows import Conventions, LogRow, NoHoursError
from trainer.journal.files.years import Years

_DITTO = re.compile(r"""["“”〃]?|''|ditto|dito|same|same day""", re.I)
_TYPO = timedelta(300)  # ahead. A booked trip, or a clock that is behind, is seldom so far


class ReadRow(NamedTuple):
    line: SheetLine
    entry: JournalEntry | None  # None if the row was not used


def row_number(line: SheetLine) -> str:
    """As `--row` takes it."""
    return f"{line.sheet}!{line.number}" if line.sheet else str(line.number)


class TableWalk:
    def __init__(self, book: Spreadsheet, choices: LogChoices) -> None:
        self._book, self._choices, self._above = book, choices, SessionsAbove()

    def rows(self, table: JournalColumns, conventions: Conventions, titles: Sequence[str]) -> list[ReadRow]:
        rows = list(self._each_row(table, conventions, titles))
        sessions = [(line, entry) for line, entry in rows if entry and entry.is_session]
        played_at = {same_name(entry.casino) for _, entry in sessions if entry.hours}
        for line, entry in sessions if played_at else ():
            is_settled = entry.hours or row_number(line) in self._choices.rows or is_called_session(table, line)
            if not is_settled and may_be_transfer(entry, played_at):
                raise self._doubt(line, "has no hours. What is it", RowRole.TRANSFER, RowRole.EXPENSE)
        dated = [(line, entry.date - date.today()) for line, entry in rows if entry and not table.exported]
        for line, ahead in dated if any(ahead.days <= 0 for _, ahead in dated) else ():
            if ahead > _TYPO and row_number(line) not in self._choices.rows:
                raise self._doubt(line, "is far in the future, so its year may be mistyped. What is it", RowRole.IGNORE)
        return rows

    def _each_row(self, table: JournalColumns, conventions: Conventions, titles: Sequence[str]) -> Iterator[ReadRow]:
        years = Years(table, conventions.order, self._choices.first_year, titles)
        day: date | None = None  # of the row above, if that was an entry
        in_summary = False
        entries: list[JournalEntry] | None  # None for another player's row
        for line in in_time(table.lines):
            row, chosen = LogRow(table, line, conventions), self._choices.rows.get(row_number(line))
            dated = row.cell(table.dating)
            in_summary = heads_a_summary(row) or (in_summary and not may_be_date(dated))
            try:
                if chosen is RowRole.IGNORE:
                    day, entries = _own_day(row, years) or day, []
                elif chosen or (not in_summary and is_entry(row, self._above)):
                    self._check_width(row)
                    row.refuse_uncalculated()
                    day = self._day(row, years, day, chosen)
                    entries = self._entries(row, day, chosen) if self._is_own(row) else None
                else:
                    day, entries = _heading_day(row, years), []
            except FileError:
                raise
            except InputError as error:
                cause = str(error)[:1].lower() + str(error)[1:]
                raise BadRowError(
                    str(self._book.error(line, cause)), row_number(line), isinstance(error, NoHoursError)
                ) from None
            if entries is not None:
                yield from [ReadRow(line, entry) for entry in entries] or [ReadRow(line, None)]

    def _day(self, row: LogRow, years: Years, above: date | None, chosen: RowRole | None) -> date:
        dated = row.cell(row.columns.dating)
        if not (is_blank(dated) or _DITTO.fullmatch(cell_text(dated))):
            return years.day(dated, row.cell(Role.YEAR))
        if above is None:
            raise InputError("it has no date")
        if not chosen and may_be_a_sum(row, self._above):
            raise self._doubt(row.line, "has no date. Is it a total, or a session", RowRole.IGNORE)
        return above

    def _entries(self, row: LogRow, day: date, chosen: RowRole | None) -> list[JournalEntry]:
        entries = entries_of(row, day, chosen)
        for entry in entries:
            if entry.is_session:
                self._above.add(entry)
        return entries

    def _is_own(self, row: LogRow) -> bool:
        player = self._choices.player
        return not (player and Role.PLAYER in row.columns) or same_name(row.words(Role.PLAYER)) == same_name(player)

    def _doubt(self, line: SheetLine, question: str, *roles: RowRole) -> DoubtError:
        answers = {role.label: LogChoices(rows={row_number(line): role}) for role in (*roles, RowRole.SESSION)}
        return DoubtError(f"{self._book.name}, {line.place}", f"“{line.text[:60]}” {question}?", answers)

    def _check_width(self, row: LogRow) -> None:
        """An unquoted $1,000 is two cells, and would shift the rest of its row."""
        beyond = row.line.cells[len(row.columns.headings.cells) :]
        if self._book.separator == "," and any(map(cell_text, beyond)):
            raise InputError("it has more cells than there are headings: put quotes around any cell that holds a comma")


def _own_day(row: LogRow, years: Years) -> date | None:
    with suppress(InputError):
        return years.day(row.cell(row.columns.dating), row.cell(Role.YEAR))
    return None


def _heading_day(row: LogRow, years: Years) -> date | None:
    """A row that is no entry may name the year, or the day, of those under it."""
    if sum(not is_blank(cell) for cell in row.line.cells) > 1:
        return None
    years.note_title(row.line.text)
    return _own_day(row, years)
