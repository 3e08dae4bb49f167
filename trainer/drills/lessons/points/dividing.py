"""The true count, one difficulty at a time. A page's example and its questions come from the same sums."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

from trainer.base.numbers import shown, signed
from trainer.base.words import counted
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.asking import dwell, logged_count
from trainer.drills.choosing import tray_readings
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.picture import Flash, Picture, Tray
from trainer.drills.questions import TrayQuestion
from trainer.drills.running_count import ask_running_count
from trainer.drills.script import Ask, Graded, Reply, Script
from trainer.drills.skills import Skill

_HIGHEST_TRUE, _HIGHEST_RUNNING = 6, 20


@dataclass(frozen=True)
class WorkedSum:
    running: int
    decks: Fraction
    by: Fraction  # the decks, in the system's own measure
    unseen: int

    @property
    def exact(self) -> Fraction:
        return self.running / self.by

    @property
    def count(self) -> Count:
        return Count(Fraction(self.running), self.unseen)


class SumKind(NamedTuple):
    example: tuple[float, float]  # a small sum that is easy to follow: what it divides by, and what it comes to
    has_remainder: bool = False
    by_halves: bool = False

    @property
    def sign(self) -> int:
        return 1 if self.example[1] > 0 else -1


ROUNDING = {"floor": "down", "truncate": "toward zero", "round": "to the nearest whole number"}
KINDS = {
    "whole": SumKind((3, 4)),
    "remainder": SumKind((2, 3.5), has_remainder=True),
    "negative": SumKind((4, -2)),
    "negative remainder": SumKind((2, -2.5), has_remainder=True),
    "halves": SumKind((1.5, 4), by_halves=True),
    "by eye": SumKind((2, 5)),
    "count on": SumKind((3, 3)),
}


def divisions(name: str, strategy: Strategy) -> list[WorkedSum]:
    """There are none where the game has no such sum: one deck, judged by halves, leaves no remainder."""
    kind, found, divisor = KINDS[name], [], strategy.system.divisor or 1
    readings = sorted(decks for decks in tray_readings(strategy) if (4 * decks).denominator == 1)
    plainest = min((decks / divisor).denominator for decks in readings)
    for decks in readings:
        by, unseen = decks / divisor, int(decks * strategy.rules.deck.size)
        if by.denominator == (2 if kind.by_halves else plainest):
            sums = (WorkedSum(kind.sign * running, decks, by, unseen) for running in range(1, _HIGHEST_RUNNING + 1))
            found += [
                each
                for each in sums
                if 1 < abs(each.exact) <= _HIGHEST_TRUE and (each.exact.denominator > 1) == kind.has_remainder
            ]
    # Dividing by one shows nothing, and nor does an empty tray.
    real = [each for each in found if each.by != 1]
    return [each for each in real if each.decks < strategy.rules.decks] or real or ([] if name == "count on" else found)


def example(name: str, strategy: Strategy) -> WorkedSum | None:
    by, exact = KINDS[name].example
    return min(divisions(name, strategy), key=lambda each: (abs(each.by - by), abs(each.exact - exact)), default=None)


def picture_of(strategy: Strategy, count: Count) -> Picture:
    """The decks left are stated, unless the count is one to estimate."""
    rules, left = strategy.rules, shown(strategy.reading(count).decks)
    tray = Tray.of(rules, count.unseen, marked=not count.estimated)
    decks = ("Decks in play", str(rules.decks)) if count.estimated else ("Decks left", left)
    return Picture(tray, (("Running count", signed(count.running)), decks))


def points(name: str, strategy: Strategy) -> list[TaughtPoint]:
    shown_on_page = example(name, strategy)
    sums = [each for each in divisions(name, strategy) if each != shown_on_page]
    ask = partial(_count_on, strategy, sums) if name == "count on" else partial(_divide, strategy, name, sums)
    return [TaughtPoint(list(KINDS).index(name), ask)] if sums else []


def ask_true_count(strategy: Strategy, count: Count, hint: str = "") -> Script:
    picture = picture_of(strategy, count)
    reply: Reply = yield Ask(picture, "What is the true count?", wants=Skill.TRUE_COUNT, hint=hint)
    verdict = strategy.judge_true_count(count, reply.number)
    yield Graded(Skill.TRUE_COUNT, TrayQuestion(logged_count(strategy, count)), reply, verdict)
    yield from dwell(picture_of(strategy, replace(count, estimated=False)), verdict)


def _divide(strategy: Strategy, name: str, sums: Sequence[WorkedSum], rng: Random, is_helped: bool) -> Script:
    division = rng.choice(sums)
    count = replace(division.count, estimated=name == "by eye")
    yield from ask_true_count(strategy, count, _hint(name, division, strategy) if is_helped else "")


def _hint(name: str, division: WorkedSum, strategy: Strategy) -> str:
    divide = f"{signed(division.running)} by {shown(division.by)}"
    if KINDS[name].by_halves:
        return f"Double both numbers, and divide {signed(2 * division.running)} by {shown(2 * division.by)}."
    if KINDS[name].has_remainder:
        about, way = signed(round(float(division.exact), 1)), ROUNDING[strategy.convention.tc_rounding]
        return f"Dividing {divide} gives about {about}. Now round that {way}."
    if name == "by eye":
        return f"The tray leaves {counted(division.decks, 'deck')}, so divide {divide}."
    return f"Divide {divide}."


def _count_on(strategy: Strategy, sums: Sequence[WorkedSum], rng: Random, is_helped: bool) -> Script:
    system, division = strategy.system, rng.choice(sums)
    unclear = (0, division.exact - division.running)
    card = rng.choice([card for card in system.deck.cards if system.tag(card) not in unclear])
    facts = (("Running count", signed(division.running)), ("True count", signed(division.exact)))
    picture = Picture(Flash((card,), rng.getrandbits(20)), facts)
    hint = "Forget the true count, and add this card's tag to the running count." if is_helped else ""
    ask = Ask(picture, "This card comes next. What count do you keep now?", hint=hint)
    yield from dwell(picture, (yield from ask_running_count(system, [card], Fraction(division.running), ask)))
