"""Chooses questions so that looking at them matters."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from fractions import Fraction
from random import Random
from typing import TypeVar

from trainer.counting.strategy import Strategy
from trainer.game.shoe import cut_card_place

T = TypeVar("T")
CANDIDATES = 10  # as a rule, more would take a frame's time
_SHORT_LIST = 12


def hard_to_guess(
    rng: Random, make: Callable[[], T], guesses: Callable[[T], Collection[Hashable]], among: int = CANDIDATES
) -> T:
    """One of several questions from `make`. `guesses` names the blind answers that would pass a question.

    It builds a short list on which no guess does well, by adding each time the question that helps the leading
    guesses least, and draws from that. Nothing is remembered, so one answer says nothing about the next.
    """
    candidates = [make() for _ in range(among)]
    passing = [guesses(candidate) for candidate in candidates]
    passes: Counter[Hashable] = Counter()
    short_list = []
    for _ in range(_SHORT_LIST):
        helps = [sum(2 ** passes[guess] for guess in each) for each in passing]
        least = helps.index(min(helps))
        passes.update(passing[least])
        short_list.append(candidates[least])
    return rng.choice(short_list)


def tray_readings(strategy: Strategy) -> set[Fraction]:
    """Every number of decks left that the user's convention can give in this game."""
    rules = strategy.rules
    deepest = max(cut_card_place(rules), rules.cards // 2)
    return {strategy.convention.decks_left(rules.cards - gone) for gone in range(deepest + 1)}
