"""The test of whether bets follow the count. docs/pit.md explains it.

Bets and counts both run in streaks, so their correlation is often high by luck. But the next change in the count of a
fair shoe cannot be foreseen. So each change of bet is scored by the change of count that led up to it, as a likelihood
ratio that averages at most 1 for someone who does not count. By Ville's inequality, the product of such ratios ever
reaches 20 in at most one sitting in 20, however often it is looked at.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.game.cards import DECK_SIZE

ODDS = 20
ENOUGH = math.log(ODDS)
# Both are in standard deviations of the count's change.
_COUNTERS_LEAD = 0.9  # by how much a counter's changes are expected to exceed the allowance
_ALLOWANCE = 0.2  # low cards lose hands, so someone who chases losses follows the count a little without counting


def evidence(strategy: Strategy, ledger: Sequence[LedgerRow]) -> list[float]:
    """What each round adds to the logarithm of the evidence. A new shoe's first bet adds nothing; leaving is a cut."""
    added = [0.0] * len(ledger)
    changed = 0  # the round of the last change of bet, or of the last shuffle
    for place in range(1, len(ledger)):
        before, row = ledger[place - 1], ledger[place]
        if same_shoe(before, row):
            if row.bet == before.bet or row.total == before.total:
                continue
            count, direction = row.count, 1 if row.total > before.total else -1
        elif row.left_at and row.left_at.unseen < before.count.unseen:
            count, direction = row.left_at, -1
        else:
            changed = place
            continue
        # Cover delays a change, so the whole stretch since the last one is heard as well as the last round.
        ratios = [_ratio(direction * _surprise(strategy, start.count, count)) for start in (before, ledger[changed])]
        added[place] = math.log(sum(ratios) / len(ratios))
        changed = place
    return added


def flagged_round(added: Sequence[float]) -> int | None:
    """The first round, counted from 1, at which the evidence is enough."""
    return next((number for number, total in enumerate(accumulate(added), 1) if total >= ENOUGH), None)


def same_shoe(before: LedgerRow, row: LedgerRow) -> bool:
    """Whether the count ran on from one round to the next. It also restarts when discards go back into play."""
    return not row.opens_shoe and row.count.unseen < before.count.unseen


def _surprise(strategy: Strategy, start: Count, end: Count) -> float:
    """The change in the count per deck, in standard deviations. Its mean is 0, for unbalanced counts too."""
    variance = (strategy.system.spread * DECK_SIZE) ** 2 * (1 / max(end.unseen, 1) - 1 / start.unseen)
    return float(strategy.per_deck(end) - strategy.per_deck(start)) / math.sqrt(variance) if variance else 0.0


def _ratio(surprise: float) -> float:
    return math.exp(_COUNTERS_LEAD * (surprise - _ALLOWANCE) - _COUNTERS_LEAD**2 / 2)
