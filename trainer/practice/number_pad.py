"""The number pad's keys in an eyes-free drill."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.drills.asking import KEYS
from trainer.drills.script import Ask
from trainer.game.hand import Action
from trainer.practice.offers import Offer
from trainer.practice.run import LOST_KEY

REPEAT_KEY, STOP_KEY = "*", "/"
LOST_ENTRY = "."  # with Enter, it says "I lost count": every single key has a job already
# A play keeps its digit in every question, so a digit pressed too soon is never taken for another play.
DIGITS = {
    Action.HIT: "1",
    Action.STAND: "2",
    Action.DOUBLE: "3",
    Action.SPLIT: "4",
    Action.SURRENDER: "5",
    Action.RESCUE: "5",
    Action.INSURE: "6",
    Action.DECLINE: "0",
    Action.PLAY_ON: "0",
}
_CAPS = {KEYS[action].key: digit for action, digit in DIGITS.items()}
_CAPS |= {"space": "Enter", LOST_KEY: "Point, Enter"}


def digits_for(ask: Ask) -> dict[str, Action]:
    """The plays that are allowed, by their digits."""
    offered = {key.value for key in ask.keys}
    return {digit: action for action, digit in DIGITS.items() if action in offered}


def with_digits(offers: Sequence[Offer]) -> list[Offer]:
    return [replace(offer, cap=_CAPS.get(offer.key, offer.cap)) for offer in offers]
