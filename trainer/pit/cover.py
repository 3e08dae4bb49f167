"""What each cover rule costs, and how many rounds it adds to a plan's life under the pit's test. It is for a worker."""

import math
import statistics
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from trainer.counting.plan import CoverRule
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.library.table import Table
from trainer.pit.evidence import BetChange, changes_of_bet, watch
from trainer.pit.sittings import dealt_rounds, with_bets
from trainer.pricing.price import Hourly, Price
from trainer.pricing.runs import SEED, Report, to_simulate, unreported

LONGEST = 1000  # rounds in a simulated sitting
BATCHES, FEWEST_BATCHES = 16, 6
_BATCH_ROUNDS = 1500
_DEALING = "Dealing simulated sittings of your plan…"


class Rounds(NamedTuple):
    mean: float
    error: float  # one standard error


@dataclass(frozen=True)
class Lifetimes:
    """A figure is None where sittings too often outlast `LONGEST` to give one."""

    own: Rounds | None  # by which half of the plan's sittings are flagged
    bought: dict[CoverRule, Rounds | None]  # with the rule less without it, the other rules as they are


def cover_costs(table: Table, price: Price) -> dict[CoverRule, Hourly]:
    """What each rule takes from the win, with the plan's other rules as they are."""
    pairs = {rule: without_and_with(table, rule) for rule in CoverRule}
    return {rule: price(without).beats(price(kept)) for rule, (without, kept) in pairs.items()}


def without_and_with(table: Table, rule: CoverRule) -> tuple[Table, Table]:
    cover = table.betting.tactics.cover
    return table.with_tactics(cover=cover - {rule}), table.with_tactics(cover=cover | {rule})


def lifetimes(table: Table, report: Report = unreported) -> Iterator[Lifetimes]:
    """Ever sharper. Sittings within a batch share shoes, so the errors come from the scatter between batches."""
    strategy, betting, own = to_simulate(table, report).strategy, table.betting, table.betting.tactics.cover
    medians: dict[frozenset[CoverRule], list[float]] = {own: [], **{own ^ {rule}: [] for rule in CoverRule}}
    for batch in range(BATCHES):
        dealt = []
        for row in islice(dealt_rounds(strategy, betting, Random(SEED + batch)), _BATCH_ROUNDS):
            report(_DEALING, batch / BATCHES)
            dealt.append(row)
        for cover, found in medians.items():
            plan = replace(betting, tactics=replace(betting.tactics, cover=cover))
            found.append(median_lifetime(strategy, with_bets(strategy, plan, dealt)))
        if batch + 1 >= FEWEST_BATCHES:
            pairs = {rule: zip(medians[own | {rule}], medians[own - {rule}], strict=True) for rule in CoverRule}
            bought = {rule: _estimate([kept - without for kept, without in each]) for rule, each in pairs.items()}
            yield Lifetimes(_estimate(medians[own]), bought)


def median_lifetime(strategy: Strategy, ledger: Sequence[LedgerRow]) -> float:
    """A sitting starts at each fresh shoe, and goes on from the ledger's start if it reaches the end."""
    changes = list(changes_of_bet(strategy, ledger))
    changes += [each._replace(round=each.round + len(ledger)) for each in changes]

    def lasted(start: int) -> float:
        later = islice(changes, bisect_right(changes, start + 1, key=lambda each: each.round), None)
        own = (BetChange(each.round - start, each.evidence, each.size) for each in later)
        return watch(own, LONGEST).flagged or math.inf

    starts = [place for place, row in enumerate(ledger) if row.count.unseen == strategy.rules.cards]
    return statistics.median(map(lasted, starts))


def _estimate(batches: Sequence[float]) -> Rounds | None:
    if not all(map(math.isfinite, batches)):
        return None
    return Rounds(statistics.fmean(batches), statistics.stdev(batches) / math.sqrt(len(batches)))
