"""Deals rich and poor shoes in fair shares, which takes out much of the luck of how often each count comes.

A shoe has a front and a back. How many low, middle and high cards the back holds is read off their exact distribution,
and the shoes of one group read it at evenly spread points from a random start. So every shoe is still a fair shuffle,
and the groups are still independent.
"""

from functools import cache
from typing import Any

import numpy as np

from trainer.game.cards import Card
from trainer.game.rules import Rules

# Of the shoe. The count here says most about its big bets. It ignores the cut, so that tables share shoes.
_FRONT = 0.57
_NEVER = 1e-18


def _sort_of(card: Card) -> int:
    """Low, middle or high."""
    return 0 if 2 <= card.value <= 6 else 1 if 7 <= card.value <= 9 else 2


def sorted_shoe(rules: Rules) -> list[Card]:
    return sorted(rules.deck.cards * rules.decks, key=_sort_of)


def strata(rules: Rules) -> dict[str, Any]:
    """Fields of the kernel's record. A shuffler has no shoes to part."""
    if rules.continuous:
        return {}
    sizes = tuple(rules.decks * sum(_sort_of(card) == sort for card in rules.deck.cards) for sort in range(3))
    front = round(_FRONT * rules.cards)
    backs, chances = _backs(sizes, rules.cards - front)
    return {"front": front, "sort_sizes": sizes, "back_count": len(backs), "backs": backs, "backs_below": chances}


@cache
def _backs(sizes: tuple[int, ...], cards: int) -> tuple[Any, Any]:
    """Each makeup of the back, from the poorest to the richest, and the chance of all before it."""
    lows, highs = np.indices((sizes[0] + 1, sizes[2] + 1)).reshape(2, -1)
    backs = np.stack([lows, cards - lows - highs, highs], axis=1)
    backs = backs[(backs[:, 1] >= 0) & (backs[:, 1] <= sizes[1])]
    left = np.array(sizes, int) - backs
    log_factorials = np.cumsum(np.log([1, *range(1, max(sizes) + 1)]))
    ways = np.exp((log_factorials[list(sizes)] - log_factorials[backs] - log_factorials[left]).sum(axis=1))
    met = np.flatnonzero(ways > _NEVER * ways.sum())
    met = met[np.argsort(backs[met, 2] - backs[met, 0], kind="stable")]
    return backs[met], (np.cumsum(ways[met]) - ways[met]) / ways.sum()
