"""Three arranged hands at the table, with a guide. Nothing is graded or logged."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.drills.asking import KEYS
from trainer.drills.script import Ask, Key, Next, Part, Practice, Reply, Say, Script, Wait
from trainer.drills.spoken import Query
from trainer.drills.table import stacking
from trainer.drills.table.dealer import Dealer
from trainer.game.cards import parse_cards
from trainer.game.hand import Action, total
from trainer.game.round import Decision
from trainer.game.rules import Rules

_BET = Fraction(10)
_MIDDLE_SEAT = 4
_DEAL = Key("space", "Deal", "deal")


class GuidedHand(NamedTuple):
    cards: str  # in the order of the deal
    before: str
    after: str


HANDS = (
    GuidedHand(
        "5h 8d 3s Tc Kh",
        "We have bet $10 for you. Choose Deal to get your cards.",
        "You both have 18. That is a push, so you keep your bet.",
    ),
    GuidedHand(
        "Th 6d 4s Tc 9h",
        "Here comes another hand. Watch what the dealer has to do.",
        "The dealer had to hit 16, and bust. You win $10.",
    ),
    GuidedHand(
        "As 9d Kh 8c",
        "There is one more hand to play.",
        "An ace and a ten make a blackjack! At this table your bet of $10 wins $15.",
    ),
)
# By the player's total.
_ADVICE = {
    8: (Action.HIT, "Your cards add up to 8, so no card can bust you. Choose Hit."),
    18: (Action.STAND, "Now you have 18, and most cards would bust you. Choose Stand."),
    14: (Action.STAND, "You have 14, but the dealer's 6 often ends in a bust. Choose Stand, and let the dealer try."),
}


def script(practice: Practice[Any]) -> Script:
    rules = Rules(seat=_MIDDLE_SEAT)
    dealer = Dealer(replace(practice.strategy, rules=rules), practice.rng, lambda: practice.options, practice.telling)

    def decide(decision: Decision) -> Part[tuple[Action, Fraction | None]]:
        advised, hint = _ADVICE[total(decision.situation.cards)[0]]
        keys = (KEYS[Action.HIT], KEYS[Action.STAND])
        while True:
            reply: Reply = yield Ask(dealer.picture((decision.hand,)), "Hit or stand?", keys, hint=hint, places=keys)
            if reply.value == advised.value:
                yield Say()
                return advised, None
            yield Say("That would lose more often.")

    # The shuffle goes unseen, since the dealer would speak of a count.
    for _ in dealer.prepare():
        pass
    for hand in HANDS:
        stacking.deal_next(dealer.shoe, list(enumerate(parse_cards(hand.cards))))
        yield Ask(dealer.picture(), "Ready?", (_DEAL,), hint=hand.before, query=Query.READY)
        played = yield from dealer.deal({_MIDDLE_SEAT: _BET}, decide, {})
        yield Wait(dealer.picture(), hand.after)
        yield from dealer.clear(played)
        yield Next()
