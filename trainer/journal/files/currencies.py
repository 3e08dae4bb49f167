"""Which currency each amount of a log is in, and what that is worth in the journal's money."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from trainer.base.money import currencies_for, currency_of
from trainer.base.words import listed
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import LabelledNumber, SheetLine, cell_text
from trainer.journal.files.cells import is_blank, is_figure
from trainer.journal.files.choices import DoubtError
from trainer.journal.files.columns import JournalColumns, cell_at
from trainer.journal.files.headings import words_of
from trainer.journal.files.roles import COSTS, MOVES, PLAY, Role

DOLLAR = "USD"
_LIKELIEST = (DOLLAR, "JPY", "SEK", "INR")  # of those that share a sign
_COUNTED = (*PLAY, *COSTS, *MOVES)
_named = lru_cache(maxsize=2**14)(currency_of)


class Currencies:
    """A log in one currency is taken to be in the journal's own money, unless that currency has a rate."""

    def __init__(self, tables: Sequence[JournalColumns], rates: Mapping[str, Fraction]) -> None:
        self._rates = rates
        marks: Counter[str] = Counter()
        for table in tables:
            places = table.places(*_COUNTED)
            for line in in_time(table.lines):
                if is_blank(table.cell(line, Role.RATE)):
                    marks.update({_mark(table, line, place) for place in places if _has_amount(cell_at(line, place))})
        unmarked, self._marks = marks.pop("", 0), marks
        self.codes = sorted({self._code(mark) for mark in marks})
        # A typist may leave out a sign now and then, but a column or a format that is left out means other money.
        cells = (cell for table in tables for place in table.places(*PLAY) for cell in table.filled[place])
        is_strict = any(Role.CURRENCY in table for table in tables) or LabelledNumber in map(type, cells)
        self._has_bare_rows = unmarked >= (1 if is_strict else max(marks.total(), 1))

    def require_rates(self, where: str, is_foreign: Callable[[str], bool]) -> None:
        is_mixed = self._has_bare_rows and any(code != DOLLAR for code in self.codes)
        wanted = self.codes if self.codes[1:] or is_mixed else [code for code in self.codes if is_foreign(code)]
        if missing := [code for code in wanted if code not in self._rates]:
            some = "Some" if is_mixed and not self.codes[1:] else "The"
            question = f"{some} amounts are in {listed(self.codes)}. What is one of each worth in your journal's money?"
            flags = " ".join(f"--rate {code}=X" for code in missing)
            advice = f"Give a rate for each currency with {flags}, where X is 1 for your own"
            raise DoubtError(where, question if self.codes[1:] else question.replace(" of each", ""), {}, advice)

    @property
    def own(self) -> str:
        """The one that is taken as it stands, if the log names it."""
        unconverted = [code for code in self.codes if self._rates.get(code, 1) == 1]
        return DOLLAR if DOLLAR in unconverted else min(unconverted, default="")

    @property
    def remarks(self) -> list[str]:
        unconverted = [code for code in self.codes if code != DOLLAR and code not in self._rates]
        return [f"The amounts are in {code}, which was taken for your journal's own money." for code in unconverted]

    def of(self, table: JournalColumns, line: SheetLine, place: int) -> tuple[str, Fraction]:
        """The currency of a cell, and its rate."""
        if not (self._rates or Role.RATE in table):
            return "", Fraction(1)
        mark = _mark(table, line, place)
        is_one = len(self.codes) == 1 and not self._has_bare_rows
        code = self._code(mark) if mark else self.codes[0] if is_one else ""
        if not (self.codes or code) and len(self._rates) == 1 and Role.CURRENCY not in table:
            code = next(iter(self._rates))  # only the user knows what a log of bare figures is in
        return code, self._rates.get(code, Fraction(1))

    def _code(self, mark: str) -> str:
        """A shared sign is the currency that the user gave a rate for, if the log names it in no other way."""
        meant = currencies_for(mark)
        if len(meant) < 2:
            return min(meant, default=mark)
        rated = [code for code in self._rates if code in meant and code not in self._marks]
        return next(code for code in (*rated[: len(rated) == 1], *_LIKELIEST, min(meant)) if code in meant)


def _has_amount(cell: object) -> bool:
    return is_figure(cell) and any(digit in cell_text(cell) for digit in "123456789")


def _in_cell(cell: object) -> str:
    text = cell.label if isinstance(cell, LabelledNumber) else cell
    return _named(text) if isinstance(text, str) else ""


def _mark(table: JournalColumns, line: SheetLine, place: int) -> str:
    """The cell's own, unless its heading or its row says the same more exactly. A bare figure goes by its row."""
    stated = "" if is_blank(named := table.cell(line, Role.CURRENCY)) else cell_text(named)[:20]
    cell = cell_at(line, place)
    marks = [
        _in_cell(cell),
        _named(table.names[place]),
        stated and (_named(stated) or "".join(words_of(stated)).upper()[:3]),
    ]
    if marks[0] == "$" and marks[2] and table.role(place) in PLAY:  # apps and formats put it on every amount
        marks[0] = ""
    if not any(marks):
        marks = [_in_cell(cell_at(line, other)) for other in table.places(*PLAY)]
    first, *others = [mark for mark in marks if mark] or [""]
    return next((other for other in others if other in currencies_for(first)), first)
