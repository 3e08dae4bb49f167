"""The best count at which to leave a shoe, once the time for the move is charged."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.ramp import count_like_hi_lo
from trainer.library.setup import Setup
from trainer.library.table import Table

_TRIED_FIRST = (0, -1, -2, -3, -4)  # Hi-Lo true counts
_MOST_FINER_TRIES = 4


def count_like(hi_lo: float, setup: Setup) -> Fraction:
    """The setup's count that means as much as this Hi-Lo true count.

    A running count that drifts upward starts below its average, and bad counts are acted on early in the shoe. So up
    to a neutral count, it goes by the distance from the start.
    """
    system, decks = setup.system, setup.rules.counted_decks
    if system.divisor is not None or hi_lo > 0:
        return count_like_hi_lo(hi_lo, system, decks)
    return setup.opening_level + round(hi_lo * system.spread / HI_LO_SPREAD * decks / 2)


def with_best_leaving(table: Table, merit: Callable[[Table], Any]) -> Table:
    """It may never leave. It leaves at no count above the opening one, which would end most shoes at once."""
    found: dict[Fraction | None, Any] = {}

    def try_out(*counts: Fraction | None) -> Fraction | None:
        for count in counts:
            tried = table.with_tactics(leave_below=count)
            if count not in found and not tried.deals_to_nobody:
                found[count] = merit(tried)
        return max(found, key=found.__getitem__, default=table.betting.tactics.leave_below)

    setup = table.setup
    best = try_out(None, *(() if setup.rules.continuous else (count_like(each, setup) for each in _TRIED_FIRST)))
    for _ in range(_MOST_FINER_TRIES):
        if best is not None:
            best = try_out(best - 1, min(best + 1, setup.opening_level))
    return table.with_tactics(leave_below=best)
