"""What each play is worth in one situation."""

from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import hands
from trainer.analysis.splits import split_value
from trainer.analysis.unseen import TooFewCardsError, Unseen
from trainer.analysis.values import FIRST, SPLIT, Upcard
from trainer.game.cards import TEN
from trainer.game.errors import InputError
from trainer.game.hand import INSURANCE, Action, Situation, is_natural
from trainer.game.rules import Rules


@dataclass(frozen=True)
class PlayValues:
    """Per unit of the hand's first bet. After a peek, given that the dealer has no blackjack."""

    values: dict[Action, float]
    best: Action


def play_values(rules: Rules, situation: Situation, unseen: Unseen) -> PlayValues:
    """`unseen` lacks the hand and the upcard, and holds the hole card."""
    if unseen.counts.sum() < 1:
        raise TooFewCardsError
    values = _insurance(unseen) if situation.allowed == INSURANCE else _plays(rules, situation, unseen)
    return PlayValues(values, max(values, key=values.__getitem__))


def _insurance(unseen: Unseen) -> dict[Action, float]:
    tens = float(unseen.counts[TEN - 1] / unseen.counts.sum())
    return {Action.DECLINE: 0.0, Action.INSURE: (3 * tens - 1) / 2}


def _plays(rules: Rules, situation: Situation, unseen: Unseen) -> dict[Action, float]:
    held = [card.value for card in situation.cards]
    row, splits, split = hands().row(held), Action.SPLIT in situation.allowed, situation.hands > 1
    start = hands().row(held[:1]) if splits else row
    upcard = Upcard(rules, unseen.plus(hands().cards[row]), situation.up.value, [start])
    blackjack = float(upcard.blackjack[row])
    if rules.peeks and np.isclose(blackjack, 1):
        raise InputError("with these cards unseen the dealer has blackjack for certain, so no hand is played")
    own = upcard.values(SPLIT if split else FIRST)
    charge = blackjack * (split and rules.hole_card != "none")  # see Role.stake
    values = {
        Action.STAND: upcard.natural() if is_natural(situation.cards) and not split else own.stand[row] - charge,
        Action.HIT: own.hit[row] - charge,
        Action.DOUBLE: own.double[row] - charge,
        Action.SURRENDER: upcard.surrender()[row],
    }
    if splits:
        values[Action.SPLIT] = split_value(upcard, held[0], rules.max_hands - situation.hands + 1)
    if rules.peeks and is_natural(situation.cards) and not split:
        return {Action.STAND: float(rules.blackjack_pays)}
    allowed = {action: float(value) for action, value in values.items() if action in situation.allowed}
    if rules.peeks:
        return {action: upcard.given_no_blackjack(value, row) for action, value in allowed.items()}
    return allowed
