"""Blackjack Switch: two hands, and the choice between two ways to pair four cards.

Each hand is valued with its own cards removed, but not the other hand's.
"""

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.analysis.values import Upcard
from trainer.counting.swap import NATURAL
from trainer.game.cards import ACE, TEN, VALUES

_CARDS = np.arange(10)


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
    a, b, c, d = np.ix_(*[_CARDS] * 4)  # first and second card of one hand, then of the other
    played = np.maximum(kept[a, b] + kept[c, d], swapped[a, d] + swapped[c, b])
    shoe, chance = upcard.shoe, np.ones(1)

    def next_card(card: Ints | int, earlier: list[Ints]) -> Floats:
        left = shoe.counts[card] - shoe.depletes * sum((each == card for each in earlier), 0)
        return np.asarray(np.maximum(left, 0) / (shoe.counts.sum() - shoe.depletes * len(earlier)))

    dealt = [a, b, c, d]
    for place, card in enumerate(dealt):
        chance = chance * next_card(card, dealt[:place])
    if upcard.rules.peeks and upcard.up in (ACE, TEN):
        blackjack = next_card(ACE + TEN - upcard.up - 1, dealt)
        played = (1 - blackjack) * played + blackjack * (-2.0 + naturals[a, b] + naturals[c, d])
    return float((chance * played).sum()) / 2
