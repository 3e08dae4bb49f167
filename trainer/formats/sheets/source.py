"""A sheet as rows of tidied text, for the readers of charts, ramps and systems, with an account of what they used."""

import datetime
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.base.text import PLAIN_CHARACTERS, lines_of
from trainer.formats.sheets.allowance import check_time
from trainer.formats.sheets.opening import Spreading, spreadsheet_of
from trainer.formats.sheets.spreadsheet import (
    LONGEST_ROW,
    MOST_COLUMNS,
    MOST_ROWS,
    ErrorText,
    FileError,
    SheetLine,
    Spreadsheet,
    Uncalculated,
)
from trainer.formats.sheets.text import cut_text
from trainer.formats.sheets.workbooks.filled import Sheet
from trainer.formats.sheets.workbooks.footprint import cell_name

LONGEST_CELL = 2000
LONGEST_LINE = 200  # characters; anything longer is prose, and no hand, play, count or bet
# In place of a formula's missing result. It passes for a card, a count, a bet, a tag or an index, so a reader takes it
# wherever it would have taken the result, and `Source.use` then refuses the file.
_STAND_IN = "1"
_LONGEST_CAUSE = 600
_PLAIN = PLAIN_CHARACTERS | str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
    | dict.fromkeys("“”„", '"')
    | {"≥": ">=", "≤": "<=", "⩾": ">=", "⩽": "<=", "│": "|", "┃": "|", "║": "|"}
)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[Ee][+-]0?\d")  # a spreadsheet may write 12 as 1.2E+01
_MARKED_PLAY = re.compile(  # in S5' the quotation mark is part of the play
    r"""(\*\*|['"`_]|)([sdp](?:\d ?)?(?:\*|''?|")|[sd]\d\*{2,3})\1""", re.I
)
_TIGHT = re.compile(
    r"^(?![-*•] )(?!.*(?:[,;] |[:=→] | = |  |,\d{3} [a-z]))(?=.*[,;\t])"
)  # nobody types a sentence so tightly
_PROSE = re.compile(r'(?=.*(?:\b[^\W\d]+ ){2}\w+ ?\w|.*\d(?:%| decks?))(?:[^,;|"\t]|, |,(?=\d{3} ))*')
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"])')


@dataclass(frozen=True)
class Row:
    place: str  # such as "row 7"
    cells: tuple[str, ...]
    middles: tuple[float, ...] = ()  # in plain text: where on the line each cell is
    line: str = ""  # as it was typed, unless it comes from a workbook
    uncalculated: Mapping[int, Uncalculated] = field(default_factory=dict, compare=False)  # by column
    is_apart: bool = False  # an empty or a drawn line stands above it

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


@dataclass(frozen=True)
class Question:
    """Something that only the user can say. The window asks it, and the command line refuses the file."""

    text: str  # a whole question, which no other in the file shares
    choices: Mapping[str, str]  # each answer, and its label


@dataclass
class Account:
    """What one reading of a file has used, and what it had to ask the user."""

    answers: Mapping[str, str] = field(default_factory=dict)  # by the text of the question
    asked: dict[str, Question] = field(default_factory=dict)  # answered or not
    used: dict[str, set[int]] = field(default_factory=dict)  # columns, by the place of their row
    remarks: list[tuple[str, str]] = field(default_factory=list)  # passed over, each after the place of its row
    tables: dict[str, str] = field(default_factory=dict)  # for a row of a table set aside, the place of its headings

    @property
    def is_waiting(self) -> bool:
        return not all(map(self.answer, self.asked.values()))

    def answer(self, question: Question) -> str:
        """Empty if there is none yet."""
        given = self.answers.get(question.text, "")
        return given if given in question.choices else ""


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

    def without(self, cells: Container[tuple[str, int]]) -> "Source":
        """With these cells, by the place of their row and their column, left empty."""
        rows = []
        for row in self.rows:
            kept = ["" if (row.place, column) in cells else cell for column, cell in enumerate(row.cells)]
            while kept and not kept[-1]:
                kept.pop()
            rows += [replace(row, cells=tuple(kept))] if kept else []
        return self.only(rows)

    def use(self, row: Row, columns: Iterable[int] | None = None) -> None:
        """Marks these cells as read, or else the whole row."""
        taken = range(MOST_COLUMNS) if columns is None else list(columns)
        self._refuse_uncalculated(row, taken)
        self.account.used.setdefault(row.place, set()).update(taken)

    def pass_over(self, row: Row, remark: str) -> None:
        """Notes a remark that was left out of a cell or line that is otherwise used."""
        self.account.remarks.append((row.place, remark.removeprefix("- ")))

    def ask(self, question: Question, cause: str, row: Row | None = None, column: int | None = None) -> str:
        """The user's answer. Until there is one, the file is refused with `cause`, which says how to mend it."""
        if row:
            self._refuse_uncalculated(row, range(MOST_COLUMNS) if column is None else [column])
        self.account.asked[question.text] = question
        if answer := self.account.answer(question):
            return answer
        raise self.error(cause, row, column)

    def offer(self, question: Question) -> str:
        """The user's answer, or until there is one the first choice. The reader must say what it took."""
        self.account.asked[question.text] = question
        return self.account.answer(question) or next(iter(question.choices))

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
    text = " ".join(cell.translate(_PLAIN).split())
    if marked := _MARKED_PLAY.fullmatch(text):
        return marked[2]
    text = text.strip("_`'\"# ")
    if _SCIENTIFIC.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    # Markdown's stars come in pairs. One at the end is a footnote, which may change the meaning.
    return text.strip("* ") if text.startswith("*") or text.endswith("**") else text


def source_of(name: str, contents: str | dict[str, Sheet], spreading: Spreading) -> Source:
    if isinstance(contents, str):
        if _JSON.match(contents):
            remedy = "save it as a table, in CSV or a spreadsheet"
            raise FileError(f"{name} is JSON, which Countroom does not read: {remedy}")
        contents = contents.translate(_PLAIN).rstrip()
    rows, spreadsheet = [], spreadsheet_of(name, contents, MOST_ROWS, spreading)
    sheets = {"": _around_prose(spreadsheet, contents)} if isinstance(contents, str) else spreadsheet.sheets
    for title, lines in sheets.items():
        if len(sheets) > 1:
            rows.append(Row(f"sheet {title}", (tidy(title),)))  # it may say what the sheet holds
        rows += [_row(name, line, line.number > above.number + 1) for above, line in pairwise([*lines[:1], *lines])]
    return Source(name, tuple(row for row in rows if row.text))


def _around_prose(spreadsheet: Spreadsheet, text: str) -> list[SheetLine]:
    """Titles and sentences, however many there are, have no say in what parts the cells of a table."""
    lines, typed = list(spreadsheet.sheets[""]), list(lines_of(text))
    is_tight = [bool(_TIGHT.search(line)) for line in typed]
    if sum(is_tight) < 2 or any(line.count('"') % 2 for line in typed):
        return lines
    if spreadsheet.separator:
        return [line._replace(cells=(line.typed,)) if _PROSE.fullmatch(line.typed) else line for line in lines]
    bare = "".join(line if is_row else "\n" for line, is_row in zip(typed, is_tight, strict=True))
    tables = cut_text(spreadsheet.name, bare, MOST_ROWS)
    cut = {line.number: line for line in tables.sheets[""] if tables.separator}
    return [cut.get(line.number, line) for line in lines]


def written(value: object) -> str:
    """A cell as a player would have typed it."""
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _row(name: str, line: SheetLine, is_apart: bool) -> Row:
    place = f"{name}, {line.place}"
    for column, cell in enumerate(line.cells):
        if isinstance(cell, ErrorText):
            cause = f"{cell_name((line.number - 1, column))} shows the error {cell[:20]}"
            raise FileError(f"{place}, cell {column + 1}: {cause}, so mend its formula or type a value")
    uncalculated = {column: cell for column, cell in enumerate(line.cells) if isinstance(cell, Uncalculated)}
    cells = [_STAND_IN if isinstance(cell, Uncalculated) else written(cell) for cell in line.cells]
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise FileError(f"{place}: it has more than {MOST_COLUMNS} cells")
    if max(map(len, cells), default=0) > LONGEST_CELL or sum(map(len, cells)) > LONGEST_ROW:
        raise FileError(f"{place}: it has more than {LONGEST_ROW:,} characters, or {LONGEST_CELL:,} in a cell")
    return Row(line.place, tuple(map(tidy, cells)), line.middles, line.typed, uncalculated, is_apart)
