"""The running count. A try shows its few cards together, with no clock, and a test deals them one by one."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

from trainer.base.numbers import signed
from trainer.base.words import listed
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.drills.asking import dwell
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.picture import Flash, Notice, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.running_count import READY_AWAY_MS, after_ready_signal, ask_running_count, count_question, review
from trainer.drills.script import Ask, Script, Show
from trainer.drills.spoken import Stated
from trainer.game.cards import Card

PACE_MS = 2000
_TRIES = 200


class CountWalk(NamedTuple):
    """Some cards, and where they take the count."""

    helped: int  # cards in a try
    cards: int
    direction: Callable[[Strategy], Fraction | int]  # the sign of the cards' sum
    start: Callable[[Strategy, Fraction], Fraction]  # given that sum


def _off_the_top(strategy: Strategy, _: Fraction) -> Fraction:
    return strategy.system.initial_count(strategy.rules.decks)


_WALKS = {
    "up": CountWalk(1, 3, lambda _: 1, _off_the_top),
    "below zero": CountWalk(1, 4, lambda _: -1, lambda *_: Fraction(0)),
    "further down": CountWalk(2, 4, lambda _: -1, lambda *_: Fraction(-2)),
    "up through zero": CountWalk(2, 5, lambda _: 1, lambda strategy, rise: strategy.system.step - rise),
    "back to zero": CountWalk(3, 6, lambda _: -1, lambda _, rise: -rise),
    "drift": CountWalk(3, 6, lambda strategy: strategy.system.imbalance, _off_the_top),
}


def points(name: str, strategy: Strategy) -> list[TaughtPoint]:
    return [TaughtPoint(list(_WALKS).index(name), partial(_ask, strategy, _WALKS[name]))]


def _ask(strategy: Strategy, walk: CountWalk, rng: Random, is_helped: bool) -> Script:
    system, size = strategy.system, walk.helped if is_helped else walk.cards
    direction = 1 if walk.direction(strategy) > 0 else -1
    for _ in range(_TRIES):
        cards = rng.sample(system.deck.cards, size)
        if direction * system.count(cards) >= min(size, 2) * system.step:
            break
    start, serial = walk.start(strategy, system.count(cards)), rng.getrandbits(20)
    if is_helped:
        picture = Picture(Flash(tuple(cards), serial), (("Count so far", signed(start)),))
        hint = f"Start from {signed(start)}, and add {listed([signed(system.tag(card)) for card in cards])}."
        ask = Ask(picture, "What is the running count now?", hint=hint)
        yield from dwell(picture, (yield from ask_running_count(system, cards, start, ask)))
    else:
        yield from count_in_turn(system, cards, start, PACE_MS, serial)


def count_in_turn(system: System, cards: Sequence[Card], start: Fraction, pace_ms: int, serial: int) -> Script:
    shows = [Show(Picture(Flash((card,), serial + place)), pace_ms) for place, card in enumerate(cards)]
    yield from after_ready_signal(Notice(f"Count from {signed(start)}"), READY_AWAY_MS, shows, Stated(start=start))
    pace = CardsQuestion(pace_ms=pace_ms, group=1)
    verdict = yield from ask_running_count(system, cards, start, count_question(0), pace)
    yield from review(system, cards, start, verdict)
