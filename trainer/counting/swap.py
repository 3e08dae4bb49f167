"""The choice in Blackjack Switch: which pairing of four cards is worth more."""

from collections.abc import Mapping, Sequence

from trainer.game.cards import Card
from trainer.game.hand import Action, Situation, is_natural

HandValues = Mapping[int, Mapping[tuple[int, int], float]]  # by upcard, then by two values in ascending order
NATURAL = (0, 0)  # a blackjack as dealt; an ace and a ten stand for the plain 21
NEAR = 0.02  # of one bet: closer than this, the count and the other cards decide, so either choice is accepted


def pairings(situation: Situation) -> dict[Action, list[tuple[Card, Card]]]:
    (a, b), (c, d) = situation.cards, situation.other
    return {Action.KEEP: [(a, b), (c, d)], Action.SWITCH: [(a, d), (c, b)]}


def swap_values(values: HandValues, situation: Situation) -> dict[Action, float]:
    def worth(cards: Sequence[Card], action: Action) -> float:
        low, high = sorted(card.value for card in cards)
        return values[situation.up.value][NATURAL if action is Action.KEEP and is_natural(cards) else (low, high)]

    return {action: sum(worth(cards, action) for cards in hands) for action, hands in pairings(situation).items()}
