"""The average unseen cards at a given true count.

Counts here are per deck, and measured from a neutral shoe, whatever the system's own divisor and balance.
"""

from functools import lru_cache

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.analysis.unseen import Unseen
from trainer.counting.system import System

_SCARCEST = 0.02  # of its usual share: an extreme count must not make a value vanish


def centred_tags(system: System) -> Floats:
    return np.asarray(np.array(system.mean_tags, float) - float(system.imbalance) / system.deck.size)


@lru_cache(8)
def _of_one_deck(system: System) -> tuple[Floats, Floats]:
    """The centred tags and the cards, by value."""
    return centred_tags(system), np.array(system.deck.by_value(), float)


def tilted(system: System, decks: int, visible: Floats | Ints, count: float, cards: float) -> Unseen:
    """`cards` unseen cards, when `visible` are known to be out and the count, with them, is `count`."""
    tags, deck = _of_one_deck(system)
    left = np.maximum(deck * decks - visible, 0)
    shares = left / left.sum()
    mean = shares @ tags
    # Colours and courts that differ within a value move the count, but not the values.
    noise = system.spread**2 - deck @ tags**2 / system.deck.size
    slope = (count / system.deck.size + mean) / (shares @ (tags - mean) ** 2 + noise)
    shares = shares * np.maximum(1 - slope * (tags - mean), _SCARCEST)
    return Unseen(shares / shares.sum() * cards)
