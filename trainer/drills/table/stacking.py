"""Rearranges a shoe for practice. Its cards stay the same, so counts and prices stay true."""

import math
from collections.abc import Sequence
from random import Random

from trainer.counting.system import System
from trainer.game.cards import DECK_SIZE, Card
from trainer.game.shoe import Shoe

_LEAN = 0.3  # for one deck; it lifts a six-deck Hi-Lo count by about 11 at its peak


def toward_high_counts(shoe: Shoe, system: System, rng: Random) -> None:
    lean = _LEAN / shoe.rules.decks**0.5 / system.spread
    mean = float(system.imbalance) / DECK_SIZE
    shoe.cards.sort(key=lambda card: -(rng.random() ** math.exp(lean * (float(system.tag(card)) - mean))))


def deal_next(shoe: Shoe, wanted: Sequence[tuple[int, Card]]) -> None:
    """Brings cards of these values to these places in the deal, as far as the shoe still has them."""
    cards, fixed = shoe.cards, set()
    for place, card in wanted:
        target = len(cards) - 1 - place
        source = next((at for at, each in enumerate(cards) if each.value == card.value and at not in fixed), None)
        if target >= 0 and source is not None:
            cards[target], cards[source] = cards[source], cards[target]
            fixed.add(target)
