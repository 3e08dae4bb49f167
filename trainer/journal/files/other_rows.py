"""Telling a table's titles, totals and spare rows from its sessions. In doubt, a row is a session."""

import re
from bisect import bisect_right
from contextlib import suppress
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.formats.sheets.spreadsheet import Uncalculated, cell_text
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.cells import is_blank
from trainer.journal.files.dates import is_date
from trainer.journal.files.headings import MONEY, Holds, meanings
from trainer.journal.files.rows import SessionRow

_TOTAL_WORDS = r"(?:sub-? ?|grand )?totals?|sum|summary|average|avg|mean|overall|ytd|summe|gesamt|totale|totaal|somme"
_HAS_TOTAL = re.compile(rf"\b(?:{_TOTAL_WORDS})\b", re.I)
_IS_TOTAL = re.compile(rf"\W*(?:{_TOTAL_WORDS})\W*", re.I)
_TRANSFER = re.compile(r"bankroll|balance|deposit|withdraw", re.I)
_FIGURES = (*MONEY, Holds.HOURS, Holds.MINUTES, Holds.START, Holds.END)
_ROUNDED_HOURS = 0.0499  # how far a rounded total may be off


class SessionsAbove:
    """The sessions read so far, with running sums, so that a row of totals need not go through them all."""

    def __init__(self) -> None:
        self.entries: list[JournalEntry] = []
        self.casinos: set[str] = set()
        self._hours, self._won = [0.0], Fraction(0)  # the hours before each session, and after the last
        self._starts: dict[Fraction, list[int]] = {}  # the sessions' places, by what had been won before them

    def add(self, entry: JournalEntry) -> None:
        self._starts.setdefault(self._won, []).append(len(self.entries))
        self.entries.append(entry)
        self.casinos.add(entry.casino)
        self._hours.append(self._hours[-1] + float(entry.hours))
        self._won += entry.result

    def end_in_sums(self, hours: Fraction | None, result: Fraction | None) -> bool:
        """Whether these are the sums of the last few sessions, or of the only one."""
        starts = range(len(self.entries)) if result is None else self._starts.get(self._won - result, [])
        if hours is None:
            fitting = [] if result is None else starts[:1]
        else:
            before = self._hours[-1] - float(hours)
            first = bisect_right(starts, before - _ROUNDED_HOURS, key=self._hours.__getitem__)
            fitting = [start for start in starts[first : first + 1] if self._hours[start] < before + _ROUNDED_HOURS]
        return any(start == 0 or start < len(self.entries) - 1 for start in fitting)


def is_session(row: SessionRow, above: SessionsAbove) -> bool:
    texts = [cell_text(cell) for cell in row.line.cells if not is_blank(cell)]
    date, casino, game, notes = (
        cell_text(row.cell(holds)) for holds in (Holds.DATE, Holds.CASINO, Holds.GAME, Holds.NOTES)
    )
    figures = [text for holds in _FIGURES if re.search("[1-9]", text := cell_text(row.cell(holds)))]
    if is_date(row.cell(Holds.DATE)):
        if any(map(_IS_TOTAL.fullmatch, (casino, game))) and _adds_up(row, above):
            return False
        if not figures and _TRANSFER.search(casino + game):
            return False
        return bool(casino or game) or not all(is_blank(row.cell(holds)) for holds in _FIGURES)
    if any(_IS_TOTAL.fullmatch(text) or (text != notes and _HAS_TOTAL.search(text)) for text in texts):
        return False
    if isinstance(row.cell(Holds.DATE), Uncalculated):
        return True
    if not figures:  # a title, a remark, or a row of formulas that waits to be filled in
        return bool(casino and re.search(r"\d[-/.]\d", date))
    names_a_casino = casino and casino in above.casinos
    if len(texts) == 2 and not names_a_casino and not re.search(r"\d", texts[0]):  # such as "Bankroll, $12,000"
        return False
    return texts != [date] and (bool(casino or game) or not _adds_up(row, above))


def heads_a_summary(row: SessionRow) -> bool:
    """Such as Casino, Hours and Result, above sums that have no dates."""
    return len(meanings(row.line.cells)) >= 2 and not re.search(r"\d", row.line.text)


def _adds_up(row: SessionRow, above: SessionsAbove) -> bool:
    with suppress(InputError):
        return above.end_in_sums(row.hours(), row.result())
    return False
