"""The journal as a CSV file, which any spreadsheet opens and an import reads back."""

from collections.abc import Iterable
from pathlib import Path

from trainer.base.csv_files import guarded, write_csv
from trainer.base.errors import InputError
from trainer.base.numbers import plain, unmistakable
from trainer.history.database import reporting
from trainer.history.journal.entry import JournalEntry
from trainer.history.transfer import check_writable

SUFFIX = ".csv"
_HEADINGS = ("Date", "Casino", "Game", "Hours", "Buy-in", "Cash-out", "Result", "Expected", "SD", "Notes")


def check_export(path: Path, data_folder: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"{path} must end in {SUFFIX}, which any spreadsheet opens")
    check_writable(path, data_folder)


def write_journal(entries: Iterable[JournalEntry], path: Path) -> None:
    with reporting(f"Cannot write {path}"):
        write_csv(path, [_HEADINGS, *map(_row, entries)])


def _row(entry: JournalEntry) -> list[str]:
    figures = (entry.hours, entry.buy_in, entry.cash_out, entry.result, entry.expected, entry.deviation)
    names = map(guarded, (entry.casino, entry.game))
    numbers = ("" if figure is None else unmistakable(plain(figure)) for figure in figures)
    return [entry.date.isoformat(), *names, *numbers, guarded(entry.notes)]
