"""The journal as a CSV file, which any spreadsheet opens and an import reads back."""

import csv
import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.base.numbers import plain
from trainer.history.database import reporting
from trainer.history.journal.entry import JournalEntry
from trainer.history.transfer import check_writable
from trainer.journal.files.text_cells import to_cell

SUFFIX = ".csv"
_HEADINGS = ("Date", "Casino", "Game", "Hours", "Buy-in", "Cash-out", "Result", "Expected", "SD", "Notes")


def check_export(path: Path, data_folder: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"{path} must end in {SUFFIX}, which any spreadsheet opens")
    check_writable(path, data_folder)


def write_journal(entries: Iterable[JournalEntry], path: Path) -> None:
    """The file appears only once it is whole. Excel needs the byte order mark to read UTF-8."""
    with (
        reporting(f"Cannot write {path}"),
        replacing(path) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        csv.writer(file).writerows([_HEADINGS, *map(_row, entries)])


def _row(entry: JournalEntry) -> list[str]:
    figures = (entry.hours, entry.buy_in, entry.cash_out, entry.result, entry.expected, entry.deviation)
    names = map(to_cell, (entry.casino, entry.game))
    return [entry.date.isoformat(), *names, *map(_figure, figures), to_cell(entry.notes)]


def _figure(number: Fraction | float | None) -> str:
    """Never with three decimals, which could be taken for thousands."""
    return "" if number is None else re.sub(r"\.\d{3}$", r"\g<0>0", str(plain(number)))
