"""Rough chances in an average shoe, for sentences. They need no numpy, and tests hold them to the exact analysis."""

from functools import cache

from trainer.game.cards import ACE, TEN, VALUES, Deck
from trainer.game.hand import dealer_draws
from trainer.game.rules import Rules

ROUND_CHANCES = {
    "one time in twelve": 1 / 12,
    "one time in eight": 1 / 8,
    "one time in six": 1 / 6,
    "one time in five": 1 / 5,
    "one time in four": 1 / 4,
    "three times in ten": 3 / 10,
    "one time in three": 1 / 3,
    "four times in ten": 4 / 10,
    "half the time": 1 / 2,
    "six times in ten": 6 / 10,
    "two times in three": 2 / 3,
    "seven times in ten": 7 / 10,
    "three times in four": 3 / 4,
    "five times in six": 5 / 6,
    "nine times in ten": 9 / 10,
}


def how_often(chance: float) -> str:
    """Such as `about four times in ten`."""
    nearest = min(ROUND_CHANCES, key=lambda words: abs(ROUND_CHANCES[words] - chance))
    return f"about {nearest}"


def player_bust_chance(deck: Deck, hard_total: int) -> float:
    return sum(deck.share(value) for value in VALUES if hard_total + value > 21)


@cache
def dealer_bust_chance(rules: Rules, up: int) -> float:
    """After any peek. A 22 that only pushes is left out."""
    highest_safe = 22 if rules.differences.dealer_22_pushes else 21
    shares = {value: rules.deck.share(value) for value in VALUES}

    @cache
    def from_here(hard_total: int, has_ace: bool) -> float:
        held = [hard_total - ACE, ACE] if has_ace else [hard_total]  # any cards with the same total will do
        if not dealer_draws(rules, held):
            return float(hard_total > highest_safe)
        return sum(share * from_here(hard_total + value, has_ace or value == ACE) for value, share in shares.items())

    hole_cards = {value: share for value, share in shares.items() if not (rules.peeks and {up, value} == {ACE, TEN})}
    busts = sum(share * from_here(up + value, ACE in (up, value)) for value, share in hole_cards.items())
    return busts / sum(hole_cards.values())
