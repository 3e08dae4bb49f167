"""A casino's dealer does not wait long. A play is taken out of a slow player's hands, but a bet never is."""

from dataclasses import replace

from trainer.drills.script import Ask, Hurry
from trainer.game.hand import INSURANCE, Action, Situation

PATIENCE_MS = 5000
LIMIT_MS = 15_000
_DOING_NOTHING = (Action.STAND, Action.DECLINE, Action.PLAY_ON, Action.KEEP)


def hurried_bet(ask: Ask) -> Ask:
    return replace(ask, hurry=Hurry(PATIENCE_MS, "“Your bet, please.”"))


def hurried_play(ask: Ask, situation: Situation) -> Ask:
    words = "“Insurance? Last call.”" if situation.allowed == INSURANCE else "“Your play, please.”"
    return replace(ask, hurry=Hurry(PATIENCE_MS, words), limit_ms=LIMIT_MS)


def doing_nothing(situation: Situation) -> Action:
    """What the dealer takes silence for."""
    return next(action for action in _DOING_NOTHING if action in situation.allowed)
