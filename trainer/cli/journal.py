"""The `journal` command."""

import argparse
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError
from trainer.base.money import money_text
from trainer.base.numbers import plain, shown
from trainer.base.words import counted
from trainer.cli.history import has_history, profile_folder, tell_of_damage
from trainer.cli.output import Output, table
from trainer.history.journal.entry import JournalEntry
from trainer.history.store import Store
from trainer.history.tally import NO_FIGURE
from trainer.journal.files.adding import RowStatus, add_new, outcome_text
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.reading import open_spreadsheet, read_journal
from trainer.journal.files.writing import check_export, write_journal


def run(args: argparse.Namespace) -> Output:
    folder, source, target = profile_folder(args), args.import_, args.export
    exists = has_history(folder, adding=bool(source))
    if target:
        check_export(target, folder)
    # Read first, so that a bad file leaves no data folder behind.
    reading = read_journal(open_spreadsheet(source), args.dates and DateOrder(args.dates)) if source else None
    entries: list[JournalEntry] = []
    counts: Counter[RowStatus] = Counter()
    if reading and reading.entries:
        with Store(folder) as store, store.writing():
            counts, entries = add_new(store, reading.entries), store.journal()
        tell_of_damage(store.damaged.values())
    elif exists:
        with Store.for_reading(folder) as store:
            entries = store.journal()
        tell_of_damage(store.damaged.values())
    data, lines = _data(entries), []
    if reading:
        new = counts[RowStatus.NEW]
        data |= {"imported": new, "skipped": counts.total() - new, "remarks": reading.remarks}
        lines += [outcome_text(counts), *map(_one_line, reading.remarks)]
    if target:
        if not entries and target.exists() and target.stat().st_size:
            raise InputError(f"The journal in {folder} is empty, so {target} is left as it is")
        write_journal(entries, target)
        data["exported"] = len(entries)
        lines.append(f"Exported {counted(len(entries), 'session')} to {target}.")
    return Output(data, "\n".join(lines) or _listing(entries))


def _expected(entries: Sequence[JournalEntry]) -> float | None:
    """Of those that have one."""
    known = [Fraction(entry.expected) for entry in entries if entry.expected is not None]
    return plain(round(sum(known, Fraction(0)), 8)) if known else None


def _data(entries: Sequence[JournalEntry]) -> dict[str, Any]:
    totals = {
        "sessions": len(entries),
        "hours": plain(sum(entry.hours for entry in entries)),
        "result": plain(sum(entry.result for entry in entries)),
        "expected": _expected(entries),
        "sessions_with_expected": sum(entry.expected is not None for entry in entries),
    }
    return {"sessions": list(map(_session, entries)), "totals": totals}


def _session(entry: JournalEntry) -> dict[str, Any]:
    names = ("hours", "result", "expected", "deviation", "buy_in", "cash_out")
    figures = {name: None if (figure := getattr(entry, name)) is None else plain(figure) for name in names}
    return {"date": entry.date.isoformat(), "casino": entry.casino, "game": entry.game, **figures, "notes": entry.notes}


def _listing(entries: Sequence[JournalEntry]) -> str:
    if not entries:
        return "The journal is empty. Add a session on the Journal page, or a spreadsheet with --import FILE."
    rows: list[list[object]] = [["date", "casino", "game", "hours", "result", "expected", "notes"]]
    for entry in entries:
        names = map(_one_line, (entry.casino, entry.game))
        rows.append([entry.date, *names, *_figures([entry]), _one_line(entry.notes)])
    rows.append(["total", counted(len(entries), "session"), "", *_figures(entries)])
    known = sum(entry.expected is not None for entry in entries)
    partly = f"\n\nThe expected total covers the {counted(known, 'session')} with an expected win."
    return table(rows) + (partly if 0 < known < len(entries) else "")


def _figures(entries: Sequence[JournalEntry]) -> list[str]:
    expected = _expected(entries)
    return [
        shown(sum(entry.hours for entry in entries)),
        money_text(sum((entry.result for entry in entries), Fraction(0)), signed=True),
        NO_FIGURE if expected is None else money_text(expected, signed=True),
    ]


def _one_line(text: str) -> str:
    """Also without the control characters that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)
