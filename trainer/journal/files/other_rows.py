"""Telling a table's titles, totals and spare rows from its sessions. In doubt, a row is a session."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.history.journal_entry import JournalEntry
from trainer.journal.files.amounts import is_blank
from trainer.journal.files.dates import is_date
from trainer.journal.files.headings import MONEY, Holds, meanings
from trainer.journal.files.lines import cell_text
from trainer.journal.files.rows import SessionRow

_TOTAL_WORDS = r"(?:sub-? ?|grand )?totals?|sum|summary|average|avg|mean|overall|ytd|summe|gesamt|totale|totaal|somme"
_HAS_TOTAL = re.compile(rf"\b(?:{_TOTAL_WORDS})\b", re.I)
_IS_TOTAL = re.compile(rf"\W*(?:{_TOTAL_WORDS})\W*", re.I)
_TRANSFER = re.compile(r"bankroll|balance|deposit|withdraw", re.I)
_FIGURES = (*MONEY, Holds.HOURS, Holds.MINUTES, Holds.START, Holds.END)


def is_session(row: SessionRow, above: Sequence[JournalEntry]) -> bool:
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
    if not figures:  # a title, a remark, or a row of formulas that waits to be filled in
        return bool(casino and re.search(r"\d[-/.]\d", date))
    names_a_casino = casino and any(entry.casino == casino for entry in above)
    if len(texts) == 2 and not names_a_casino and not re.search(r"\d", texts[0]):  # such as "Bankroll, $12,000"
        return False
    return texts != [date] and (bool(casino or game) or not _adds_up(row, above))


def heads_a_summary(row: SessionRow) -> bool:
    """Such as Casino, Hours and Result, above sums that have no dates."""
    return len(meanings(row.line.cells)) >= 2 and not re.search(r"\d", row.line.text)


def _adds_up(row: SessionRow, above: Sequence[JournalEntry]) -> bool:
    """Whether its figures are the sums of the last few sessions."""
    with suppress(InputError):
        hours, result = row.hours(), row.result()
        hours_above = won_above = Fraction(0)
        for count, entry in enumerate(reversed(above), 1):
            hours_above, won_above = hours_above + entry.hours, won_above + entry.result
            hours_agree = hours is None or abs(hours - hours_above) < Fraction(1, 20)
            if hours_agree and result in (None, won_above) and (count > 1 or len(above) == 1):
                return hours is not None or result is not None
    return False
