"""Laying what the user says now over what they have said of the same layout before."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from trainer.base.json_data import content_id
from trainer.base.words import counted, listed, some_of
from trainer.formats.sheets.spreadsheet import FileError, SheetLine, cell_text
from trainer.history.journal.entry import same_name
from trainer.history.journal.layout import LogLayout
from trainer.history.journal.records import IMPORTED_ID, JournalRecord
from trainer.history.settings.made import LAYOUTS, OWN_CURRENCY
from trainer.history.store import Store
from trainer.journal.files.choices import LogChoices
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.currencies import DOLLAR
from trainer.journal.files.guessing import assign_roles, looks_like_hours
from trainer.journal.files.roles import Role, RowRole
from trainer.journal.files.walking import row_number


@dataclass(frozen=True)
class Remembered:
    """What the history knows that bears on reading a log."""

    layouts: Mapping[str, LogLayout] = field(default_factory=dict)
    converted: Collection[str] = ()  # the currencies that the journal holds at a rate
    own_currency: str = ""  # empty where any may be the journal's own

    @classmethod
    def by(cls, store: Store, records: Sequence[JournalRecord]) -> "Remembered":
        records = [record for record in records if record.entry]
        converted = {record.entry.currency for record in records if record.entry and record.entry.rate != 1}
        # 0.2.0 took any currency as it stood.
        is_unknown = all(record.id.startswith(IMPORTED_ID) and not record.imports for record in records)
        own = "" if is_unknown else OWN_CURRENCY.read(store) or DOLLAR
        return cls(LAYOUTS.all(store), converted, own)

    def is_foreign(self, code: str) -> bool:
        return code in self.converted or self.own_currency not in ("", code)


def assign(
    file_name: str, tables: Sequence[JournalColumns], choices: LogChoices, known: Mapping[str, LogLayout]
) -> tuple[LogChoices, dict[str, LogLayout], list[str]]:
    """Gives each column its role. Returns the choices with the remembered rows, the layouts to keep, and remarks."""
    layouts, rows, notes = dict[str, LogLayout](), dict(choices.rows), []
    for table in tables:
        stored = layouts.get(table.layout) or known.get(table.layout, LogLayout({}))
        here = {same_name(name): place for place, name in enumerate(table.names)}
        earlier = {
            name: Role(role)
            for name, role in known.get(table.layout, LogLayout({})).columns.items()
            if role in list(Role) and same_name(name) in here
            if not (role == Role.MINUTES and looks_like_hours(table.sample(here[same_name(name)])))
        }
        now = {name: role for name, role in choices.columns.items() if same_name(name) in here}
        chosen = LogChoices(earlier).then(LogChoices(now)).columns
        assign_roles(table, chosen)
        kept = [f"“{name}” is {role.label.lower()}" for name, role in earlier.items() if chosen.get(name) is role]
        kinds, recalled = dict(stored.rows), 0
        for line in table.lines if kinds or choices.rows else ():
            if said := choices.rows.get(row_number(line)):
                kinds[_row_key(line)] = said
            elif (kind := stored.rows.get(_row_key(line))) in list(RowRole):
                rows[row_number(line)], recalled = RowRole(str(kind)), recalled + 1
        kept += [f"{counted(recalled, 'row')} {'is' if recalled == 1 else 'are'} taken as before"] * bool(recalled)
        notes += [f"As you said of this layout before, {listed(kept)}."] * bool(kept)
        if table.layout and (chosen or kinds or choices.code_page):
            layouts[table.layout] = LogLayout(chosen or stored.columns, choices.code_page or stored.code_page, kinds)
    _refuse_strays(file_name, tables, choices)
    return replace(choices, rows=rows), layouts, notes


def _refuse_strays(file_name: str, tables: Sequence[JournalColumns], choices: LogChoices) -> None:
    names = {same_name(name): name for table in tables for name in table.names}
    for name in choices.columns:
        if same_name(name) not in names:
            raise FileError(f"{file_name} has no column {name[:60]!r}. It has {some_of(list(names.values()), 30)}")
    numbers = {row_number(line) for table in tables for line in table.lines} if choices.rows else set()
    for number in choices.rows.keys() - numbers:
        raise FileError(f"{file_name} has no row {number[:60]!r} under its headings")


def _row_key(line: SheetLine) -> str:
    return content_id(sorted(filter(None, map(cell_text, line.cells))))
