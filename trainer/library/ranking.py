"""The indices that a user could play, ranked by what each is worth."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from trainer.counting.chart import Index, IndexKey
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE, Crossing, bet_at, count_spreads
from trainer.game.cards import Deck
from trainer.library import analyses, charts
from trainer.library.setup import Setup

_HI_LO_COUNTS = [quarter / 4 for quarter in range(-80, 81)]


class RankedIndex(NamedTuple):
    key: IndexKey
    rule: Index
    worth: float | None  # of this rule, in units per 100 rounds; None where no computed index is like it
    computed_worth: float  # of the computed index for the same play, or 0
    ticked: bool


def ranked_indices(setup: Setup) -> list[RankedIndex]:
    """Those of the chosen chart and the other computed ones, the most valuable first."""
    listed = charts.listed_chart(setup).keyed_indices()
    computed = charts.computed_indices(setup)
    crossings = {IndexKey(each.spot, each.action): each for each in analyses.crossings(setup.rules, setup.system)}
    played = setup.ticks_in_force.played(listed)
    ranked = []
    for key, rule in (computed | listed).items():
        worth, computed_worth = None, 0.0
        if key in computed:
            computed_worth = crossings[key].worth
            worth = _worth(setup, crossings[key], computed[key], rule)
        ranked.append(RankedIndex(key, rule, worth, computed_worth, key in played))
    return sorted(ranked, key=lambda each: (each.worth is None, -(each.worth or 0)))


def share_of_gain(ranked: Sequence[RankedIndex]) -> float:
    """What the ticked indices gain, as a share of what all the computed ones would."""
    possible = sum(each.computed_worth for each in ranked)
    return sum(each.worth or 0 for each in ranked if each.ticked) / possible if possible else 0


def _worth(setup: Setup, crossing: Crossing, computed: Index, rule: Index) -> float | None:
    """An index away from the computed one misses some good changes of play, or makes some bad ones."""
    if rule.upward != computed.upward:
        return None
    shift = _per_deck(setup, rule) - _per_deck(setup, computed)
    if not shift:
        return crossing.worth
    cells = analyses.basics(setup.rules).cells
    is_basic = bool(crossing.spot and cells[crossing.spot].basic(crossing.action, setup.rules.double_after_split))
    side = -1 if is_basic == crossing.upward else 1  # on which the play leaves basic strategy
    scale = setup.system.spread / HI_LO_SPREAD
    even = crossing.count / scale

    def gain(start: float) -> float:
        weights = _weights(setup.rules.deck, setup.rules.counted_decks).items()
        return sum(weight * side * (count - even) for count, weight in weights if side * (count - start) >= 0)

    best = gain(even)
    return crossing.worth * gain(even + shift / scale) / best if best else None


def _per_deck(setup: Setup, index: Index) -> float:
    """The count per deck at which an index changes the play, at a typical depth."""
    system, decks = setup.system, setup.rules.counted_decks
    first_above = math.floor(index.value) + 1 if index.when in (">", "<=") else math.ceil(index.value)
    if system.divisor is not None and not index.running:
        return system.per_deck_at(first_above)
    neutral = system.initial_count(decks) + system.imbalance * decks * (1 - TYPICAL_SHARE)
    return (first_above - neutral) / (TYPICAL_SHARE * decks)


@cache
def _weights(deck: Deck, decks: int) -> dict[float, float]:
    """How much money is bet at each Hi-Lo true count, up to a constant."""
    spreads = [HI_LO_SPREAD * each for each in count_spreads(deck, decks)]
    return {
        count: bet_at(count) * sum(math.exp(-((count / spread) ** 2) / 2) / spread for spread in spreads)
        for count in _HI_LO_COUNTS
    }
