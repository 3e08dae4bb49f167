"""The best count at which to leave a shoe, once the time for the move is charged."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from trainer.library.carrying import low_count
from trainer.library.table import Table

_TRIED_FIRST = (0, -1, -2, -3, -4)  # Hi-Lo true counts
_MOST_FINER_TRIES = 4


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
    best = try_out(None, *(() if setup.rules.continuous else (low_count(each, setup) for each in _TRIED_FIRST)))
    for _ in range(_MOST_FINER_TRIES):
        if best is not None:
            best = try_out(best - 1, min(best + 1, setup.opening_level))
    return table.with_tactics(leave_below=best)
