"""Cuts text into cells, whatever its separator."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import islice

from trainer.base.csv_files import names_separator, separator_of_headings
from trainer.base.text import lines_of
from trainer.formats.sheets.spreadsheet import (
    LARGEST,
    LONGEST_ROW,
    MOST_COLUMNS,
    FileError,
    SheetLine,
    Spreadsheet,
    TooManyRowsError,
)

Headings = Callable[[list[str]], Sized]  # finds those that it knows among a row's cells
HOLDS_ANYTHING = re.compile(r"[^\W_]")  # unlike an empty line, or one that is only drawn
_LINES_BEFORE_HEADINGS = 200
# Words that belong together in plain text, where only spaces part the cells.
_WORD = re.compile(
    r"(?:\d ?[x×] ?(?=[$€£]?\d))?"
    r"(?:(?:[<>]=?|[$€£]|red|black) ?|(?:sit|wong|no) )?\S+"
    r"(?: (?:[$€£]|or \w+|and \w+|to \S+|units?|red|black)(?!\S))?",
    re.I,
)


def cut_text(name: str, text: str, most_rows: int, headings: Headings | None = None) -> Spreadsheet:
    """A table with known `headings` must be sound CSV. Any other text may be typed freely, with prose around it."""
    if len(text) > LARGEST:
        raise FileError(f"{name} is larger than {LARGEST // 2**20} MB")
    lines = list(lines_of(text))
    filled = (line.rstrip("\r\n") for line in lines if line.strip())
    if headings:
        separator = separator_of_headings(list(islice(filled, _LINES_BEFORE_HEADINGS)), headings)
    elif len(lines) > 10 * most_rows:  # empty ones too
        raise TooManyRowsError(name, most_rows)
    elif max(map(len, lines), default=0) > LONGEST_ROW:
        raise FileError(f"{name} has a line of more than {LONGEST_ROW:,} characters")
    else:
        separator = _separator_by_look(filled)
    found = list(islice(_cut_lines(name, lines, separator, is_strict=bool(headings)), most_rows + 1))
    if len(found) > most_rows:
        raise TooManyRowsError(name, most_rows)
    return Spreadsheet(name, {"": found}, separator)


def _cut_lines(name: str, lines: list[str], separator: str, is_strict: bool) -> Iterator[SheetLine]:
    end, number, quotes_pair_up = 0, 0, True
    while end < len(lines):
        start, end, number = end, end + 1, number + 1
        line, middles = lines[start], tuple[float, ...]()
        if not (HOLDS_ANYTHING.search(line) or '"' in line) or names_separator(line):
            continue
        in_markdown = line.lstrip().startswith("|")  # whatever prose stands around the table
        if delimiter := "|" if in_markdown else separator:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                if quotes_pair_up and cells[-1].endswith(("\r", "\n")) and end < len(lines):  # the cell goes on
                    # Strictly, or a quote left open would swallow the rows after it.
                    rest = map(lines.__getitem__, range(start, len(lines)))
                    rows = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
                    cells, end = next(rows), start + rows.line_num
            except csv.Error:
                if is_strict:
                    cause = "a quotation mark is left open, or a cell is far too long"
                    raise FileError(f"{name}, row {number}: {cause}") from None
                quotes_pair_up = False
            cells = cells[in_markdown:]
        else:
            words = list(_WORD.finditer(line.rstrip("\r\n").expandtabs()))
            cells, middles = [word[0] for word in words], tuple((word.start() + word.end()) / 2 for word in words)
        if any(map(str.strip, cells[MOST_COLUMNS:])):
            raise FileError(f"{name}, row {number}: it has more than {MOST_COLUMNS} cells")
        if HOLDS_ANYTHING.search(typed := "".join(lines[start:end]).rstrip("\r\n")):
            yield SheetLine(number, tuple(cells[:MOST_COLUMNS]), typed=typed, middles=middles)


def _separator_by_look(lines: Iterable[str]) -> str:
    """Empty for plain text. A comma comes last, since hands and decimals hold commas too."""
    filled = [re.sub(r'"[^"]*"', "x", line.strip(" ")) for line in lines]
    data = [line for line in filled if any(character.isdigit() for character in line)] or filled
    counts = {
        separator: sum(2 * line.count(separator) >= max(1, line.count(",")) for line in data) for separator in "\t|;"
    }
    likeliest = max(counts, key=counts.__getitem__)
    if 3 * counts[likeliest] > len(data):
        return likeliest
    is_even = len(filled) > 1 and len({line.count(",") for line in filled}) == 1
    if is_even and not re.search(r"\d", filled[0]) and re.search(".,[^ ]", filled[0]):
        return ","  # headings, and as many cells in every row, however many words they hold
    by_commas = sum(
        2 * (line.count(",") + 1) >= len(line.split()) and not re.search(r"[^, ]  +[^, ]", line)
        for line in data
        if "," in line
    )
    return "," if 2 * by_commas > len(data) else ""
