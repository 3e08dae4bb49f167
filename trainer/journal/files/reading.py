"""A spreadsheet's sessions, with a word on whatever else it held."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from trainer.base.errors import InputError
from trainer.base.money import decimal_mark
from trainer.base.words import capitalised, listed
from trainer.formats.sheets.allowance import in_time, time_allowed
from trainer.formats.sheets.opening import read_contents, spreadsheet_of
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, Uncalculated, cell_text
from trainer.formats.sheets.workbooks.filled import Merged, Sheet
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.dates import DateOrder, date_order, may_be_date
from trainer.journal.files.headings import EXPECTATION, MONEY, Holds, is_heading_row, meanings
from trainer.journal.files.other_rows import SessionsAbove, heads_a_summary, is_session
from trainer.journal.files.rows import SessionRow

MOST_LINES = 20_000
_SECONDS = 20  # several times what the longest journal takes
_SHOWN = 60  # characters of a row that was not used
_NO_HEADINGS = "no row of headings, such as Date, Casino, Hours and Result"
_HOURS = "the hours: head one Hours, or two Start and End"
_UNTIMED = (
    "No column holds the hours, so those sessions count in your result but cannot be judged for luck. "
    "To add their hours, head a column Hours and import the file again."
)


@dataclass(frozen=True)
class JournalReading:
    entries: list[JournalEntry]  # in the file's order
    remarks: list[str]  # a sentence for each column, row or sheet that was not used


def open_spreadsheet(path: Path) -> Spreadsheet:
    return spreadsheet_of(str(path), read_contents(path, MOST_LINES), MOST_LINES, _spreading, meanings)


def spreadsheet_from_text(text: str, name: str) -> Spreadsheet:
    return spreadsheet_of(name, text, MOST_LINES, _spreading, meanings)


def _spreading(sheet: Sheet) -> list[Merged]:
    """A date or a casino that is merged down the page holds for each row. An amount must not count twice."""
    return [each._replace(columns=each.columns[:1]) for each in sheet.merged if not isinstance(each.value, int | float)]


def looks_like_journal(book: Spreadsheet) -> bool:
    """Rather than like a chart, or a ramp with its From and To."""
    rows = (line.cells for lines in book.sheets.values() for line in in_time(lines))
    held = (holds for row in rows if is_heading_row(row) for holds, _ in meanings(row).values())
    with time_allowed(book.name):
        return any(holds in (*MONEY, Holds.CASINO, Holds.HOURS) for holds in held)


def read_journal(book: Spreadsheet, order: DateOrder | None = None) -> JournalReading:
    """Raises DateOrderError if the order is needed and not given, and FileError at the first bad row."""
    with time_allowed(book.name, _SECONDS):
        return _read(book, order)


def _read(book: Spreadsheet, order: DateOrder | None) -> JournalReading:
    remarks: list[str] = []
    tables = _tables(book, remarks)
    order = order or _order_in_headings(tables) or date_order(book, _date_cells(tables))
    figures = _typed_cells(tables, *MONEY, *EXPECTATION)
    mark = decimal_mark(figures) or decimal_mark(_typed_cells(tables, Holds.HOURS))
    above = SessionsAbove()
    for table in tables:
        remarks += [f"The column {name} was not used." for name in table.unused]
        in_summary = False
        for line in in_time(table.lines):
            row = SessionRow(table, line, order, mark)
            in_summary = heads_a_summary(row) or (in_summary and not may_be_date(row.cell(Holds.DATE)))
            try:
                if not in_summary and is_session(row, above):
                    _check_width(book, table, line)
                    above.add(row.entry())
                else:
                    remarks.append(_not_used(line))
            except InputError as error:
                raise book.error(line, str(error)[:1].lower() + str(error)[1:]) from None
    if len(signs := sorted(set(re.findall("[$€£¥]", cell_text("".join(figures)))))) > 1:
        remarks.append(f"The amounts are in {listed(signs)}. They were taken as they stand, and not converted.")
    return JournalReading(above.entries, list(dict.fromkeys(remarks)))


def _tables(book: Spreadsheet, remarks: list[str]) -> list[JournalColumns]:
    """Each row of headings starts a table."""
    tables, doubtful, passed_over, refusals = [], [], [], []
    for title, lines in book.sheets.items():
        starts = [number for number, line in enumerate(in_time(lines)) if is_heading_row(line.cells)]
        if not starts:
            remarks += [f"The sheet {title!r} was not used: it has {_NO_HEADINGS}."] if lines else []
            continue
        remarks += map(_not_used, lines[: starts[0]])
        for start, end in in_time(zip(starts, [*starts[1:], len(lines)], strict=True)):
            try:
                table = JournalColumns(lines[start], lines[start + 1 : end])
            except InputError as error:
                raise book.error(lines[start], error) from None
            # Sessions must not be left behind, but a list of expenses or of daily sums may be.
            may_be_expenses = table.heading(Holds.RESULT).lower() == "amount" and Holds.OUTCOME not in table
            lists_sessions = Holds.DATE in table and Holds.CASINO in table and not may_be_expenses
            if not table.missing and (table.has_hours or lists_sessions):
                tables.append(table)
                continue
            lack = f"no column holds {table.missing or _HOURS}"
            refusals.append(book.error(lines[start], lack))
            if lists_sessions:
                raise refusals[-1]
            passed_over.append((table, f"The table at {lines[start].place} was not used, as {lack}."))
            if not table.missing and (Holds.CASINO in table or not may_be_expenses):
                doubtful.append(table)
    tables = tables or doubtful
    if not tables:
        raise refusals[0] if refusals else _without_headings(book)
    used = set(tables)
    remarks += [remark for table, remark in passed_over if table not in used]
    if not all(table.has_hours for table in tables):
        remarks.insert(0, _UNTIMED)
    return tables


def _without_headings(book: Spreadsheet) -> FileError:
    cells = ((line, cell) for lines in book.sheets.values() for line in lines for cell in line.cells)
    suspects = (f". In {line.place}, {cell.cause}" for line, cell in cells if isinstance(cell, Uncalculated))
    return FileError(f"{book.name} has {_NO_HEADINGS}{next(suspects, '')}")


def _order_in_headings(tables: Sequence[JournalColumns]) -> DateOrder | None:
    headings = " ".join(table.heading(Holds.DATE).lower() for table in tables)
    patterns = {DateOrder.DAY_FIRST: r"\bdd?\Wmm?\Wyy", DateOrder.MONTH_FIRST: r"\bmm?\Wdd?\Wyy"}
    named = [order for order, pattern in patterns.items() if re.search(pattern, headings)]
    return named[0] if len(named) == 1 else None


def _typed_cells(tables: Sequence[JournalColumns], *held: Holds) -> list[str]:
    return [cell for table in tables for holds in held for cell in table.column(holds) if isinstance(cell, str)]


def _date_cells(tables: Sequence[JournalColumns]) -> Iterator[tuple[SheetLine, object]]:
    for table in tables:
        for line in table.lines:
            yield from ((line, table.cell(line, holds)) for holds in (Holds.DATE, Holds.START, Holds.END))


def _check_width(book: Spreadsheet, table: JournalColumns, line: SheetLine) -> None:
    """An unquoted $1,000 is two cells, and would shift the rest of its row."""
    if book.separator == "," and any(map(cell_text, line.cells[len(table.headings.cells) :])):
        raise InputError("it has more cells than there are headings: put quotes around any cell that holds a comma")


def _not_used(line: SheetLine) -> str:
    text = line.text if len(line.text) <= _SHOWN else f"{line.text[:_SHOWN]}…"
    return f"{capitalised(line.place)} was not used: {text}"
