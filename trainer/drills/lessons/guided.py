"""Arranged hands at the table, with a guide who says what to choose. Nothing is graded or logged."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from trainer.counting.sides import Sides
from trainer.drills.asking import KEYS, ask_about
from trainer.drills.script import Ask, Key, Next, Part, Practice, Reply, Say, Script, Wait
from trainer.drills.spoken import Query
from trainer.drills.table import stacking
from trainer.drills.table.dealer import Dealer
from trainer.game.cards import Card
from trainer.game.hand import PLAYS, SWAP, Action
from trainer.game.round import Decision
from trainer.game.rules import Rules

_BET = Fraction(10)
_MIDDLE_SEAT = 4
_ON_THE_PAD = (*PLAYS, Action.RESCUE)
_DEAL = Key("space", "Deal", "deal")


class GuidedHand(NamedTuple):
    cards: Sequence[Card]  # in the order of the deal
    before: str
    advice: Sequence[tuple[Action, str]]  # for each choice in turn
    after: str


def _table(own: Rules, surrenders: bool, shows_the_game: bool) -> Rules:
    """A beginner at Switch starts with one hand, until the lesson that shows the game."""
    plain = Rules(seat=_MIDDLE_SEAT, blackjack_pays=own.blackjack_pays, hit_soft_17=own.hit_soft_17)
    if shows_the_game or own.differences.hands_per_box == 1:
        plain = replace(plain.as_variant(own.variant), max_doubles=own.max_doubles)
    return replace(plain, surrender="late" if surrenders else "none")


def script(hands: Sequence[GuidedHand], shows_the_game: bool, practice: Practice[Any]) -> Script:
    advised = {action for hand in hands for action, _ in hand.advice}
    places = tuple(
        key for action, key in KEYS.items() if action in advised | {Action.HIT, Action.STAND} and action in _ON_THE_PAD
    )
    rules = _table(practice.strategy.rules, Action.SURRENDER in advised, shows_the_game)
    strategy = replace(practice.strategy, rules=rules, sides=Sides())
    dealer = Dealer(strategy, practice.rng, lambda: practice.options, practice.telling)

    def decide(advice: list[tuple[Action, str]], decision: Decision) -> Part[tuple[Action, Fraction | None]]:
        action, hint = advice.pop(0)
        hands = dealer.felt.box(decision.seat) if action in SWAP else (decision.hand,)
        ask = replace(ask_about(decision.situation, dealer.picture(hands)), hint=hint)
        if action in _ON_THE_PAD:
            ask = replace(ask, keys=tuple(key for key in places if key in ask.keys), places=places)
        while True:
            reply: Reply = yield ask
            if reply.value == action.value:
                yield Say()
                return action, None
            yield Say("Not this time.")

    # The shuffle goes unseen, since the dealer would speak of a count.
    for _ in dealer.prepare():
        pass
    for hand in hands:
        stacking.deal_next(dealer.shoe, list(enumerate(hand.cards)))
        yield Ask(dealer.picture(), "Ready?", (_DEAL,), hint=hand.before, query=Query.READY)
        played = yield from dealer.deal({_MIDDLE_SEAT: _BET}, partial(decide, list(hand.advice)), {})
        yield Wait(dealer.picture(), hand.after)
        yield from dealer.clear(played)
        yield Next()
