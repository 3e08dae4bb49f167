"""The year of a date that has none, from wherever else the log gives it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import pairwise

from trainer.base.errors import InputError
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.dates import DateOrder, NoYearError, is_whole_date, read_moment
from trainer.journal.files.roles import Role
from trainer.journal.files.written_date import LEAP_YEAR

_YEARS = re.compile(r"(?<![\d$€£,])((?:19[5-9]|20[0-9])\d)(?: ?[-/] ?(?:20)?(\d\d))?(?!\d|[.,]\d)")
# Such as the day of an export, which says nothing of its rows.
_WHOLE_DATE = re.compile(r"\d{4}[-/._]\d\d?[-/._]\d\d?|\d\d?[-/._]\d\d?[-/._]\d{4}")
_TURN = 9  # months. A longer step against the order of the rows is the turn of a year


class Years:
    """Follows a table from its top. Dates run on into the next year only where the log or the user allows it."""

    def __init__(
        self, table: JournalColumns, order: DateOrder | None, first_year: int | None, titles: Sequence[str]
    ) -> None:
        self._table, self._order, self._is_chosen = table, order, first_year is not None
        self._year, self._month = first_year, 0
        self._may_run_on = self._is_chosen
        self._is_season = False  # under a title such as 2025/26, until the year has turned
        for title in (*titles, table.heading(Role.DATE)):  # the nearest to the dates comes last
            self.note_title(title)

    def note_title(self, text: str) -> None:
        if self._is_chosen or not (found := _years_in(text)):
            return
        if len(found) > 1:
            self._year = None
            return
        first, last = found.pop()
        self._is_season = bool(last) and int(last) == (int(first) + 1) % 100
        self._year, self._month, self._may_run_on = int(first), 0, False

    def day(self, cell: object, year_cell: object) -> date:
        try:
            day = read_moment(cell, self._order).date()
        except NoYearError:
            if not re.fullmatch(r"\d{4}", own := cell_text(year_cell)):
                return self._in_its_year(cell)
            day = read_moment(cell, self._order, int(own)).date()
        self._year, self._month, self._may_run_on, self._is_season = day.year, day.month, True, False
        return day

    def _in_its_year(self, cell: object) -> date:
        if (year := self._year or self._year_below()) is None:
            this = date.today().year
            raise self._doubt(
                f"The date {cell_text(cell)} has no year, and the file does not settle it.", this - 2, this
            )
        month, direction = read_moment(cell, self._order, LEAP_YEAR).month, self._direction
        if self._is_season and not self._month and direction < 0:
            year += 1
        if self._month and (self._month - month) * direction >= (1 if self._is_season else _TURN):
            if self._may_run_on or self._is_season:
                year, self._is_season = year + direction, False
            elif not self._is_sorted:
                raise self._doubt("The dates have no year, and seem to run from one into another.", year - 1, year + 1)
        self._year, self._month = year, month
        return read_moment(cell, self._order, year).date()

    def _year_below(self) -> int | None:
        """That of the first whole date, unless the year may turn on the way to it."""
        whole = next(filter(is_whole_date, self._cells), None)
        return read_moment(whole, self._order).year if whole and self._is_sorted else None

    @property
    def _cells(self) -> list[object]:
        return [self._table.cell(line, self._table.dating) for line in self._table.lines]

    @cached_property
    def _steps(self) -> list[int]:
        """In days, from each date to the next, as if all were in one year."""
        days = []
        for cell in self._cells:
            with suppress(InputError):
                days.append(read_moment(cell, self._order, LEAP_YEAR).replace(year=LEAP_YEAR).toordinal())
        return [after - before for before, after in pairwise(days) if after != before]

    @cached_property
    def _direction(self) -> int:
        """-1 if the latest row comes first."""
        return -1 if sum(1 if step > 0 else -1 for step in self._steps if abs(step) < 120) < 0 else 1

    @cached_property
    def _is_sorted(self) -> bool:
        return len({step > 0 for step in self._steps}) < 2

    def _doubt(self, cause: str, first: int, last: int) -> DoubtError:
        answers = {str(year): LogChoices(first_year=year) for year in range(first, last + 1)}
        question, advice = f"{cause} In which year is the first row?", "Say so with --first-year YEAR"
        return DoubtError(self._table.where, question, answers, advice)


def _years_in(title: str) -> set[tuple[str, str]]:
    """A round number such as 2000 is far likelier to be money."""
    found = _YEARS.findall(_WHOLE_DATE.sub(" ", title[:1000]))
    return {(first, last) for first, last in found if int(first) % 50 and int(first) <= date.today().year + 1}
