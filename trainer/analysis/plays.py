"""What each play is worth in one situation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import hands, one_card
from trainer.analysis.splits import split_values
from trainer.analysis.suits import completed, extra_prize, suit_chances
from trainer.analysis.unseen import TooFewCardsError, Unseen
from trainer.analysis.values import SPLIT, HandRole, Upcard
from trainer.base.errors import InputError
from trainer.counting.swap import pairings
from trainer.game.cards import TEN, Card, value_name
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation, is_natural
from trainer.game.rules import Rules


@dataclass(frozen=True)
class PlayValues:
    """Per unit of the hand's first bet."""

    values: dict[Action, float]  # as they stand when the choice is made
    after_peek: dict[Action, float]  # the same, but where an early surrender comes before a peek

    @property
    def best(self) -> Action:
        return max(self.values, key=self.values.__getitem__)


def play_values(rules: Rules, situation: Situation, unseen: Unseen) -> PlayValues:
    """`unseen` lacks the player's cards and the upcard, and holds the hole card."""
    if unseen.counts.sum() < 1:
        raise TooFewCardsError
    if situation.allowed == INSURANCE:
        tens = float(unseen.counts[TEN - 1] / unseen.counts.sum())
        values = {Action.DECLINE: 0.0, Action.INSURE: (3 * tens - 1) / 2}
    elif situation.allowed == SWAP:
        values = {
            action: sum(_best(rules, cards, situation.up, unseen, action is Action.SWITCH) for cards in pairing)
            for action, pairing in pairings(situation).items()
        }
    elif situation.allowed == EARLY_SURRENDER:
        values = dict(_plays(rules, Situation.dealt(rules, situation.cards, situation.up), unseen).values)
        values = {Action.SURRENDER: values.pop(Action.SURRENDER), Action.PLAY_ON: max(values.values())}
    else:
        return _plays(rules, situation, unseen)
    return PlayValues(values, values)


def _best(rules: Rules, cards: Sequence[Card], up: Card, unseen: Unseen, switched: bool) -> float:
    return max(_plays(rules, Situation.dealt(rules, cards, up), unseen, switched).values.values())


def _plays(rules: Rules, situation: Situation, unseen: Unseen, switched: bool = False) -> PlayValues:
    held = [card.value for card in situation.cards]
    row, splits, split = hands().row(held), Action.SPLIT in situation.allowed, situation.hands > 1
    start = hands().row(held[:1]) if splits else row
    upcard = Upcard(rules, unseen.plus(hands().cards[row]), situation.up.value, [start])
    blackjack = float(upcard.blackjack[row])
    if rules.peeks and np.isclose(blackjack, 1):
        raise InputError("with these cards unseen the dealer has blackjack for certain, so no hand is played")
    if is_natural(situation.cards) and not split and not switched:
        paid = {Action.STAND: float(rules.blackjack_pays) if rules.peeks else upcard.natural()}
        return PlayValues(paid, paid)
    role = HandRole(token=situation.token, doubled=situation.doubled)
    role = role.split_from(rules, held[0]) if split else role
    charge = blackjack * (split and rules.hole_card != "none")  # see HandRole.stake
    actions, columns = upcard.plays(role)
    values = dict(zip(actions, (columns[row] - charge).tolist(), strict=True))
    if splits:
        most = rules.max_hands - situation.hands + 1
        found = split_values(upcard, most, situation.token)[held[0]]
        # Blackjack's analyzers resplit whenever they may, and Spanish 21's only where it gains.
        values[Action.SPLIT] = max(found) if rules.differences.bonuses else found.with_resplits
        values[Action.SPLIT] += _split_by_known_suits(upcard, situation)
    if row in upcard.suited_draws(role):
        extra = extra_prize(rules, completed(situation.cards), [situation.up])
        values[Action.HIT] += extra * upcard.chance_of_21(row)
    elif role.earns_bonuses(rules):
        values[Action.STAND] += extra_prize(rules, situation.cards, [situation.up]) * (1 - blackjack)
    before = {action: value for action, value in values.items() if action in situation.allowed}
    if not rules.peeks:
        return PlayValues(before, before)
    after = {action: upcard.given_no_blackjack(value, row) for action, value in before.items()}
    if rules.surrenders_early and Action.SURRENDER in before:
        return PlayValues(before, after | {Action.SURRENDER: before[Action.SURRENDER]})
    return PlayValues(after, after)


def _split_by_known_suits(upcard: Upcard, situation: Situation) -> float:
    """What the suits of a pair add to its split, which is valued for any suits."""
    rules, role, value = upcard.rules, SPLIT, situation.cards[0].value
    resplits = rules.max_hands > situation.hands + 1
    draws = upcard.shoe.next_card(2 * one_card(value)[None])[0]

    def gain(first: Card, beside: Sequence[Card]) -> float:
        found = 0.0
        for row, draw in upcard.suited_draws(role).items():
            second = Card(value_name(sum(draw) - value)) if value in draw else None
            if second is None or (resplits and second.value == value):
                continue
            behind = upcard.values(role).best[row] - upcard.values(role).hit[row]
            for suit, chance in suit_chances(rules, [first, second], beside).items():
                extra = extra_prize(rules, completed([Card(first.rank, suit), Card(second.rank, suit)]), beside)
                found += draws[second.value - 1] * chance * max(extra * upcard.chance_of_21(row) - behind, 0)
        return float(found)

    pair = situation.cards
    return sum(gain(one, [other, situation.up]) - gain(Card(one.rank), []) for one, other in (pair, pair[::-1]))
