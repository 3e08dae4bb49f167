"""A log's entries, with what each column was taken for, and a word on whatever else the file held."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import PurePath

from trainer.base.errors import InputError
from trainer.base.money import decimal_mark
from trainer.base.words import capitalised, counted, some_of
from trainer.formats.sheets.allowance import time_allowed
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, Spreadsheet, cell_text
from trainer.history.journal.entry import JournalEntry, same_name
from trainer.history.journal.layout import LogLayout
from trainer.journal.files.cells import is_figure
from trainer.journal.files.checks.settling import settle
from trainer.journal.files.checks.time import break_unit
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.currencies import Currencies
from trainer.journal.files.dates import DateOrder, DateOrderError, date_order, in_language_of
from trainer.journal.files.figures import worked_out
from trainer.journal.files.headings import is_listed
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.remembering import Remembered, assign
from trainer.journal.files.roles import MONEY, Role
from trainer.journal.files.rows import Conventions
from trainer.journal.files.tables import find_tables, of_sessions
from trainer.journal.files.walking import ReadRow, TableWalk

_SECONDS = 30  # several times what the longest journal takes
_SHOWN = 60  # characters of a row that was not used
_MOST_OFFERED = 6
_UNTIMED = (
    "No column holds the hours, so those sessions count in your result but cannot be judged for luck. "
    "To add their hours, head a column Hours and import the file again."
)


@dataclass
class JournalReading:
    """As far as the reading got. If it has a fault, it has no rows."""

    choices: LogChoices
    tables: list[JournalColumns] = field(default_factory=list)
    rows: list[ReadRow] = field(default_factory=list)  # in the file's order
    notes: list[str] = field(default_factory=list)  # on columns, sheets and currencies
    currencies: list[str] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    layouts: dict[str, LogLayout] = field(default_factory=dict)  # to remember, once it is imported
    own_currency: str = ""  # likewise
    fault: InputError | None = None

    @property
    def entries(self) -> list[JournalEntry]:
        return [row.entry for row in self.rows if row.entry]

    @property
    def has_unused_columns(self) -> bool:
        return any(table.unused for table in self.tables)

    @property
    def unknown_figures(self) -> list[str]:
        """The names of unused columns that hold numbers, any of which may be a cost."""
        unknown = ((table, place) for table in self.tables for place in table.unknown if place not in table.meanings)
        figures = ((table, at) for table, at in unknown if any(map(is_figure, table.sample(at))))
        return list(
            dict.fromkeys(table.called(at) for table, at in figures if not is_listed("counters", table.names[at]))
        )

    @property
    def remarks(self) -> list[str]:
        """A sentence for each column, row or sheet that was not used."""
        unused = [(table, place) for table in self.tables for place in table.unused if place not in table.remarks]
        columns = [f"The column {table.called(place)} was not used." for table, place in unused]
        return list(
            dict.fromkeys([*self.notes, *columns, *(_not_used(row.line) for row in self.rows if not row.entry)])
        )


def read_journal(log: LogFile, choices: LogChoices | None = None, known: Remembered | None = None) -> JournalReading:
    """Raises DoubtError where the user must say, and FileError at the first bad row."""
    reading = examine(log, choices or LogChoices(), known or Remembered())
    if reading.fault:
        raise reading.fault
    return reading


def examine(log: LogFile, choices: LogChoices, known: Remembered) -> JournalReading:
    reading = JournalReading(choices)
    try:
        book = log.spreadsheet(choices.code_page)
        with time_allowed(log.name, _SECONDS), in_language_of(book):
            tables = find_tables(book)
            pages = [layout.code_page for table in tables if (layout := known.layouts.get(table.layout))]
            if not choices.code_page and any(pages) and log.has_code_page:
                return examine(log, replace(choices, code_page=max(pages)), known)
            reading.tables = tables
            reading.choices, reading.layouts, reading.notes = assign(book.name, tables, choices, known.layouts)
            _read(reading, book, known)
    except InputError as error:
        reading.fault, reading.rows = error, []
    reading.notes += [remark for table in reading.tables for remark in table.remarks.values()]
    return reading


def _read(reading: JournalReading, book: Spreadsheet, known: Remembered) -> None:
    reading.tables, passed_over = of_sessions(reading.tables)
    reading.notes += passed_over
    tables, choices = reading.tables, reading.choices
    order = choices.dates or _order_in_headings(tables) or _order_in_cells(book, tables)
    mark = decimal_mark(_typed_cells(tables, *MONEY)) or decimal_mark(_typed_cells(tables, Role.HOURS))
    figures = [worked_out(table, order, mark) for table in tables]
    _ask_whose(reading, book)
    for each in figures:
        settle(each)
    of_sessions(tables)  # a check may have taken away a column that is needed
    currencies = Currencies(tables, choices.rates)
    reading.currencies = currencies.codes
    currencies.require_rates(book.name, known.is_foreign)
    reading.own_currency = currencies.own
    walk, titles = TableWalk(book, choices), _above_tables(book, tables)
    for each in figures:
        table = each.table
        pause = next((break_unit(each, place) for place in table.places(Role.BREAK)), Role.MINUTES)
        above = titles.pop(id(table.headings), [])
        reading.rows += [ReadRow(line, None) for line in above]
        years = [" | ".join([PurePath(book.name).stem, *(line.text for line in above)]), _sheet_of(book, table)]
        reading.rows += walk.rows(table, Conventions(order, mark, currencies, pause), years)
    used = {_sheet_of(book, table) for table in tables}
    others = [title for title, lines in book.sheets.items() if lines and title not in used]
    untimed = [] if all(table.has_hours for table in tables) else [_UNTIMED]
    reading.notes = [*untimed, *reading.notes, *currencies.remarks]
    if ahead := sum(entry.date > date.today() + timedelta(1) for entry in reading.entries):
        reading.notes.append(f"{counted(ahead, 'row')} {'are' if ahead > 1 else 'is'} dated after today.")
    reading.notes += [f"The sheet {title!r} was not used: it has no table of sessions." for title in others]


def _sheet_of(book: Spreadsheet, table: JournalColumns) -> str:
    return table.headings.sheet or next(iter(book.sheets))


def _above_tables(book: Spreadsheet, tables: Sequence[JournalColumns]) -> dict[int, list[SheetLine]]:
    """The lines above each sheet's first table."""
    firsts = {_sheet_of(book, table): table for table in reversed(tables)}
    return {
        id(table.headings): [line for line in book.sheets[title] if line.number < table.headings.number]
        for title, table in firsts.items()
    }


def _ask_whose(reading: JournalReading, book: Spreadsheet) -> None:
    named = [(table, place) for table in reading.tables for place in table.places(Role.PLAYER)]
    players = {same_name(name): name for table, place in named for name in map(cell_text, table.filled[place])}
    reading.players, chosen = sorted(players.values()), reading.choices.player
    if chosen and same_name(chosen) not in players:
        raise FileError(f"No row of {book.name} is {chosen[:60]!r}'s. Its players are {some_of(reading.players, 12)}")
    if chosen:
        reading.notes.append(f"Only the rows of {players[same_name(chosen)]} were used.")
    elif len(players) > 1:
        table, place = named[0]
        answers = {f"Only {name[:40]}": LogChoices(player=name) for name in reading.players[:_MOST_OFFERED]}
        answers["All of them"] = LogChoices({table.names[place]: Role.IGNORE})
        raise DoubtError(table.where, f"It holds {len(players)} players' sessions. Whose are wanted?", answers)


def _order_in_headings(tables: Sequence[JournalColumns]) -> DateOrder | None:
    headings = " ".join(table.heading(Role.DATE).lower() for table in tables)
    patterns = {DateOrder.DAY_FIRST: r"\bdd?\W?mm?\W?yy", DateOrder.MONTH_FIRST: r"\bmm?\W?dd?\W?yy"}
    named = [order for order, pattern in patterns.items() if re.search(pattern, headings)]
    return named[0] if len(named) == 1 else None


def _order_in_cells(book: Spreadsheet, tables: Sequence[JournalColumns]) -> DateOrder | None:
    def cells() -> Iterator[tuple[SheetLine, object]]:
        for table in tables:
            for line in table.lines:
                yield from ((line, table.cell(line, role)) for role in (Role.DATE, Role.START, Role.END))

    try:
        return date_order(book, cells())
    except DateOrderError as doubt:
        answers = {day: LogChoices(dates=order) for order, day in doubt.readings.items()}
        raise DoubtError(f"{book.name}, {doubt.line.place}", f"Which day is {doubt.example}?", answers) from None


def _typed_cells(tables: Sequence[JournalColumns], *roles: Role) -> list[str]:
    columns = (table.filled[place] for table in tables for place in table.places(*roles))
    return [cell for column in columns for cell in column if isinstance(cell, str)]


def _not_used(line: SheetLine) -> str:
    text = line.text if len(line.text) <= _SHOWN else f"{line.text[:_SHOWN]}…"
    return f"{capitalised(line.place)} was not used: {text}"
