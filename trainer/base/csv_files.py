"""What all CSV files share, whether they hold answers, sessions, a chart, a ramp or a system."""

import csv
from collections.abc import Callable, Iterable, Sequence, Sized
from pathlib import Path

from trainer.base.atomic_write import replacing

_FORMULA_STARTS = tuple("=+-@＝＋－＠'")


def write_csv(path: Path, rows: Iterable[Sequence[str]], private: bool = True) -> None:
    """The file appears only once it is whole. Excel needs the byte order mark to read UTF-8."""
    with replacing(path, private) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def guarded(text: str) -> str:
    """An apostrophe before a user's words keeps a spreadsheet from running them, and an import from trimming them."""
    needs_guard = text.startswith(_FORMULA_STARTS) or not text[:1].isprintable() or text != text.strip() or "\r" in text
    return f"'{text}" if needs_guard else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and guarded(cell[1:]) == cell else cell


def names_separator(line: str) -> bool:
    """Such as `sep=;`, which is a hint for Excel and no row."""
    return line.lstrip('"')[:4].lower() == "sep="


def separator_of_headings(lines: Sequence[str], headings: Callable[[list[str]], Sized]) -> str:
    """The one that cuts the most headings out of any of these lines."""
    return max(",;\t|", key=lambda each: max((len(headings(line.split(each, 200))) for line in lines), default=0))
