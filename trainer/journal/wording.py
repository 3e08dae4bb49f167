"""Entries and totals in words."""

import re
from fractions import Fraction

from trainer.base.money import editable_text, money_text
from trainer.base.words import capitalised, counted, listed, sentences, short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.luck import hours_played
from trainer.journal.movements import Movement
from trainer.journal.summary import Total


def entry_in_brief(entry: JournalEntry) -> str:
    """Such as `+$640 in 2.5 hours on 6 Mar 2026` or `a deposit of $500 on 6 Mar 2026`."""
    if entry.is_session:
        typed = f" ({typed_result(entry)})" if entry.currency else ""
        hours = f" in {hours_played(float(entry.hours))}" if entry.hours else ""
        what = f"{money_text(entry.result, signed=True)}{typed}{hours}"
    else:
        movement = Movement.of(entry)
        article = "an" if movement is Movement.EXPENSE else "a"
        amount = entry.moved if movement is Movement.OPENING else abs(entry.moved + entry.net)
        what = f"{article} {movement.value.lower()} of {money_text(amount)}"
    return f"{what} on {short_date(entry.date)}"


def typed_result(entry: JournalEntry) -> str:
    """Such as `+500 EUR`, and nothing for a session in the journal's money."""
    if not entry.currency:
        return ""
    return f"{money_text(entry.result / entry.rate, signed=True).replace('$', '')} {entry.currency}"


def amount_text(amount: Fraction | None, currency: str) -> str:
    """For a field. Only the journal's own money has its sign."""
    if amount is None:
        return ""
    return editable_text(amount).replace("$", "") if currency else editable_text(amount)


def dates_of(total: Total) -> str:
    """Such as `3–9 Mar 2026`."""
    first, last = total.first, total.last
    if first == last:
        return short_date(last)
    if first.year != last.year:
        return f"{short_date(first)} – {short_date(last)}"
    return f"{first.day}{'–' if first.month == last.month else f' {first:%b} – '}{short_date(last)}"


def expected_of(total: Total) -> str:
    if total.expected is None:
        return ""
    part = f" in {total.with_expected:,} of them" if total.with_expected < total.sessions else ""
    return money_text(round(total.expected), signed=True) + part


def played(total: Total) -> str:
    """The hours are left out if they cover only some of the sessions."""
    is_timed = total.sessions and all(entry.hours for entry in total.entries if entry.is_session)
    return counted(total.sessions, "session") + (f" and {hours_played(total.hours)}" if is_timed else "")


def total_in_words(total: Total) -> str:
    """All that a narrow list may have no columns for."""
    result = money_text(total.result, signed=True)
    if total.hourly is not None:
        result += f", or {money_text(round(total.hourly), signed=True)} an hour"
    expected = f", against an expected {expected_of(total)}" if total.expected is not None else ""
    parts = {"tips": total.tips, "expenses": total.expenses, "comps": total.comps}
    costs = listed([f"{name} of {money_text(amount)}" for name, amount in parts.items() if amount])
    text = sentences(
        f"In {played(total)}, the result is {result}{expected}." if total.sessions else "",
        f"{capitalised(costs)} leave a net of {money_text(total.net, signed=True)}." if costs else "",
    )
    return unbroken(text)


def unbroken(text: str) -> str:
    """A line could otherwise end with the minus of a loss, and the next begin with what looks like a win."""
    return re.sub(r"([+−])\$", "\\1\N{WORD JOINER}$", text)
