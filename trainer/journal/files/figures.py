"""A table's columns as series of numbers, so that they can be held against each other."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from trainer.base.errors import InputError
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import SheetLine, cell_text
from trainer.journal.files.cells import is_blank, is_figure, read_amount
from trainer.journal.files.columns import JournalColumns, cell_at
from trainer.journal.files.dates import DateOrder, read_moment
from trainer.journal.files.headings import said_by
from trainer.journal.files.hours import hours_between, read_hours
from trainer.journal.files.roles import IN_AN_HOUR, Role
from trainer.journal.files.written_date import LEAP_YEAR

Series = list[float | None]  # one for each row; None where the cell is blank or does not read
CENT, MINUTES_OFF, ROUNDED_MONEY = 0.011, 0.11, 1.01  # how far two figures may differ and still agree


class LogFigures:
    def __init__(self, table: JournalColumns, order: DateOrder | None, mark: str) -> None:
        self.table, self._order, self._mark = table, order, mark
        self._amounts: dict[int, Series] = {}
        self._hours: dict[tuple[int, Role], Series] = {}

    @cached_property
    def lines(self) -> list[SheetLine]:
        """Without those that may be totals."""
        table = self.table
        named = [
            [cell for role in (table.dating, Role.CASINO) if not is_blank(cell := table.cell(line, role))]
            for line in in_time(table.lines)
        ]
        last = max((number for number, cells in enumerate(named) if cells), default=0)
        return [
            line
            for line, cells in zip(table.lines[: last + 1], named, strict=False)
            if not any("total" in said_by(cell)[0] for cell in cells if isinstance(cell, str) and not is_figure(cell))
        ]

    def amounts(self, place: int) -> Series:
        if place not in self._amounts:
            self._amounts[place] = self._read(place, lambda cell: read_amount(cell, self._mark))
        return self._amounts[place]

    def of(self, role: Role) -> Series:
        """Its columns added up, without their signs."""
        columns = [self.amounts(place) for place in self.table.places(role)]
        return [sum(abs(column[row] or 0) for column in columns) for row in range(len(self.lines))]

    def hours(self, place: int, unit: Role | None = None) -> Series:
        unit = unit or self.table.role(place)
        if (place, unit) not in self._hours:
            self._hours[place, unit] = self._read(place, lambda cell: duration(cell, unit))
        return self._hours[place, unit]

    @cached_property
    def span(self) -> Series:
        """From the start to the end."""
        table = self.table

        def between(line: SheetLine) -> Fraction | None:
            start, end = table.cell(line, table.starting), table.cell(line, Role.END)
            return None if is_blank(start) or is_blank(end) else hours_between(start, end, self._order)

        return _tried(between, self.lines)

    def _read(self, place: int, read: Callable[[object], Fraction]) -> Series:
        return _tried(lambda line: None if is_blank(cell := cell_at(line, place)) else read(cell), self.lines)


def worked_out(table: JournalColumns, order: DateOrder | None, mark: str) -> LogFigures:
    """Where the user says so, a running total becomes its steps, from the earliest row on, and 2.30 becomes 2.5."""
    figures = LogFigures(table, order, mark)
    if not table.to_work_out:
        return figures
    days = known(
        _tried(
            lambda line: Fraction(read_moment(table.cell(line, table.dating), order, LEAP_YEAR).toordinal()),
            figures.lines,
        )
    )
    way = -1 if days and days[0] > days[-1] else 1
    cells = {line.number: list(line.cells) for line in table.lines}
    for place, role in table.to_work_out.items():
        if role is Role.HOURS_DOT_MINUTES:
            for line, hours in zip(figures.lines, figures.hours(place), strict=True):
                if hours is not None and is_plain_number(cell_at(line, place)) and after_the_dot(hours) < 60:
                    cells[line.number][place] = f"{int(hours)}:{after_the_dot(hours):02}"
            continue
        totals = figures.hours(place) if table.role(place) is Role.HOURS else figures.amounts(place)
        before = 0.0
        for line, total in zip(figures.lines[::way], totals[::way], strict=True):
            if total is not None:
                cells[line.number][place], before = round(total - before, 8), total
    table.lines = [line._replace(cells=tuple(cells[line.number])) for line in table.lines]
    return LogFigures(table, order, mark)


def duration(cell: object, unit: Role) -> Fraction:
    """In hours. The column's unit holds only for a cell that has none of its own."""
    return read_hours(cell) / (IN_AN_HOUR.get(unit, 1) if is_plain_number(cell) else 1)


def after_the_dot(hours: float) -> int:
    return round(hours % 1 * 100)


def is_plain_number(cell: object) -> bool:
    return bool(re.fullmatch(r"'?-?[\d.,]+(?:[eE][-+]?\d+)?", cell_text(cell)))


def combined(first: Series, second: Series, sign: int = 1) -> Series:
    """A blank in the second counts as nothing."""
    return [None if one is None else one + sign * (other or 0) for one, other in zip(first, second, strict=True)]


def pairs(first: Series, second: Series) -> list[tuple[float, float]]:
    return [(one, other) for one, other in zip(first, second, strict=True) if one is not None and other is not None]


def agree(first: Series, second: Series, within: float = CENT) -> bool:
    """In every row that has both, of which there is at least one."""
    both = pairs(first, second)
    return bool(both) and all(abs(one - other) <= within for one, other in both)


def known(series: Series) -> list[float]:
    return [each for each in series if each is not None]


def steps_of_running_sum(total: Series, parts: Series, within: float) -> int:
    """In how many rows `total` shows itself to be the running sum of `parts`, or 0 if it is not.

    It may run from the bottom up, start from a balance, start again with each trip, and hold a few slips.
    """
    return max(_steps(total, parts, within), _steps(total[::-1], parts[::-1], within))


def _steps(total: Series, parts: Series, within: float) -> int:
    adds = restarts = slips = 0
    before, since, starts_alike = None, 0.0, False
    for now, part in zip(total, parts, strict=True):
        since += part or 0
        if now is None:
            continue
        if before is None:
            starts_alike = abs(now - since) <= within
        elif part is not None and abs(now - part) <= within:
            restarts += 1
        elif part is not None:
            fits = abs(now - before - since) <= within
            adds, slips = adds + fits, slips + (not fits)
        before, since = now, 0.0
    return adds if adds >= max(4 * slips, restarts / 3, 1 if starts_alike else 2) else 0


def _tried(read: Callable[[SheetLine], Fraction | None], lines: Iterable[SheetLine]) -> Series:
    series: Series = []
    for line in in_time(lines):
        try:
            value = read(line)
            series.append(None if value is None else float(value))
        except (InputError, OverflowError):
            series.append(None)
    return series


def spread(values: Sequence[float]) -> float:
    return max(values) - min(values)
