"""Counting where cards are missing from the deck: the start, the true count of a fresh shoe, and the ramp."""

from functools import partial
from random import Random

from trainer.base.numbers import signed
from trainer.counting.betting import Betting
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import shuffled
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.plain_questions import ask_plainly
from trainer.drills.lessons.points import dividing, ramp
from trainer.drills.picture import Flash, Picture
from trainer.drills.script import Ask, Script
from trainer.drills.skills import Skill


def points(name: str, strategy: Strategy, betting: Betting) -> list[TaughtPoint]:
    if name == "start":
        return [TaughtPoint(0, partial(_ask_from_the_top, strategy, size)) for size in (1, 2, 3)]
    if name == "fresh shoe":
        return [TaughtPoint(0, partial(_ask_of_a_fresh_shoe, strategy)), *dividing.points("negative", strategy)]
    return ramp.points(name, strategy, betting)


def _ask_from_the_top(strategy: Strategy, size: int, rng: Random, is_helped: bool) -> Script:
    rules, start = strategy.rules, strategy.fresh_shoe.running
    cards = tuple(shuffled(rng, rules.decks, size, rules.deck))
    picture = Picture(
        Flash(cards, rng.getrandbits(20)), (("After a shuffle", "The first cards" if size > 1 else "The first card"),)
    )
    hint = f"Start from {signed(start)}, and add each tag." if is_helped else ""
    ask, end = (
        Ask(picture, "What is the running count now?", wants=Skill.RUNNING_COUNT, hint=hint),
        start + strategy.system.count(cards),
    )
    return ask_plainly(ask, end, f"You start at {signed(start)}, so the running count is {signed(end)}.")


def _ask_of_a_fresh_shoe(strategy: Strategy, _: Random, is_helped: bool) -> Script:
    return dividing.ask_true_count(strategy, strategy.fresh_shoe, "Divide as usual, and keep the minus." * is_helped)
