"""Blackjack Switch: two hands, and the choice between two ways to pair four cards.

Each hand is valued with its own cards removed, but not the other hand's.
"""

from itertools import product

import numpy as np

from trainer.analysis.hands import Floats
from trainer.analysis.values import Upcard
from trainer.counting.swap import NATURAL
from trainer.game.cards import ACE, TEN, VALUES

_DEALS = np.array(list(product(range(10), repeat=4)))  # first and second card of one hand, then of the other


def hand_values(upcard: Upcard, best: Floats) -> dict[tuple[int, int], float]:
    """Of each two cards, as they stand when the swap is offered. `best` is by hand row, with 21 a plain one."""

    def then(value: float, row: int) -> float:
        return round(upcard.given_no_blackjack(value, row) if upcard.rules.peeks else value, 6)

    rows = {(low, high): upcard.hands.row((low, high)) for low in VALUES for high in VALUES if low <= high}
    values = {cards: then(float(best[row]), row) for cards, row in rows.items()}
    natural = float(upcard.rules.blackjack_pays) if upcard.rules.peeks else round(upcard.natural(), 6)
    return values | {NATURAL: natural}


def worth_per_hand(upcard: Upcard, values: dict[tuple[int, int], float]) -> float:
    swapped = np.array([[values[min(a, b), max(a, b)] for b in VALUES] for a in VALUES])
    naturals = np.zeros((10, 10), bool)
    naturals[ACE - 1, TEN - 1] = naturals[TEN - 1, ACE - 1] = True
    kept = np.where(naturals, values[NATURAL], swapped)
    a, b, c, d = _DEALS.T
    played = np.maximum(kept[a, b] + kept[c, d], swapped[a, d] + swapped[c, b])
    cards = np.eye(10, dtype=np.intp)[_DEALS].sum(axis=1)
    if upcard.rules.peeks and upcard.up in (ACE, TEN):
        blackjack = upcard.shoe.next_card(cards)[:, ACE + TEN - upcard.up - 1]
        played = (1 - blackjack) * played + blackjack * (-2.0 + naturals[a, b] + naturals[c, d])
    return float(upcard.shoe.chance(cards) @ played) / 2
