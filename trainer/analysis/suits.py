"""What suits add to a 6-7-8 or a 7-7-7. The rest of the analysis knows only values, and pays the mixed prize.

A card whose suit is not known is equally likely to be any card of its rank in the full shoe that is not known.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from trainer.game.bonuses import Suiting
from trainer.game.cards import SUITS, Card, value_name
from trainer.game.rules import Rules


def suit_chances(rules: Rules, cards: Sequence[Card], beside: Sequence[Card] = ()) -> dict[str, float]:
    """For each suit, the chance that all these cards have it. Those `beside` them are out of the shoe too."""
    chances = {}
    for suit in SUITS:
        known = [card for card in (*cards, *beside) if card.suit and rules.decks]
        of_rank = Counter(card.rank for card in known)
        of_suit = Counter(card.rank for card in known if card.suit == suit)
        chance, copies = 1.0, rules.decks or 1
        for card in cards:
            if card.suit:
                chance *= card.suit == suit
                continue
            chance *= max(copies - of_suit[card.rank], 0) / max(len(SUITS) * copies - of_rank[card.rank], 1)
            if rules.decks:
                of_rank[card.rank] += 1
                of_suit[card.rank] += 1
        chances[suit] = chance
    return chances


def extra_prize(rules: Rules, cards: Sequence[Card], beside: Sequence[Card] = ()) -> float:
    """What a 21 of these cards earns on average, beyond the prize for mixed suits."""
    values = [card.value for card in cards]
    mixed = rules.bonuses.for_values(values) or 0
    extras = {suit: (rules.bonuses.for_values(values, Suiting.of([Card("", suit)])) or 0) - mixed for suit in SUITS}
    if not any(extras.values()):
        return 0.0
    return sum(chance * float(extras[suit]) for suit, chance in suit_chances(rules, cards, beside).items())


def completed(cards: Sequence[Card]) -> list[Card]:
    """Two cards that draw to a bonus, and the third that makes it."""
    return [*cards, Card(value_name(21 - sum(card.value for card in cards)))]


@lru_cache(256)
def suitings(rules: Rules, draw: tuple[int, int]) -> dict[Suiting, tuple[float, float]]:
    """For two cards of these values, the chance of each suiting that they can have, and then its extra prize."""
    found: dict[Suiting, tuple[float, float]] = {}
    for suit, chance in suit_chances(rules, [Card(value_name(value)) for value in draw]).items():
        cards = [Card(value_name(value), suit) for value in draw]
        if chance:
            so_far, _ = found.get(Suiting.of(cards), (0.0, 0.0))
            found[Suiting.of(cards)] = so_far + chance, extra_prize(rules, completed(cards))
    return {Suiting.MIXED: (1 - sum(chance for chance, _ in found.values()), 0.0)} | dict(sorted(found.items())[::-1])
