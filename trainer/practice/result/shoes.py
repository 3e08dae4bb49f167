"""Cuts a sitting into stretches that are short enough to plot, and says what each plot shows."""

from collections.abc import Sequence
from itertools import pairwise

from trainer.base.words import sentences
from trainer.drills.ledger import LedgerRow

MOST_ROUNDS = 100


def stretches(ledger: Sequence[LedgerRow]) -> list[range]:
    """Places in the ledger. A shoe is kept whole unless it is too long by itself."""
    starts = [place for place, row in enumerate(ledger) if row.opens_shoe or place == 0]
    found: list[range] = []
    for start, stop in pairwise([*starts, len(ledger)]):
        if found and stop - found[-1].start <= MOST_ROUNDS:
            found[-1] = range(found[-1].start, stop)
        else:
            found += [range(first, min(first + MOST_ROUNDS, stop)) for first in range(start, stop, MOST_ROUNDS)]
    return found


def caption(ledger: Sequence[LedgerRow], stretch: range) -> str:
    rows, rounds = ledger[stretch.start : stretch.stop], len(ledger)
    said = []
    if len(rows) < rounds:
        said.append(f"These are rounds {stretch.start + 1} to {stretch.stop} of {rounds}.")
    if any(row.opens_shoe for row in rows[1:]):
        said.append("A dashed line is a fresh shoe.")
    if any(row.after_leaving for row in rows):
        said.append("▼ marks where you left a shoe.")
    if any(row.marked_wrong for row in rows):
        said.append("✕ marks a wrong bet.")
    return sentences(*said)
