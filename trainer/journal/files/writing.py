"""The journal as a CSV file, which any spreadsheet opens and an import reads back."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

from trainer.base.csv_files import guarded, write_csv
from trainer.base.errors import InputError
from trainer.base.numbers import plain, unmistakable
from trainer.history.database import reporting
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.transfer import check_writable
from trainer.journal.files.roles import Role

SUFFIX = ".csv"
_KINDS = {EntryKind.COST: "Cost", EntryKind.TRANSFER: "Transfer", EntryKind.OPENING: "Starting bankroll"}
Cell = Callable[[JournalEntry], str]


def _figure(figure: Fraction | float | None) -> str:
    return "" if figure is None else unmistakable(plain(figure))


def _as_typed(name: str, in_sessions: bool = False) -> Cell:
    """In the entry's own currency. Nothing is written for an amount that says nothing."""

    def cell(entry: JournalEntry) -> str:
        amount = getattr(entry, name)
        return _figure(amount / entry.rate) if amount or (amount == 0 and in_sessions and entry.is_session) else ""

    return cell


_ALWAYS: dict[str, tuple[Role, Cell]] = {
    "Date": (Role.DATE, lambda entry: entry.date.isoformat()),
    "Casino": (Role.CASINO, lambda entry: guarded(entry.casino)),
    "Game": (Role.GAME, lambda entry: guarded(entry.game)),
    "Hours": (Role.HOURS, lambda entry: _figure(entry.hours) if entry.is_session else ""),
    "Buy-in": (Role.BUY_IN, _as_typed("buy_in", True)),
    "Cash-out": (Role.CASH_OUT, _as_typed("cash_out", True)),
    "Result": (Role.RESULT, _as_typed("result", True)),
    "Expected": (Role.EXPECTED, _as_typed("expected", True)),
    "SD": (Role.DEVIATION, _as_typed("deviation", True)),
    "Notes": (Role.NOTES, lambda entry: guarded(entry.notes)),
}
_WHERE_USED: dict[str, tuple[Role, Cell]] = {
    "Trip": (Role.TRIP, lambda entry: guarded(entry.trip)),
    "Tips": (Role.TIPS, _as_typed("tips")),
    "Expenses": (Role.EXPENSES, _as_typed("expenses")),
    "Comps": (Role.COMPS, _as_typed("comps")),
    "Transfer": (Role.DEPOSIT, _as_typed("moved")),
    "Currency": (Role.CURRENCY, lambda entry: entry.currency),
    "Rate to journal": (Role.RATE, lambda entry: _figure(entry.rate) if entry.currency else ""),
    "Type": (Role.TYPE, lambda entry: _KINDS.get(entry.kind, "Session")),
}


def check_export(path: Path, data_folder: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"{path} must end in {SUFFIX}, which any spreadsheet opens")
    check_writable(path, data_folder)


def write_journal(entries: Sequence[JournalEntry], path: Path) -> None:
    used = {name: each for name, each in _WHERE_USED.items() if any(each[1](entry) for entry in entries)}
    if all(entry.is_session for entry in entries):
        used.pop("Type", None)
    columns = _ALWAYS | used
    with reporting(f"Cannot write {path}"):
        write_csv(path, [list(columns), *([cell(entry) for _, cell in columns.values()] for entry in entries)])


def roles_in_export(headings: Sequence[str]) -> dict[str, Role]:
    """If these are the headings of an export, of this release or an earlier one, there is nothing to doubt."""
    if {"Played in", "Before conversion"} <= set(headings):  # a year's log, whose amounts are converted already
        return {"Played in": Role.IGNORE, "Hours": Role.HOURS}
    columns = _ALWAYS | _WHERE_USED
    is_export = list(headings[: len(_ALWAYS)]) == list(_ALWAYS) and set(headings) <= set(columns)
    return {name: columns[name][0] for name in headings} if is_export else {}
