"""The cards not yet seen, and the chance of drawing given ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import Flags, Floats, Ints, one_card
from trainer.base.errors import InputError
from trainer.game.cards import full_shoe
from trainer.game.rules import INFINITE, Rules


class TooFewCardsError(InputError):
    def __init__(self) -> None:
        super().__init__("too few cards are unseen: they could run out before the round is finished")


@dataclass(frozen=True)
class Unseen:
    counts: Floats  # by value, A to T; fractions stand for an average shoe
    depletes: int = 1  # 0 for an infinite deck

    @classmethod
    def full(cls, rules: Rules) -> "Unseen":
        return cls(np.array(full_shoe(rules.decks or 1), float), int(rules.decks != INFINITE))

    @classmethod
    def of(cls, counts: Sequence[float]) -> "Unseen":
        return cls(np.array(counts, float))

    @property
    def whole(self) -> bool:
        return bool((self.counts == np.round(self.counts)).all())

    def plus(self, cards: Ints | Floats) -> "Unseen":
        return Unseen(self.counts + self.depletes * cards, self.depletes)

    def less(self, value: int, times: int = 1) -> "Unseen":
        return self.plus(-times * one_card(value))

    def holds(self, removed: Ints) -> Flags:
        return np.asarray(
            (self.depletes * removed < self.counts + self.depletes - 1e-9).all(axis=1) | (not self.depletes)
        )

    def next_card(self, removed: Ints) -> Floats:
        """For each row of removed cards, the chance of each value."""
        left = np.maximum(self.counts - self.depletes * removed, 0)
        return np.asarray(left / np.maximum(left.sum(axis=1, keepdims=True), 1e-300))

    def chance(self, drawn: Ints) -> Floats:
        """For each row, the chance of drawing those cards in one given order."""
        size = drawn.sum(axis=1)
        steps = self.depletes * np.arange(size.max(initial=0))
        falling = np.cumprod(np.maximum(np.append(self.counts, self.counts.sum())[:, None] - steps, 0), axis=1)
        falling = np.hstack([np.ones((11, 1)), falling])
        return np.asarray(falling[np.arange(10), drawn].prod(axis=1) / np.maximum(falling[10, size], 1e-300))
