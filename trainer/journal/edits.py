"""Carrying a change from one version of an entry to another."""

import math
from dataclasses import replace

from trainer.history.journal.entry import JournalEntry

# What the user types. Those of a group must agree, so they change together.
TYPED = (
    ("kind", "result", "buy_in", "cash_out", "tips", "moved", "currency", "rate"),
    *((name,) for name in ("date", "casino", "game", "trip", "hours", "expenses", "comps", "notes")),
)


def with_edit(stored: JournalEntry | None, before: JournalEntry | None, after: JournalEntry) -> JournalEntry:
    """`stored`, with what was changed from `before` to `after`."""
    if not (stored and before):
        return after
    changed = (group for group in TYPED if any(getattr(before, name) != getattr(after, name) for name in group))
    return replace(stored, **{name: getattr(after, name) for group in changed for name in group})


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
