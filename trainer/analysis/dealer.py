"""How the dealer's hand ends, for many sets of removed cards at once.

Every order of the same cards is equally likely, so the dealer's final hands are listed once, as multisets
with their number of legal orders. The chance of one is a ratio of falling factorials. Its logarithm is a
sum, which makes the whole table one matrix product. A bust is whatever chance remains.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from trainer.analysis.hands import PIPS, Floats, Ints
from trainer.analysis.unseen import TooFewCardsError, Unseen

ENDINGS = ("17", "18", "19", "20", "21", "22", "bust", "blackjack")  # "bust" holds 22 too, unless that is asked for
TWENTY_TWO, BUST, BLACKJACK = 5, 6, 7
_NEVER = -60.0  # stands for log(0): as good as nothing, but with no NaN and no slow underflow
_BATCH = 64  # rows at a time, which keeps the product in the processor's cache


@dataclass(frozen=True)
class _FinalHands:
    value: Ints  # for each factor: which value it counts (10: all cards) ...
    earlier: Ints  # ... and how many of them the dealer has drawn before
    factors: Floats  # factor by final hand: 1 where the hand has it
    endings: Floats  # final hand by ending: its number of orders


@cache
def _final_hands(up: int, hit_soft_17: bool, with_22: bool) -> _FinalHands:
    finished: Counter[tuple[int, int]] = Counter()
    drawing = {(0, up): 1}  # the drawn cards, four bits for each value, and the hard total
    while drawing:
        longer: Counter[tuple[int, int]] = Counter()
        for (key, hard), orders in drawing.items():
            for value in range(1, 11):
                drawn, points = key + (1 << 4 * (value - 1)), hard + value
                soft = points <= 11 and (up == 1 or drawn & 15 > 0)
                best = points + 10 * soft
                if best < 17 or (best == 17 and soft and hit_soft_17):
                    longer[drawn, points] += orders
                elif best <= 21 + with_22:
                    finished[drawn, BLACKJACK if best == 21 and key == 0 else best - 17] += orders
        drawing = longer
    keys, ending = np.array(list(finished), np.int64).T
    cards = keys[:, None] >> 4 * np.arange(10) & 15
    cards = np.column_stack([cards, cards.sum(axis=1)])
    values, earlier = np.nonzero(np.arange(16) < cards.max(axis=0)[:, None])
    endings = np.zeros((len(keys), len(ENDINGS)))
    endings[np.arange(len(keys)), ending] = list(finished.values())
    return _FinalHands(values, earlier, np.ascontiguousarray((cards[:, values] > earlier).T, float), endings)


def dealer_odds(unseen: Unseen, up: int, hit_soft_17: bool, removed: Ints, with_22: bool = False) -> Floats:
    """A row of ENDINGS for each row of removed cards."""
    if not unseen.depletes and len(removed) > 1:
        return np.repeat(dealer_odds(unseen, up, hit_soft_17, removed[:1], with_22), len(removed), axis=0)
    if unseen.depletes and up + unseen.counts @ PIPS - (removed @ PIPS).max(initial=0) < 17:
        raise TooFewCardsError
    final = _final_hands(up, hit_soft_17, with_22)
    gone = np.column_stack([removed, removed.sum(axis=1)])[:, final.value] + final.earlier
    counts = np.append(unseen.counts, unseen.counts.sum())
    left = (counts[:, None] - unseen.depletes * np.arange(gone.max(initial=0) + 1)) / counts[-1]
    logs = np.log(np.maximum(left, 1e-12))
    logs[10] *= -1  # the denominator
    terms = np.where(left > 1e-12, logs, _NEVER)[final.value, gone]
    odds = np.empty((len(removed), len(ENDINGS)))
    for first in range(0, len(removed), _BATCH):
        chances = terms[first : first + _BATCH] @ final.factors
        odds[first : first + _BATCH] = np.exp(chances, out=chances) @ final.endings
    odds[:, BUST] = 1 - odds.sum(axis=1)
    return odds
