"""The `journal` command."""

import argparse
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from trainer.base.errors import InputError
from trainer.base.money import currency_of, money_text, parse_rate
from trainer.base.numbers import plain, shown
from trainer.base.words import counted, listed
from trainer.cli.history import has_history, profile_folder, tell_of_damage
from trainer.cli.output import Output, table
from trainer.history.journal.entry import YEARS, EntryKind, JournalEntry, check_rate
from trainer.history.settings.made import OWN_CURRENCY
from trainer.history.store import Store
from trainer.history.tally import NO_FIGURE
from trainer.history.transfer import check_writable
from trainer.journal.files.choices import LogChoices
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import JournalReading, read_journal
from trainer.journal.files.remembering import Remembered
from trainer.journal.files.roles import Role, RowRole
from trainer.journal.files.writing import check_export, write_journal
from trainer.journal.imports.adding import entries_in_words, make_import, outcome_text, undo_import
from trainer.journal.imports.comparing import Overlap, RowStatus
from trainer.journal.summary import Total, total_of
from trainer.journal.year_log import write_year_csv

Word = TypeVar("Word", bound=StrEnum)
_FOR_AN_IMPORT = ("column", "row", "rate", "first_year", "player", "code_page", "replace", "add")


def run(args: argparse.Namespace) -> Output:
    folder = profile_folder(args)
    exists = has_history(folder, adding=bool(args.import_))
    _check_flags(args, folder)
    # Read first, so that a bad file leaves no data folder behind.
    reading = _read(args, folder, exists) if args.import_ else None
    data: dict[str, Any] = {}
    lines: list[str] = []
    entries: list[JournalEntry] = []
    currency = None
    if args.undo_import and not exists:
        raise InputError("There is no import to undo")
    if args.undo_import or (reading and reading.entries):
        with Store(folder) as store, store.writing():
            if args.undo_import:
                data["undone"] = undo_import(store)[0]
                lines.append(data["undone"])
            if reading:
                lines.append(_import(args, store, reading, data))
            entries, currency = store.journal(), OWN_CURRENCY.read(store)
        tell_of_damage(store.damaged.values())
    elif exists:
        with Store.for_reading(folder) as store:
            entries, currency = store.journal(), OWN_CURRENCY.read(store)
        tell_of_damage(store.damaged.values())
    if reading:
        if not reading.entries:
            lines.append("Added 0 sessions to the journal.")
        data = {"imported": 0, "skipped": 0, "corrected": 0, "removed": 0, **data}
        data["remarks"] = [*data.get("remarks", ()), *reading.remarks]
        data["columns"] = {each.names[at]: each.shown_role(at) for each in reading.tables for at in sorted(each.filled)}
        lines += [*_columns_read(reading), *data["remarks"]]
    if args.export:
        lines.append(_export(entries, currency or "", args.export, args.year, folder, data))
    return Output(_data(entries) | data, "\n".join(map(_one_line, lines)) or _listing(entries))


def _check_flags(args: argparse.Namespace, folder: Path) -> None:
    for name in _FOR_AN_IMPORT:
        if getattr(args, name) and not args.import_:
            raise InputError(f"--{name.replace('_', '-')} needs --import FILE")
    if args.replace and args.add:
        raise InputError("Give either --replace or --add")
    for year in (args.year, args.first_year):
        if year is not None and year not in YEARS:
            raise InputError(f"The year must be from {YEARS[0]} to {YEARS[-1]}, not {year}")
    if args.year and not args.export:
        raise InputError("--year needs --export FILE. For the year of dates that have none, give --first-year")
    if args.export and args.export.suffix.lower() == ".pdf":
        if not args.year:
            raise InputError(f"{args.export} must end in .csv, unless --year says which year to print")
        check_writable(args.export, folder)
    elif args.export:
        check_export(args.export, folder)


def _read(args: argparse.Namespace, folder: Path, exists: bool) -> JournalReading:
    rates = {currency_of(code) or code.upper(): parse_rate(rate) for code, rate in _pairs(args.rate, "--rate EUR=1.08")}
    for code, rate in rates.items():
        check_rate(code, rate)
    choices = LogChoices(
        rows={row: _word(RowRole, kind) for row, kind in _pairs(args.row, "--row 7=transfer")},
        rates=rates,
        dates=args.dates and DateOrder(args.dates),
        first_year=args.first_year,
        player=args.player or "",
        code_page=args.code_page or "",
        columns={name: _word(Role, role) for name, role in _pairs(args.column, "--column Duration=minutes")},
    )
    known = Remembered()
    if exists:
        with Store.for_reading(folder) as store:
            known = Remembered.by(store, store.journal_records())
    return read_journal(LogFile.at(args.import_), choices, known)


def _pairs(given: Sequence[str], example: str) -> Iterator[tuple[str, str]]:
    for each in given:
        name, _, value = map(str.strip, each.rpartition("="))
        if not (name and value):
            raise InputError(f"{each[:60]!r} must be written as in {example}")
        yield name, value


def _word(words: type[Word], given: str) -> Word:
    try:
        return words("-".join(given.lower().replace("_", " ").split()))
    except ValueError:
        raise InputError(f"{given[:40]!r} must be one of {listed(list(words), 'or')}") from None


def _import(args: argparse.Namespace, store: Store, reading: JournalReading, data: dict[str, Any]) -> str:
    overlap = Overlap.REPLACE if args.replace else Overlap.ADD if args.add else None
    comparison, _ = make_import(store, reading, args.import_.name, overlap)
    statuses = [status for entry, status in comparison.rows if entry.is_session]
    new = statuses.count(RowStatus.NEW)
    data |= {"imported": new, "skipped": len(statuses) - new, "corrected": len(comparison.changed)}
    data["removed"] = len(comparison.removed)
    if comparison.orphans and not overlap:
        lacking = entries_in_words(comparison.orphans)
        data["remarks"] = [
            f"This file lacks {lacking} of its earlier import. They were kept. --replace would remove them."
        ]
    if comparison.other_rates:
        data["remarks"] = [*data.get("remarks", ()), f"{comparison.about_rates} To do so, add --replace."]
    if args.replace and not comparison.earlier:
        data["remarks"] = ["No earlier import is like this file, so none was replaced."]
    return outcome_text(comparison)


def _columns_read(reading: JournalReading) -> list[str]:
    """Those whose role is other than their heading says."""
    read = [
        f"{each.called(place)} as {role}"
        for each in reading.tables
        for place, name in enumerate(each.names)
        if (role := each.shown_role(place)) not in (Role.IGNORE, name.lower()) and each.filled[place]
    ]
    return [f"Read {listed(list(dict.fromkeys(read)))}."] if read else []


def _export(
    entries: Sequence[JournalEntry], currency: str, path: Path, year: int | None, folder: Path, data: dict[str, Any]
) -> str:
    if year is None:
        if not entries and path.exists() and path.stat().st_size:
            raise InputError(f"The journal in {folder} is empty, so {path} is left as it is")
        write_journal(entries, path)
        data["exported"] = total_of(entries).sessions
    elif path.suffix.lower() == ".pdf":
        from trainer.ui.journal.printing import write_year_pdf  # only this needs Qt

        data["exported"] = write_year_pdf(entries, year, path, currency)
    else:
        data["exported"] = write_year_csv(entries, year, path)
    return f"Exported {counted(data['exported'], 'session')} to {path}."


def _expected(total: Total) -> float | None:
    return None if total.expected is None else plain(round(Fraction(total.expected), 8))


def _data(entries: Sequence[JournalEntry]) -> dict[str, Any]:
    total = total_of(entries)
    totals = {
        "sessions": total.sessions,
        **{name: plain(getattr(total, name)) for name in ("hours", "result", "costs", "net")},
        "expected": _expected(total),
        "sessions_with_expected": total.with_expected,
    }
    played = ("hours", "result", "expected", "deviation", "buy_in", "cash_out", "tips", "expenses", "comps")
    return {
        "sessions": [
            {"game": each.game, **_entry(each, *played, "costs", "net")} for each in entries if each.is_session
        ],
        "transfers": [
            {"amount": plain(each.moved), "opening": each.kind is EntryKind.OPENING, **_entry(each)}
            for each in entries
            if each.kind in (EntryKind.TRANSFER, EntryKind.OPENING)
        ],
        "other_costs": [
            _entry(each, "tips", "expenses", "comps", "costs") for each in entries if each.kind is EntryKind.COST
        ],
        "totals": totals,
    }


def _entry(entry: JournalEntry, *names: str) -> dict[str, Any]:
    figures = {name: None if (figure := getattr(entry, name)) is None else plain(figure) for name in names}
    words = {"casino": entry.casino, "trip": entry.trip, "notes": entry.notes}
    return {"date": entry.date.isoformat(), **words, **figures, "currency": entry.currency, "rate": plain(entry.rate)}


def _listing(entries: Sequence[JournalEntry]) -> str:
    if not entries:
        return "The journal is empty. Add a session on the Journal page, or a spreadsheet with --import FILE."
    total = total_of(entries)
    net = ["net"] * total.has_costs
    rows: list[list[object]] = [["date", "casino", "game", "hours", "result", *net, "expected", "notes"]]
    for entry in total.entries:
        names = map(_one_line, (entry.casino, entry.game))
        rows.append([entry.date, *names, *_figures(total_of([entry]), total), _one_line(entry.notes)])
    rows.append(["total", counted(total.sessions, "session"), "", *_figures(total, total)])
    notes = []
    if 0 < total.with_expected < total.sessions:
        notes.append(f"The expected total covers the {counted(total.with_expected, 'session')} with an expected win.")
    if moved := [entry for entry in entries if entry.moved]:
        notes.append(table([["date", "transfer", "notes"], *map(_transfer, moved)]))
    return "\n\n".join([table(rows), *notes])


def _transfer(entry: JournalEntry) -> list[object]:
    return [entry.date, money_text(entry.moved, signed=True), _one_line(entry.notes)]


def _figures(total: Total, whole: Total) -> list[str]:
    amounts = (total.result, *[total.net] * whole.has_costs, total.expected)
    return [shown(total.hours), *(NO_FIGURE if each is None else money_text(each, signed=True) for each in amounts)]


def _one_line(text: str) -> str:
    """Also without the control characters that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)
