"""Reorders the undealt cards of a shoe. Its cards stay the same, so counts and prices stay true."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean, pstdev

from trainer.game.cards import ACE, Card
from trainer.game.shoe import Shoe

_MOST_LEAN = 0.7  # at its steepest, about two cards in three are low ones by Hi-Lo
_FULL_LEAN_AT = 2.0  # the distance from the aim, in standard deviations of a tag
_MOST_PULL = 1.4  # so that a system which counts few ranks does not deal only those
_CANDIDATES = 16


def lean(shoe: Shoe, tags: Mapping[Card, float], rise: float, places: int, rng: Random, aces: float = 1) -> None:
    """Draws the next cards by lot, favouring those that bring the sum of their tags toward `rise`.

    An ace is `aces` times as likely as its tag alone would make it.
    """
    cards, mean, spread = shoe.cards, fmean(tags.values()), pstdev(tags.values()) or 1
    for target in range(len(cards) - 1, max(len(cards) - 1 - places, 0), -1):
        slope = _MOST_LEAN * _within(rise / spread / _FULL_LEAN_AT, 1)
        drawn = rng.choices(range(target + 1), k=_CANDIDATES)
        weights = [
            math.exp(slope * _within((tags[cards[at]] - mean) / spread, _MOST_PULL))
            * (aces if cards[at].value == ACE else 1)
            for at in drawn
        ]
        (source,) = rng.choices(drawn, weights)
        cards[target], cards[source] = cards[source], cards[target]
        rise -= tags[cards[target]]


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def deal_next(shoe: Shoe, wanted: Sequence[tuple[int, Card]]) -> None:
    """Brings cards of these values to these places in the deal, as far as the shoe still has them."""
    cards, fixed = shoe.cards, set()
    for place, card in wanted:
        target = len(cards) - 1 - place
        source = next((at for at, each in enumerate(cards) if each.value == card.value and at not in fixed), None)
        if target >= 0 and source is not None:
            cards[target], cards[source] = cards[source], cards[target]
            fixed.add(target)
