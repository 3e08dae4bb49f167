"""Cuts a sitting into stretches that are short enough to plot."""

from collections.abc import Sequence
from itertools import pairwise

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
