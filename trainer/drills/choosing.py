"""Chooses the next question: one about a weak cell, and one that cannot be guessed."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.strategy import Strategy
from trainer.drills.script import Practice
from trainer.game.cards import UPCARDS
from trainer.game.shoe import cut_card_place

WEAK_SHARE = 0.5
FOCUS_SHARE = 0.6
_MOST_URGENT = 12


class Targets:
    """The run's focus if it has one, and otherwise weak cells about half the time. Both keep to `cells`."""

    def __init__(self, practice: Practice[Any], cells: Collection[Spot], weak_among: Collection[Spot] | None = None):
        self._practice, self._rng, self._cells = practice, practice.rng, cells
        # A special case from another chart, such as a 16 of four cards, stands for its whole cell.
        focus = [spot if spot in cells else spot._replace(case="") for spot in practice.focus]
        self._focus = [spot for spot in focus if spot in cells]
        among = cells if weak_among is None else weak_among
        self._weak = [] if self._focus else [spot for spot in practice.weak() if spot in among]
        self._waiting: list[Spot] = []
        self._unasked = set(self._focus)

    def pick(self) -> Spot | None:
        """None leaves the choice to the drill."""
        rng = self._rng
        if self._focus:
            return self._in_focus()
        # One or two weak cells must not fill half a run.
        if rng.random() >= min(WEAK_SHARE, len(self._weak) / 6):
            return None
        if not self._waiting:
            self._waiting = self._weak[:_MOST_URGENT]
            self._weak = self._weak[_MOST_URGENT:] + self._waiting
            rng.shuffle(self._waiting)
        return self._waiting.pop()

    def _in_focus(self) -> Spot | None:
        """Each cell comes once before any comes again, and a run that is long enough leaves none out."""
        rng, practice = self._rng, self._practice
        is_pressed = 0 < practice.options.length - practice.done <= len(self._unasked)
        if not is_pressed and rng.random() >= FOCUS_SHARE:
            return self._beside(rng.choice(self._focus))
        self._waiting = self._waiting or rng.sample(self._focus, len(self._focus))
        self._unasked.discard(self._waiting[-1])
        return self._waiting.pop()

    def _beside(self, spot: Spot) -> Spot | None:
        """One cell alone would be the same answer every time, so its neighbours are mixed in."""
        if spot == INSURANCE_SPOT:
            return None
        column = UPCARDS.index(spot.up)
        near = [spot._replace(row=spot.row + step) for step in (-1, 1)]
        near += [spot._replace(up=up) for up in UPCARDS[max(0, column - 1) : column + 2]]
        return self._rng.choice([each for each in near if each in self._cells])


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
    return {strategy.decks_left(rules.cards - gone) for gone in range(deepest + 1)}
