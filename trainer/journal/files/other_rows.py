"""Telling a table's titles, totals and spare rows from its entries. In doubt, a row is an entry."""

import re
from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.formats.sheets.spreadsheet import Uncalculated, cell_text
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.cells import is_blank
from trainer.journal.files.dates import is_date
from trainer.journal.files.headings import meanings, said_by
from trainer.journal.files.roles import COSTS, DURATIONS, MOVES, PLAY, Role
from trainer.journal.files.rows import LogRow

_FIGURES = (*PLAY, *COSTS, *MOVES, *DURATIONS, Role.START, Role.END)
_ROUNDED_HOURS = 0.0499  # how far a rounded total may be off


class SessionsAbove:
    """The sessions read so far, with running sums, so that a row of totals need not go through them all."""

    def __init__(self) -> None:
        self.entries: list[JournalEntry] = []
        self.casinos: defaultdict[str, list[Fraction]] = defaultdict(lambda: [Fraction(0), Fraction(0)])  # hours, won
        self._hours, self.won = [0.0], Fraction(0)  # the hours before each session, and after the last
        self._starts: dict[Fraction, list[int]] = {}  # the sessions' places, by what had been won before them

    def add(self, entry: JournalEntry) -> None:
        self._starts.setdefault(self.won, []).append(len(self.entries))
        self.entries.append(entry)
        hours, won = self.casinos[entry.casino]
        self.casinos[entry.casino] = [hours + entry.hours, won + entry.result]
        self._hours.append(self._hours[-1] + float(entry.hours))
        self.won += entry.result

    @property
    def hours(self) -> float:
        return self._hours[-1] - _ROUNDED_HOURS

    def end_in_sums(self, hours: Fraction | None, result: Fraction | None) -> bool:
        """Whether these are the sums of the last few sessions, or of the only one."""
        starts = range(len(self.entries)) if result is None else self._starts.get(self.won - result, [])
        if hours is None:
            fitting = [] if result is None else starts[:1]
        else:
            before = self._hours[-1] - float(hours)
            first = bisect_right(starts, before - _ROUNDED_HOURS, key=self._hours.__getitem__)
            fitting = [start for start in starts[first : first + 1] if self._hours[start] < before + _ROUNDED_HOURS]
        return any(start == 0 or start < len(self.entries) - 1 for start in fitting)


def is_entry(row: LogRow, above: SessionsAbove) -> bool:
    texts = [cell_text(cell) for cell in row.line.cells if not is_blank(cell)]
    date, casino, game, notes = (
        cell_text(row.cell(role)) for role in (row.columns.dating, Role.CASINO, Role.GAME, Role.NOTES)
    )
    if is_date(row.cell(row.columns.dating)):
        if any(said_by(name) == (frozenset(["total"]), True) for name in (casino, game)) and _adds_up(row, above):
            return False
        return bool(casino or game) or not all(is_blank(row.cell(role)) for role in _FIGURES)
    if any("total" in kinds and (is_whole or text != notes) for text in texts for kinds, is_whole in [said_by(text)]):
        return False
    if isinstance(row.cell(row.columns.dating), Uncalculated):
        return True
    if not any(re.search("[1-9]", cell_text(row.cell(role))) for role in _FIGURES):
        return bool(casino and re.search(r"\d[-/.]\d", date))  # or else a title, or formulas that wait for a session
    names_a_casino = casino and casino in above.casinos
    if len(texts) == 2 and not names_a_casino and not re.search(r"\d", texts[0]):  # such as "Bankroll, $12,000"
        return False
    return texts != [date] and (bool(casino or game) or not _adds_up(row, above))


def may_be_a_sum(row: LogRow, above: SessionsAbove) -> bool:
    """For a row with no date, which is otherwise another session of the day above it."""
    hours, result, casino = row.hours, row.result, row.words(Role.CASINO)
    is_long = (hours or 0) > 24
    if casino and casino in above.casinos:
        return above.casinos[casino] == [hours or 0, result] or is_long
    if not (count := len(above.entries)):
        return False
    last = above.entries[-1]
    if not casino and last.casino and (hours, result) == (last.hours, last.result):
        return True  # the total of a day with one session
    if count == 1:
        return False
    if is_long or above.end_in_sums(hours if casino else None, result):
        return True
    if not casino and hours and float(hours) >= above.hours:
        return True
    is_mean = result is not None and abs(result - above.won / count) < 1
    return is_mean and abs(float(hours or 0) - above.hours / count) < 0.1


def heads_a_summary(row: LogRow) -> bool:
    """Such as Casino, Hours and Result, above sums that have no dates."""
    return not re.search(r"\d", row.line.text) and len(meanings(row.line.cells)) >= 2


def _adds_up(row: LogRow, above: SessionsAbove) -> bool:
    with suppress(InputError):
        return above.end_in_sums(row.hours, row.result)
    return False
