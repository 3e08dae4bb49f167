"""How the dealer's hand ends, for many sets of removed cards at once.

Every order of the same cards is equally likely, so the dealer's final hands are listed once, as multisets
with their number of legal orders. The chance of one is a ratio of falling factorials, and falls into two
parts: one for the aces, the twos and the number of cards, and one for the higher cards. Thousands of sets of
removed cards share a few hundred such parts, so only the parts are worked out, and a matrix product joins
them and sums over the final hands. A bust is whatever chance remains.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from trainer.analysis.hands import PIPS, Floats, Ints
from trainer.analysis.unseen import TooFewCardsError, Unseen
from trainer.game.cards import ACE, TEN

ENDINGS = ("17", "18", "19", "20", "21", "22", "bust", "blackjack")  # "bust" holds 22 too, unless that is asked for
TWENTY_TWO, BUST, BLACKJACK = 5, 6, 7
_NEVER = -60.0  # stands for log(0): as good as nothing, but with no NaN and no slow underflow

_CARD_KEYS = 16 ** np.arange(10, dtype=np.int64)

# A tally of some cards says how many there are of each value, A to T, and then how many in all.
_ALL = 10
_LOW, _HIGH = [0, 1, _ALL], list(range(2, 10))
# These weigh a tally into a number that tells its part from all others, and sorts by the number of high cards.
_PER_HIGH_CARD = 64**8
_LOW_KEY = np.array([1, 64, *[_PER_HIGH_CARD] * 8, 0])
_HIGH_KEY = np.array([0, 0, *(_PER_HIGH_CARD + 64 ** np.arange(8)), 0])


@dataclass(frozen=True)
class _Parts:
    """The different low parts, or high parts, of the final hands."""

    value: Ints  # for each factor of a chance: which place of a tally it counts ...
    earlier: Ints  # ... and how many such cards the dealer has drawn before
    factors: Floats  # part by factor: 1 where the part has it
    of_hand: Ints  # by ending and final hand: its part

    @classmethod
    def of(cls, tallies: Ints, places: list[int]) -> "_Parts":
        keys = tallies[..., places] @ 16 ** np.arange(len(places))
        _, first, of_hand = np.unique(keys, return_index=True, return_inverse=True)
        parts = tallies.reshape(-1, _ALL + 1)[first] * np.bincount(places, minlength=_ALL + 1)
        value, earlier = np.nonzero(np.arange(16) < parts.max(axis=0)[:, None])
        return cls(value, earlier, (parts[:, value] > earlier).astype(float), of_hand.reshape(keys.shape))

    def chances(self, logs: Floats, removed: Ints) -> Floats:
        """By part and by tally of removed cards. The logarithm of a chance is a sum, and so a matrix product."""
        terms = logs[self.value[:, None], removed.T[self.value] + self.earlier[:, None]]
        return np.asarray(np.exp(self.factors @ terms))


@dataclass(frozen=True)
class _FinalHands:
    orders: Floats  # by ending and final hand; 0 where an ending has fewer hands than another
    low: _Parts
    high: _Parts


@cache
def _final_hands(up: int, hit_soft_17: bool, with_22: bool) -> _FinalHands:
    """All but a blackjack."""
    keys, hard = np.zeros(1, np.int64), np.array([up])  # a key has four bits for each value
    orders: Floats = np.ones(1)
    stood: list[tuple[Ints, Ints, Floats]] = []  # by the number of cards drawn
    while len(keys):
        keys, first, same = np.unique((keys[:, None] + _CARD_KEYS).ravel(), return_index=True, return_inverse=True)
        hard, orders = (hard[:, None] + PIPS).ravel()[first], np.bincount(same, orders.repeat(10)).astype(float)
        soft = (hard <= 11) & ((up == ACE) | (keys & 15 > 0))
        best = hard + 10 * soft
        draws = (best < 17) | ((best == 17) & soft & hit_soft_17)
        stands = ~draws & (best <= (21 + with_22)) & ((best != 21) | bool(stood))  # one card to 21 is a blackjack
        stood.append((best[stands] - 17, keys[stands], orders[stands]))
        keys, hard, orders = keys[draws], hard[draws], orders[draws]
    endings, keys, orders = map(np.concatenate, zip(*stood, strict=True))
    sizes = np.bincount(endings)
    filled, in_order = np.arange(sizes.max()) < sizes[:, None], np.argsort(endings, kind="stable")
    table, ways = np.zeros(filled.shape, np.int64), np.zeros(filled.shape)
    table[filled], ways[filled] = keys[in_order], orders[in_order]
    tallies = _tallies(table[..., None] >> 4 * np.arange(10) & 15)
    return _FinalHands(ways, _Parts.of(tallies, _LOW), _Parts.of(tallies, _HIGH))


def dealer_odds(unseen: Unseen, up: int, hit_soft_17: bool, removed: Ints, with_22: bool = False) -> Floats:
    """A row of ENDINGS for each row of removed cards."""
    if not unseen.depletes and len(removed) > 1:
        return np.repeat(dealer_odds(unseen, up, hit_soft_17, removed[:1], with_22), len(removed), axis=0)
    if unseen.depletes and up + unseen.counts @ PIPS - (removed @ PIPS).max(initial=0) < 17:
        raise TooFewCardsError
    final, tallies = _final_hands(up, hit_soft_17, with_22), _tallies(removed)
    counts = np.append(unseen.counts, unseen.counts.sum())
    left = (counts[:, None] - unseen.depletes * np.arange(tallies[:, _ALL].max(initial=0) + 16)) / counts[_ALL]
    logs = np.log(np.maximum(left, 1e-12))
    logs[_ALL] *= -1  # the denominator
    logs[left <= 1e-12] = _NEVER
    odds = np.zeros((len(ENDINGS), len(removed)))
    odds[: len(final.orders)] = _standing(final, logs, tallies)
    if up in (ACE, TEN):
        hole = ACE + TEN - up - 1
        odds[BLACKJACK] = np.exp(logs[hole, tallies[:, hole]] + logs[_ALL, tallies[:, _ALL]])
    odds[BUST] = 1 - odds.sum(axis=0)
    return odds.T


def _standing(final: _FinalHands, logs: Floats, removed: Ints) -> Floats:
    """By ending and by tally of removed cards. `logs` has each factor, by its place and the cards gone from it."""
    low_keys, lows, low_of = _distinct(removed, _LOW_KEY)
    high_keys, highs, high_of = _distinct(removed, _HIGH_KEY)
    low_chances, high_chances = final.low.chances(logs, lows), final.high.chances(logs, highs)
    # A low part holds the number of all cards, so it goes only with high parts of one size.
    sizes = high_keys // _PER_HIGH_CARD
    bounds = np.arange(sizes[0], sizes[-1] + 2) * _PER_HIGH_CARD
    low_spans, high_spans = (pairwise(np.searchsorted(keys, bounds).tolist()) for keys in (low_keys, high_keys))
    joined = np.empty((len(final.orders), len(highs), len(lows)))
    for (low, low_end), (high, high_end) in zip(low_spans, high_spans, strict=True):
        of_high = high_chances[:, high:high_end].take(final.high.of_hand, axis=0)
        of_high *= final.orders[..., None]
        of_low = low_chances[:, low:low_end].take(final.low.of_hand, axis=0)
        np.matmul(of_high.transpose(0, 2, 1), of_low, out=joined[:, high:high_end, low:low_end])
    return joined.reshape(len(joined), -1).take(high_of * len(lows) + low_of, axis=1)


def _distinct(tallies: Ints, key: Ints) -> tuple[Ints, Ints, Ints]:
    """The different keys in order, a tally for each, and the place among them of every tally."""
    keys, places = np.unique(tallies @ key, return_inverse=True)
    examples = np.empty(len(keys), np.intp)
    examples[places] = np.arange(len(places))
    return keys, tallies[examples], places


def _tallies(cards: Ints) -> Ints:
    return np.concatenate([cards, cards @ np.ones((10, 1), np.intp)], axis=-1)
