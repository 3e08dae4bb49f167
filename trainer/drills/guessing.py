"""Chooses questions so that looking at them matters."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from fractions import Fraction
from random import Random
from typing import TypeVar

from trainer.counting.strategy import Strategy
from trainer.game.shoe import cut_card_place

T = TypeVar("T")
_CANDIDATES = 10  # more would take a frame's time


def hard_to_guess(rng: Random, make: Callable[[], T], guesses: Callable[[T], Collection[Hashable]]) -> T:
    """One of several questions from `make`. `guesses` names the blind answers that would pass a question.

    A question is the likelier, the fewer guesses pass it and the more seldom those pass the others. Nothing is
    remembered, so one answer says nothing about the next.
    """
    candidates = [make() for _ in range(_CANDIDATES)]
    passing = [guesses(candidate) for candidate in candidates]
    passes = Counter(guess for each in passing for guess in each)
    weights = [1 / (len(each) ** 3 * max(passes[guess] for guess in each)) for each in passing]
    return rng.choices(candidates, weights)[0]


def tray_readings(strategy: Strategy) -> set[Fraction]:
    """Every number of decks left that the user's convention can give in this game."""
    rules = strategy.rules
    deepest = max(cut_card_place(rules), rules.cards // 2)
    return {strategy.convention.decks_left(rules.cards - gone) for gone in range(deepest + 1)}
