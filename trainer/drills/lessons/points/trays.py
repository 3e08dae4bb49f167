"""Reading the tray: its middle first, then whole decks on either side of that, and then the steps between."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.asking import dwell, graded_decks
from trainer.drills.choosing import tray_readings
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.picture import Picture, Tray
from trainer.drills.script import Ask, Reply, Script
from trainer.drills.skills import Skill
from trainer.drills.tray import fine_enough


def as_taught(strategy: Strategy) -> Strategy:
    """With the step that the tray's lesson asks for."""
    return fine_enough(strategy, "quarter" if strategy.convention.deck_resolution == "exact" else "own")


def points(name: str, strategy: Strategy) -> list[TaughtPoint]:
    strategy, decks = as_taught(strategy), strategy.rules.decks
    readings = sorted(tray_readings(strategy) - {decks})
    half = min(readings, key=lambda left: abs(2 * left - decks))
    if name == "half":
        return [TaughtPoint(0, partial(_ask, strategy, [half]))]
    side = [left for left in readings if (left > half if name == "low stack" else left < half)]
    kinds = ([left for left in side if (left.denominator == 1) == is_whole] for is_whole in (True, False))
    return [TaughtPoint(level, partial(_ask, strategy, kind)) for level, kind in enumerate(kinds, 1) if kind]


def _ask(strategy: Strategy, readings: Sequence[Fraction], rng: Random, is_helped: bool) -> Script:
    rules = strategy.rules
    unseen = int(rng.choice(readings) * rules.deck.size)
    count = Count(strategy.system.initial_count(rules.decks), unseen, estimated=True)
    yield from ask_decks(strategy, count, is_helped)


def ask_decks(strategy: Strategy, count: Count, is_helped: bool = False) -> Script:
    rules = strategy.rules
    tray, facts = Tray.of(rules, count.unseen, is_helped), (("Decks in play", str(rules.decks)),)
    hint = f"Read the decks in the tray from the scale, and take them from {rules.decks}." if is_helped else ""
    grain = strategy.deck_step
    reply: Reply = yield Ask(Picture(tray, facts), "How many decks are left?", grain=grain, wants=Skill.TRAY, hint=hint)
    graded = graded_decks(strategy, count, reply)
    yield graded
    yield from dwell(Picture(replace(tray, marked=True), facts), graded.verdict)
