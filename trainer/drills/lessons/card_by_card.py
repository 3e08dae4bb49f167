"""The running count with no clock: one card, and then the new count."""

from itertools import count
from typing import Any

from trainer.base.numbers import signed
from trainer.drills.asking import dwell
from trainer.drills.picture import Flash, Picture
from trainer.drills.running_count import ask_running_count
from trainer.drills.script import Ask, Next, Practice, Say, Script
from trainer.game.cards import DECK


def script(practice: Practice[Any]) -> Script:
    system = practice.strategy.system
    running = system.initial_count(practice.strategy.rules.decks)
    for serial in count():
        card = practice.rng.choice(DECK)
        picture = Picture(Flash((card,), serial), (("Count before this card", signed(running)),))
        hint = f"This card's tag is {signed(system.tag(card))}. Add that to {signed(running)}."
        yield Say()
        ask = Ask(picture, "What is the running count now?", hint=hint)
        verdict = yield from ask_running_count(system, [card], running, ask)
        yield from dwell(picture, verdict)
        running += system.tag(card)
        yield Next()
