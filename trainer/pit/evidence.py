"""When the pit acts on a sitting's bets. docs/pit.md explains it.

Two things must hold: the pit is sure that the bets follow the count, and its patience with their size has run out.
They are kept apart on purpose. The first goes only by when the bet leaves the shoe's opening bet and comes back, so no
size of bet can raise a false alarm or drown the evidence. The second goes only by the largest bets and jumps so far, so
a bolder bet can only bring the end nearer.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow

ODDS = 20
PATIENCE = 7000  # rounds, which are divided by the boldness
DEEPEST_CUT = 5  # sitting out and leaving count as dividing the bet by this
_ENOUGH = math.log(ODDS)
_LAST_ROUND = 0.75  # its weight against the whole stretch since the last move, which hears a move that cover delayed
# The least that a factor can be, so that one stray bet does not wipe out the evidence.
_FLOOR, _FLOOR_OF_RUN_UP = 0.1, 0.3
_ORDINARY_RISE, _ORDINARY_FALL = 0.42, 0.46  # see `_by_chance`; a round of which nothing is known gives 0.40


class Size(NamedTuple):
    """How far a bet has strayed from the opening bet. One that never changes is 0 in each."""

    rise: float = 0.0  # above it, in opening bets; without end for someone who opens by watching
    jump: float = 0.0  # the part of a rise that was made in one round
    cut: float = 0.0  # below it: 1 for half, 2 for a third

    @property
    def patience(self) -> float:
        """The rounds that the pit allows. A cut weighs as much as a rise of the same ratio made in one jump."""
        boldness = self.rise + 2 * self.jump + 3 * self.cut
        return math.ceil(PATIENCE / boldness) if boldness else math.inf


class BetChange(NamedTuple):
    """A change of bet between shuffles, or leaving a shoe."""

    round: int  # counted from 1
    evidence: float  # what it adds to the logarithm of the odds
    size: Size


class Watch(NamedTuple):
    """What the pit has made of a sitting, up to the round in which it acts."""

    sure: int | None  # the round from which the bets were beyond chance
    flagged: int | None
    size: Size  # the largest of each


def watch(changes: Iterable[BetChange], rounds: int) -> Watch:
    sure, due, evidence, size = None, math.inf, 0.0, Size()
    for change in changes:
        if change.round > min(rounds, due):
            break
        evidence += change.evidence
        size = Size(*map(max, size, change.size))
        if sure is None and evidence >= _ENOUGH:
            sure = change.round
        if sure:
            due = max(change.round, size.patience)
    return Watch(sure, int(due) if due <= rounds else None, size)


def changes_of_bet(strategy: Strategy, ledger: Sequence[LedgerRow]) -> Iterator[BetChange]:
    """Only a move to or from the opening bet, or across it, is evidence. The steps beyond it add only their size."""
    if not ledger:
        return
    opening = moved = ledger[0]
    for place in range(1, len(ledger)):
        before, row = ledger[place - 1], ledger[place]
        if not same_shoe(before, row):
            if row.left_at and row.left_at.unseen < before.count.unseen:
                yield BetChange(
                    place + 1, _evidence(strategy, moved, before, row.left_at, -1), Size(cut=DEEPEST_CUT - 1)
                )
            opening = moved = row
        elif row.bet != before.bet and row.total != before.total:
            side, evidence = _sign(row.total - opening.total), 0.0
            if way := _sign(side - _sign(before.total - opening.total)):
                evidence, moved = _evidence(strategy, moved, before, row.count, way), row
            if side and not _count_went(strategy, opening, row, side):
                # No counter would bet this, so it takes the opening bet's place. Else an odd opening would hide a shoe.
                opening = moved = row
            yield BetChange(place + 1, evidence, _size(opening.total, before.total, row.total))


def same_shoe(before: LedgerRow, row: LedgerRow) -> bool:
    """Whether the count ran on from one round to the next. It also restarts when discards go back into play."""
    return not row.opens_shoe and row.count.unseen < before.count.unseen


def _count_went(strategy: Strategy, start: LedgerRow, end: LedgerRow, way: int) -> bool:
    """Either as the ramp reads it or exactly, since someone may bet by a finer count than their ramp's."""
    if way * (end.level - start.level) > 0:
        return True
    return way * (strategy.per_deck(end.count) - strategy.per_deck(start.count)) > 0


def _size(opening: Fraction, before: Fraction, bet: Fraction) -> Size:
    if bet == opening:
        return Size()
    if bet < opening:
        return Size(cut=min(float(opening / bet) if bet else math.inf, DEEPEST_CUT) - 1)
    if not opening:
        return Size(math.inf, math.inf)
    raised_from = min(max(before, opening), bet)
    return Size(float(bet / opening - 1), float((bet - raised_from) / opening))


def _evidence(strategy: Strategy, moved: LedgerRow, before: LedgerRow, count: Count, way: int) -> float:
    """The logarithm of a factor that averages at most 1 for someone who does not count.

    Bets and counts both run in streaks, so their correlation is often high by luck. But the next change in the count of
    a fair shoe cannot be foreseen. By Ville's inequality, the product of such factors ever reaches 20 in at most one
    sitting in 20, however often it is looked at.
    """
    by_chance = _by_chance(before, way)
    last = _factor(way * _surprise(strategy, before.count, count), by_chance)
    if moved.opens_shoe and moved is not before:
        # A bet that waits for a rare count seldom moves, so how far the count had come since the shuffle must tell.
        last *= _factor(way * _surprise(strategy, moved.count, before.count), _ORDINARY_FALL, _FLOOR_OF_RUN_UP)
    stretch = _factor(way * _surprise(strategy, moved.count, count), by_chance)
    return math.log(_LAST_ROUND * last + (1 - _LAST_ROUND) * stretch)


def _by_chance(last: LedgerRow, way: int) -> float:
    """How far the count goes this way on average after such a result, with a move the other way taken as 0.

    A result tells something of its cards, so a bet that follows results also follows the count. These were measured
    for a lone player in a shoe, where that is strongest.
    """
    if last.total:
        won = (last.net - (last.side_net or 0)) / last.total
        if way > 0 and abs(won) >= 2:  # doubles and splits draw low cards, above all those that lose
            return 1.05 if won < 0 else 0.65
        if way < 0 and 1 < won < 2:  # a blackjack
            return 1.15
        if way < 0 and not won:  # many pushes are of two twenties
            return 0.65
    return _ORDINARY_RISE if way > 0 else _ORDINARY_FALL


def _surprise(strategy: Strategy, start: Count, end: Count) -> float:
    """The change in the count per deck, in standard deviations. Its mean is 0, for unbalanced counts too."""
    variance = (strategy.system.spread * strategy.rules.deck.size) ** 2 * (1 / max(end.unseen, 1) - 1 / start.unseen)
    return float(strategy.per_deck(end) - strategy.per_deck(start)) / math.sqrt(variance) if variance else 0.0


def _factor(surprise: float, by_chance: float, floor: float = _FLOOR) -> float:
    return floor + (1 - floor) * max(surprise, 0) / by_chance


def _sign(number: Fraction | int) -> int:
    return (number > 0) - (number < 0)
