"""What a round is worth before its cards are dealt, at a given count."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from trainer.analysis.basic import house_edge
from trainer.analysis.tilt import tilted
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE
from trainer.counting.system import System
from trainer.game.cards import ACE, TEN
from trainer.game.rules import Rules

_STEP = 2  # Hi-Lo true counts between those that are worked out; the advantage is nearly straight between them
_FARTHEST = 14


@lru_cache(64)
def advantage_at_step(rules: Rules, system: System, step: int) -> float:
    system = system.for_deck(rules.deck)
    per_deck = step * _STEP * system.spread / HI_LO_SPREAD
    cards = max(TYPICAL_SHARE * rules.cards, rules.deck.size - 0.5)  # never whole, and enough to finish any round
    shoe = tilted(system, rules.decks, np.zeros(10), per_deck, cards)
    aces, tens = shoe.counts[ACE - 1] / cards, shoe.counts[TEN - 1] / (cards - 1)
    insurance = aces * max(0.0, (3 * tens - 1) / 2)
    return float(100 * insurance - house_edge(rules, shoe))


def advantage_at(
    rules: Rules, system: System, per_deck: float, at_step: Callable[[Rules, System, int], float] = advantage_at_step
) -> float:
    """In percent of one hand's bet, for typical cards and the best play. `per_deck` is from a neutral shoe."""
    steps = per_deck * HI_LO_SPREAD / system.for_deck(rules.deck).spread / _STEP
    last = _FARTHEST // _STEP
    below = min(max(math.floor(steps), -last), last - 1)
    low, high = (at_step(rules, system, step) for step in (below, below + 1))
    return low + (high - low) * (steps - below)
