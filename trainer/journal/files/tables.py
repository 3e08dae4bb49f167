"""Finding the tables of sessions in a spreadsheet."""

import re
from collections.abc import Collection, Sequence

from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, Uncalculated, cell_text
from trainer.history.journal.entry import same_name
from trainer.journal.files.cells import is_figure
from trainer.journal.files.choices import DoubtError
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.dates import is_date
from trainer.journal.files.headings import meanings
from trainer.journal.files.roles import Role

NO_HEADINGS = "no row of headings, such as Date, Casino, Hours and Result"
_LINES_BEFORE_SESSIONS = 200
_LACKS = {
    Role.DATE: ("the date", "Date"),
    Role.RESULT: ("the result", "Result, or two Buy-in and Cash-out"),
    Role.HOURS: ("the hours", "Hours, or two Start and End"),
}


def find_tables(book: Spreadsheet) -> list[JournalColumns]:
    """Each row of known headings starts one. Without any, a sheet's table starts at its first dated row."""
    tables = []
    for lines in book.sheets.values():
        starts = [number for number, line in enumerate(in_time(lines)) if is_heading_row(line.cells)]
        for start, end in in_time(zip(starts, [*starts[1:], len(lines)], strict=False)):
            tables.append(JournalColumns(book.name, lines[start], lines[start + 1 : end]))
    tables = tables or [table for lines in book.sheets.values() if (table := _by_shape(book.name, lines))]
    for table in tables:
        for place, heading in enumerate(table.headings.cells):
            if isinstance(heading, Uncalculated) and table.filled[place]:
                raise book.error(table.headings, heading.cause)
    if not tables:
        cells = ((line, cell) for lines in book.sheets.values() for line in lines for cell in line.cells)
        suspects = (f". In {line.place}, {cell.cause}" for line, cell in cells if isinstance(cell, Uncalculated))
        raise FileError(f"{book.name} has {NO_HEADINGS}{next(suspects, '')}")
    return tables


def of_sessions(tables: Sequence[JournalColumns]) -> tuple[list[JournalColumns], list[str]]:
    """With a remark on each of the others. Sessions must not be left behind, but expenses or daily sums may be."""
    sure, doubtful = [], []
    for table in tables:
        may_be_expenses = same_name(table.heading(Role.RESULT)) == "amount" and Role.OUTCOME not in table
        may_be_expenses = may_be_expenses and bool(table.guessed(Role.RESULT))
        lists_sessions = table.dating and Role.CASINO in table and not may_be_expenses
        if table.missing and lists_sessions:
            raise _lacking(table)
        if not table.missing and (table.has_hours or lists_sessions):
            sure.append(table)
        elif not table.missing and (Role.CASINO in table or not may_be_expenses):
            doubtful.append(table)
    if not (used := sure or doubtful):
        raise _lacking(tables[0])
    kept = set(used)
    return used, [
        f"The table at {table.headings.place} was not used, as no column holds {_LACKS[_lack(table)][0]}."
        for table in tables
        if table not in kept
    ]


def is_heading_row(cells: Sequence[object]) -> bool:
    """Even if a column that a journal needs is missing."""
    words = [cell for cell in cells if not _holds_figure(cell)]
    least = 2 if len(words) == len(cells) else 4
    if sum(isinstance(cell, str) for cell in words) < least:
        return False  # as most rows are, without looking up their words
    held = {each.role for each in meanings(cells).values()}
    return bool(held & {Role.DATE, Role.START}) and len(held) >= least


def likeness_to_headings(cells: list[str]) -> Collection[object]:
    """For choosing a separator: known headings count most, then a row of words, and then any cells."""
    are_words = len(cells) > 2 and not any(map(_holds_figure, cells))
    return range(100 * len(meanings(cells)) + 50 * are_words + min(len(cells), 49))


def _by_shape(file_name: str, lines: Sequence[SheetLine]) -> JournalColumns | None:
    for number, line in enumerate(in_time(lines[:_LINES_BEFORE_SESSIONS])):
        if any(map(is_figure, line.cells)) and any(is_date(cell) and not is_figure(cell) for cell in line.cells):
            above = [cell for cell in lines[number - 1].cells if cell_text(cell)] if number else []
            is_headed = len(above) > 1 and not any(map(_holds_figure, above))
            return JournalColumns(file_name, lines[number - 1] if is_headed else None, lines[number:])
    return None


def _holds_figure(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(re.fullmatch(r"\W*\d[\W\d]*", cell))
    return not isinstance(cell, Uncalculated)


def _lack(table: JournalColumns) -> Role:
    return table.missing or Role.HOURS


def _lacking(table: JournalColumns) -> DoubtError:
    role = _lack(table)
    what, headings = _LACKS[role]
    others = ", ".join(map(table.called, table.unused[:12]))
    advice = f"Head one {headings}, or say which it is with --column HEADING={role}"
    advice += f". These are not known: {others}" if others else ""
    question = f"It seems that no column holds {what}. Which is it?"
    return DoubtError(table.where, question, {}, advice)
