"""Carrying a change from one version of an entry to another."""

import math
from dataclasses import replace

from trainer.history.journal.entry import JournalEntry

_APART = ("date", "casino", "game", "trip", "hours", "notes", "tips", "expenses", "comps")
_TOGETHER = ("kind", "result", "buy_in", "cash_out", "moved", "currency", "rate")  # since they must agree


def with_edit(stored: JournalEntry | None, before: JournalEntry | None, after: JournalEntry) -> JournalEntry:
    """`stored`, with what was changed from `before` to `after`."""
    if not (stored and before):
        return after
    if stored.currency == before.currency == after.currency:  # a new rate alone changes no amount that was typed
        rate = stored.rate if after.rate == before.rate else after.rate
        stored, before, after = (each.at_rate(each.currency, rate) for each in (stored, before, after))
    groups = _groups(stored, before, after)
    changed = (group for group in groups if any(getattr(before, name) != getattr(after, name) for name in group))
    return replace(stored, **{name: getattr(after, name) for group in changed for name in group})


def _groups(*versions: JournalEntry) -> list[tuple[str, ...]]:
    """What the user types. The fields of a group change together."""
    together: tuple[str, ...] = _TOGETHER
    if len({each.kind for each in versions}) > 1:
        together += ("tips", "expenses", "comps")
    elif any(each.tipped_in_chips for each in versions):
        together += ("tips",)
    return [together, *((name,) for name in _APART if name not in together)]


def with_expectation_of(before: JournalEntry | None, typed: JournalEntry) -> JournalEntry:
    """It grows with the hours. One that was worked out for another table is dropped."""
    if before is None or (before.deviation and before.game != typed.game):
        return replace(typed, expected=None, deviation=None, untimed=False)
    scale = float(typed.hours / before.hours) if before.hours else 1.0
    return replace(
        typed,
        expected=before.expected and before.expected * scale,
        deviation=before.deviation and before.deviation * math.sqrt(scale),
        untimed=before.untimed,
    )
