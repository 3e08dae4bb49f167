"""The cards not yet seen, and the chance of drawing given ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import Floats, Ints, one_card
from trainer.base.errors import InputError
from trainer.game.rules import INFINITE, Rules

_NONE_LEFT = 1e-9  # of a card: what rounding leaves of an average shoe's last one


class TooFewCardsError(InputError):
    def __init__(self) -> None:
        super().__init__("too few cards are unseen: they could run out before the round is finished")


@dataclass(frozen=True)
class Unseen:
    counts: Floats  # by value, A to T; fractions stand for an average shoe
    depletes: int = 1  # 0 for an infinite deck

    @classmethod
    def full(cls, rules: Rules) -> "Unseen":
        return cls(np.array(rules.deck.by_value(rules.decks or 1), float), int(rules.decks != INFINITE))

    @classmethod
    def of(cls, counts: Sequence[float]) -> "Unseen":
        return cls(np.array(counts, float))

    @property
    def whole(self) -> bool:
        return bool((self.counts == np.round(self.counts)).all())

    def share(self, value: int) -> float:
        return float(self.counts[value - 1] / self.counts.sum())

    def plus(self, cards: Ints | Floats) -> "Unseen":
        return Unseen(self.counts + self.depletes * cards, self.depletes)

    def less(self, value: int, times: int = 1) -> "Unseen":
        return self.plus(-times * one_card(value))

    def next_card(self, removed: Ints) -> Floats:
        """For each row of removed cards, the chance of each value."""
        left = np.maximum(self.counts - self.depletes * removed, 0)
        left /= np.maximum(left @ np.ones((10, 1)), 1e-300)
        return left

    def chance(self, drawn: Ints) -> Floats:
        """For each row, the chance of drawing those cards in one given order."""
        size = drawn @ np.ones(10, np.intp)
        steps = self.depletes * np.arange(size.max(initial=0))
        left = np.append(self.counts, self.counts.sum())[:, None] - steps
        falling = np.ones((11, len(steps) + 1))
        falling[:, 1:] = np.cumprod(np.where(left > _NONE_LEFT, left, 0), axis=1)
        ways = falling.take(drawn.T + np.arange(10)[:, None] * falling.shape[1]).prod(axis=0)
        return np.asarray(ways / np.maximum(falling[10].take(size), 1e-300))
