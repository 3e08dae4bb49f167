"""What a finished hand is paid, and how much of the dealer's hand that takes."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

from trainer.game.cards import Card
from trainer.game.events import Outcome
from trainer.game.hand import Hand, is_natural, total
from trainer.game.rules import Rules

Payout = tuple[Outcome, Fraction]
PUSH: Payout = Outcome.PUSH, Fraction(0)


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
    if hand.total == points or (points == 22 and rules.differences.dealer_22_pushes):
        return PUSH
    if points > 21 or hand.total > points:
        return Outcome.WIN, hand.stake
    return Outcome.LOSE, -hand.at_risk


def _at_once(rules: Rules, hand: Hand) -> Payout | None:
    """A result that stands whatever the dealer holds."""
    if hand.surrendered and rules.surrenders_early:
        return Outcome.SURRENDER, -hand.bet / 2
    if hand.total != 21:
        return None
    earns = not hand.doubled and (not hand.split or rules.split_hands_earn_bonuses)
    if bonus := earns and rules.bonuses.for_cards(hand.cards):
        return Outcome.BONUS, hand.bet * bonus
    if not rules.differences.every_21_wins:
        return None
    return (Outcome.BLACKJACK, hand.bet * rules.blackjack_pays) if hand.blackjack else (Outcome.WIN, hand.stake)


def _on_its_own(rules: Rules, hand: Hand) -> Payout | None:
    """The result of a hand that only a dealer blackjack could change."""
    if at_once := _at_once(rules, hand):
        return at_once
    if hand.surrendered:
        return Outcome.RESCUE if hand.doubled else Outcome.SURRENDER, -hand.stake / 2
    if hand.blackjack:
        return Outcome.BLACKJACK, hand.bet * rules.blackjack_pays
    if hand.total > 21:
        return Outcome.BUST, -hand.at_risk
    return (Outcome.CHARLIE, hand.bet) if len(hand.cards) == rules.charlie else None


def _against_blackjack(rules: Rules, hand: Hand) -> Payout:
    if at_once := _at_once(rules, hand):
        return at_once
    if hand.blackjack:
        return PUSH
    if rules.hole_card == "none-original-only":
        return (Outcome.LOSE, -hand.bet) if hand is hand.family[0] else PUSH
    return Outcome.LOSE, -hand.at_risk
