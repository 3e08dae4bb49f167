"""Every hand that has not busted, as a multiset of card values, and where each card takes it."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

PIPS = np.arange(1, 11)
EMPTY = 0  # the row of the hand with no cards
_KEY = 32 ** np.arange(10, dtype=np.int64)


class Hands:
    def __init__(self) -> None:
        cards = np.zeros((1, 10), np.intp)
        for value in PIPS:
            more = np.repeat(cards, 21 // value + 1, axis=0)
            more[:, value - 1] = np.tile(np.arange(21 // value + 1), len(cards))
            cards = more[more @ PIPS <= 21]
        keys = np.sort(cards @ _KEY)
        self.cards: Ints = keys[:, None] // _KEY % 32  # how many of each value, A to T
        self.size: Ints = self.cards.sum(axis=1)
        self.hard: Ints = self.cards @ PIPS
        self.soft: Flags = (self.cards[:, 0] > 0) & (self.hard <= 11)
        self.total: Ints = self.hard + 10 * self.soft
        self.pair: Flags = (self.size == 2) & (self.cards.max(axis=1) == 2)
        self.bust = len(keys)  # one row past the last stands for every busted hand
        drawn = np.searchsorted(keys, keys[:, None] + _KEY)
        self.after: Ints = np.where(self.hard[:, None] + PIPS <= 21, drawn, self.bust)
        self.by_size: list[Ints] = [np.flatnonzero(self.size == size) for size in range(22)]

    def row(self, values: Iterable[int]) -> int:
        row = EMPTY
        for value in values:
            row = int(self.after[row, value - 1])
        return row

    def orders(self, starts: Floats, draws: Flags) -> Floats:
        """In how many ways each hand arises from `starts`, if the hands in `draws` take a card."""
        ways = np.append(starts, 0.0)
        last = self.size[starts > 0].max(initial=0)
        for size, rows in enumerate(self.by_size):
            rows = rows[draws[rows] & (ways[rows] > 0)]
            if not len(rows) and size >= last:
                break
            if len(rows):
                ways += np.bincount(self.after[rows].ravel(), np.repeat(ways[rows], 10), self.bust + 1)
        return ways[:-1]


def one_card(value: int) -> Ints:
    return np.bincount([value - 1], minlength=10)


@cache
def hands() -> Hands:
    return Hands()
