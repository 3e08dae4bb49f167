"""A file or pasted text as rows of cells, whatever its separator."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.formats.sheets.account import Account, Question
from trainer.formats.sheets.allowance import check_time

LARGEST = 5 * 2**20  # bytes of a file, and characters in its cells
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, LONGEST_ROW = 5000, 200, 2000, 20_000
LONGEST_LINE = 200  # characters; anything longer is prose, and no hand, play, count or bet
# In place of a formula's missing result. It passes for a card, a count, a bet, a tag or an index, so a reader takes it
# wherever it would have taken the result, and `Source.use` then refuses the file.
_STAND_IN = "1"
_LONGEST_CAUSE = 600
_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | dict.fromkeys("“”„", '"')
    | {"≥": ">=", "≤": "<=", "⩾": ">=", "⩽": "<=", "’": "'", "＋": "+", "│": "|", "┃": "|", "║": "|"}
)
# Words that belong together in plain text, where only spaces part the cells.
_WORD = re.compile(
    r"(?:\d ?[x×] ?(?=[$€£]?\d))?"
    r"(?:(?:[<>]=?|[$€£]|red|black) ?|(?:sit|wong|no) )?\S+"
    r"(?: (?:[$€£]|or \w+|and \w+|to \S+|units?|red|black)(?!\S))?",
    re.I,
)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[Ee][+-]0?\d")  # a spreadsheet may write 12 as 1.2E+01
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"])')
_RULE = re.compile(r"[ \t|+=:,;_\u2500-\u257f-]*")  # an empty line, or one that is only drawn


class FileError(InputError):
    pass


class TooManyRowsError(FileError):
    def __init__(self, name: str, most: int) -> None:
        super().__init__(f"{name} has more than {most:,} rows")


@dataclass(frozen=True)
class Uncalculated:
    """A workbook's formula that was saved without its result."""

    cell: str  # such as C7

    def __str__(self) -> str:
        return "(a formula with no saved result)"

    @property
    def cause(self) -> str:
        remedy = "so recalculate the file in a spreadsheet and save it, or type a value"
        return f"cell {self.cell} holds a formula saved without its result, {remedy}"


@dataclass(frozen=True)
class Row:
    place: str  # such as "row 7"
    cells: tuple[str, ...]
    middles: tuple[float, ...] = ()  # in plain text: where on the line each cell is
    line: str = ""  # as it was typed, unless it comes from a workbook
    uncalculated: Mapping[int, Uncalculated] = field(default_factory=dict, compare=False)  # by column

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Doubt(NamedTuple):
    question: Question
    cause: str
    row: Row | None = None
    column: int | None = None


@dataclass(frozen=True)
class Source:
    """A reader marks what it takes with `use`, and `unused.py` names the rest. What is in doubt, it `ask`s."""

    name: str
    rows: tuple[Row, ...]  # none of them empty
    account: Account = field(default_factory=Account, compare=False)

    @property
    def title(self) -> str:
        return Path(self.name).stem or self.name

    def afresh(self, answers: Mapping[str, str] | None = None) -> "Source":
        """The same rows for another reading, with nothing used yet."""
        return replace(self, account=Account(dict(answers or {})))

    def only(self, rows: Iterable[Row]) -> "Source":
        """Some of the rows, within the same reading."""
        return replace(self, rows=tuple(rows))

    def use(self, row: Row, columns: Iterable[int] | None = None) -> None:
        """Marks these cells as read, or else the whole row."""
        taken = range(MOST_COLUMNS) if columns is None else list(columns)
        self._refuse_uncalculated(row, taken)
        self.account.used.setdefault(row.place, set()).update(taken)

    def pass_over(self, row: Row, remark: str) -> None:
        """Notes a remark that was left out of a cell or line that is otherwise used."""
        self.account.remarks.append((row.place, remark))

    def ask(self, question: Question, cause: str, row: Row | None = None, column: int | None = None) -> str:
        """The user's answer. Until there is one, the file is refused with `cause`, which says how to mend it."""
        if row:
            self._refuse_uncalculated(row, range(MOST_COLUMNS) if column is None else [column])
        self.account.asked[question.text] = question
        if answer := self.account.answer(question):
            return answer
        raise self.error(cause, row, column)

    def ask_all(self, doubts: list[Doubt]) -> list[str]:
        """So that the window can show the questions together."""
        for doubt in doubts:
            if doubt.row:
                self._refuse_uncalculated(doubt.row, [doubt.column or 0])
        self.account.asked |= {doubt.question.text: doubt.question for doubt in doubts}
        return [self.ask(*doubt) for doubt in doubts]

    def error(self, cause: str, row: Row | None = None, column: int | None = None) -> FileError:
        """A formula without a result is the cause if it stands in that place, and may be if it stands elsewhere."""
        if len(cause) > _LONGEST_CAUSE:  # it quotes a long cell
            cause = f"{cause[: _LONGEST_CAUSE // 3]}…{cause[-_LONGEST_CAUSE // 3 :]}"
        suspects = (each for each in (*([row] if row else []), *self.rows) if each.uncalculated)
        if suspect := next(suspects, None):
            at = next((each for each in suspect.uncalculated if each == column), min(suspect.uncalculated))
            if suspect is row and column in (None, at):
                cause, column = suspect.uncalculated[at].cause, at
            else:
                cause += f". In {suspect.place}, {suspect.uncalculated[at].cause}"
        where = [self.name, *([row.place] if row else []), *([f"cell {column + 1}"] if column is not None else [])]
        return FileError(f"{', '.join(where)}: {cause}")

    @contextmanager
    def at(self, row: Row, column: int | None = None) -> Iterator[None]:
        """Names the place in whatever goes wrong."""
        check_time()
        try:
            yield
        except FileError:
            raise
        except InputError as error:
            raise self.error(str(error), row, column) from None

    def _refuse_uncalculated(self, row: Row, columns: Sequence[int]) -> None:
        for column, formula in row.uncalculated.items():
            if column in columns:
                raise self.error(formula.cause, row, column)


def tidy(cell: str) -> str:
    text = " ".join(cell.translate(_PLAIN).split()).strip("_`'\"# ")
    if _SCIENTIFIC.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    # Markdown's stars come in pairs. One at the end is a footnote, which may change the meaning.
    return text.strip("* ") if text.startswith("*") or text.endswith("**") else text


def make_row(name: str, place: str, written: Sequence[str | Uncalculated], middles: tuple[float, ...] = ()) -> Row:
    uncalculated = {column: cell for column, cell in enumerate(written) if isinstance(cell, Uncalculated)}
    cells = [cell if isinstance(cell, str) else _STAND_IN for cell in written]
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise FileError(f"{name}, {place}: it has more than {MOST_COLUMNS} cells")
    if max(map(len, cells), default=0) > LONGEST_CELL or sum(map(len, cells)) > LONGEST_ROW:
        raise FileError(f"{name}, {place}: it has more than {LONGEST_ROW:,} characters, or {LONGEST_CELL:,} in a cell")
    return Row(place, tuple(map(tidy, cells)), middles, uncalculated=uncalculated)


def from_text(text: str, name: str = "the clipboard") -> Source:
    if len(text) > LARGEST:
        raise FileError(f"{name} is larger than {LARGEST // 2**20} MB")
    if _JSON.match(text):
        raise FileError(f"{name} is JSON, which Countroom does not read: save it as a table, in CSV or a spreadsheet")
    lines = re.split(r"\r\n|\r|\n", text.translate(_PLAIN).rstrip())
    if len(lines) > 10 * MOST_ROWS or sum(bool(line.strip(" \t,;")) for line in lines) > MOST_ROWS:
        raise TooManyRowsError(name, MOST_ROWS)
    if max(map(len, lines)) > LONGEST_ROW:
        raise FileError(f"{name} has a line of more than {LONGEST_ROW:,} characters")
    separator = _separator(lines)
    rows = []
    for number, line in enumerate(lines, 1):
        if line.lower().lstrip('"').startswith("sep=") or _RULE.fullmatch(line):
            continue
        in_markdown = line.lstrip().startswith("|")  # whatever prose stands around the table
        if separator or in_markdown:
            cells = next(csv.reader([line], delimiter="|" if in_markdown else separator, skipinitialspace=True))
            rows.append(make_row(name, f"row {number}", cells[1:] if in_markdown else cells))
        else:
            words = list(_WORD.finditer(line.expandtabs()))
            middles = tuple((word.start() + word.end()) / 2 for word in words)
            rows.append(make_row(name, f"row {number}", [word[0] for word in words], middles))
        rows[-1] = replace(rows[-1], line=line)
    return Source(name, tuple(row for row in rows if row.text))


def _separator(lines: list[str]) -> str:
    """Empty for plain text. A comma comes last, since hands and decimals hold commas too."""
    filled = [re.sub(r'"[^"]*"', "x", line.strip(" ")) for line in lines if line.strip()]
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
