"""What a finished hand is paid, and how much of the dealer's hand that takes."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

from trainer.game.cards import Card
from trainer.game.events import Outcome
from trainer.game.hand import Hand, is_natural, total
from trainer.game.rules import Rules

Payout = tuple[Outcome, Fraction]


class Need(IntEnum):
    NOTHING = 0
    SECOND_CARD = 1
    WHOLE_HAND = 2


def need(rules: Rules, hand: Hand, blackjack_possible: bool) -> Need:
    own = _on_its_own(rules, hand)
    if own is None:
        return Need.WHOLE_HAND
    at_stake = blackjack_possible and own[1] != _against_blackjack(rules, hand)[1]
    return Need.SECOND_CARD if at_stake else Need.NOTHING


def payout(rules: Rules, hand: Hand, dealer: Sequence[Card]) -> Payout:
    if is_natural(dealer):
        return _against_blackjack(rules, hand)
    if own := _on_its_own(rules, hand):
        return own
    points = total(dealer)[0]
    if points > 21 or hand.total > points:
        return Outcome.WIN, hand.bet + hand.double
    if hand.total == points:
        return Outcome.PUSH, Fraction(0)
    return Outcome.LOSE, -hand.bet - hand.double


def _on_its_own(rules: Rules, hand: Hand) -> Payout | None:
    """The result of a hand that only a dealer blackjack could change."""
    if hand.surrendered:
        return Outcome.SURRENDER, -hand.bet / 2
    if hand.blackjack:
        return Outcome.BLACKJACK, hand.bet * rules.blackjack_pays
    if hand.total > 21:
        return Outcome.BUST, -hand.bet - hand.double
    return None


def _against_blackjack(rules: Rules, hand: Hand) -> Payout:
    if hand.blackjack:
        return Outcome.PUSH, Fraction(0)
    if rules.hole_card == "none-original-only":
        return (Outcome.LOSE, -hand.bet) if hand is hand.family[0] else (Outcome.PUSH, Fraction(0))
    return Outcome.LOSE, -hand.bet - hand.double
