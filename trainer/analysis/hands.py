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
_PLACE = 32 ** np.arange(10, dtype=np.int64)
_KEY = _PLACE + 32**10  # tells hands apart, and puts the shorter first


class Hands:
    def __init__(self) -> None:
        cards = np.zeros((1, 10), np.intp)
        for value in PIPS:
            more = np.repeat(cards, 21 // value + 1, axis=0)
            more[:, value - 1] = np.tile(np.arange(21 // value + 1), len(cards))
            cards = more[more @ PIPS <= 21]
        keys = np.sort(cards @ _KEY)
        self.cards: Ints = keys[:, None] // _PLACE % 32  # how many of each value, A to T
        self.size: Ints = self.cards.sum(axis=1)
        self.hard: Ints = self.cards @ PIPS
        self.soft: Flags = (self.cards[:, 0] > 0) & (self.hard <= 11)
        self.total: Ints = self.hard + 10 * self.soft
        self.pair: Flags = (self.size == 2) & (self.cards.max(axis=1) == 2)
        self.bust = len(keys)  # one row past the last stands for every busted hand
        drawn = np.searchsorted(keys, keys[:, None] + _KEY)
        self.after: Ints = np.where(self.hard[:, None] + PIPS <= 21, drawn, self.bust)
        self.by_size: list[Ints] = [np.flatnonzero(self.size == size) for size in range(22)]
        self._by_total = [
            [np.flatnonzero((self.total == total) & (self.soft == soft)) for total in range(22)] for soft in (0, 1)
        ]

    def row(self, values: Iterable[int]) -> int:
        row = EMPTY
        for value in values:
            row = int(self.after[row, value - 1])
        return row

    def of_row(self, kind: str, row: int) -> Ints:
        """The hands that a chart's row stands for, the shortest first."""
        return np.array([self.row((row, row))]) if kind == "pair" else self._by_total[kind == "soft"][row]

    def orders(self, starts: Ints, draws: Flags, kinds: Ints | int = 0) -> Floats:
        """In how many ways each hand arises from the rows `starts`, if the hands in `draws` take a card.

        By kind of start, if `kinds` numbers them, and then by hand. The starts are all of one size.
        """
        ways = np.zeros((np.max(kinds) + 1, self.bust + 1))
        ways[kinds, starts] = 1
        for rows in self.by_size[self.size[starts[0]] :]:
            rows = rows[draws[rows]]
            kind, place = np.nonzero(ways.take(rows, axis=1))
            if not len(kind):
                break
            rows = rows[place]
            targets = kind[:, None] * (self.bust + 1) + self.after.take(rows, axis=0)
            np.add.at(ways.reshape(-1), targets.ravel(), ways[kind, rows].repeat(10))
        return ways[:, :-1]

    def one_more(self, ways: Floats) -> Floats:
        """In how many ways each hand arises, if those that arise in these take one card. By kind and by hand."""
        kind, rows = np.nonzero(ways)
        targets = kind[:, None] * (self.bust + 1) + self.after.take(rows, axis=0)
        drawn = np.bincount(targets.ravel(), ways[kind, rows].repeat(10), len(ways) * (self.bust + 1))
        return drawn.reshape(len(ways), -1)[:, :-1].astype(float, copy=False)

    def reached(self, starts: Ints, draws: Flags) -> Flags:
        """The hands that can arise from the rows `starts`, if the hands in `draws` take a card."""
        found = np.zeros(self.bust + 1, bool)
        found[starts] = True
        rows = starts
        while len(rows := rows[draws.take(rows)]):
            new = np.zeros_like(found)
            new[self.after.take(rows, axis=0)] = True
            rows = np.flatnonzero(new[:-1] > found[:-1])
            found |= new
        return found[:-1]


def one_card(value: int) -> Ints:
    return np.bincount([value - 1], minlength=10)


@cache
def hands() -> Hands:
    np.empty(2**21)  # once it has freed so large a block, glibc stops handing the analysis's arrays back and forth
    return Hands()
