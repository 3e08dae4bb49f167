"""Playing cards and their notation."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainer.base.errors import CardError

RANKS = tuple("A23456789TJQK")
SUITS = tuple("shdc")
DECK_SIZE = 52
CARDS_A_HAND = 2.7  # on average
ACE = 1
TEN = 10
VALUES = tuple(range(ACE, TEN + 1))
UPCARDS = (*range(2, TEN + 1), ACE)  # in the order of a chart's columns

_VALUE = {rank: min(place, TEN) for place, rank in enumerate(RANKS, 1)}
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[a2-9tjqk])([shdc]?)")


class Card(NamedTuple):
    rank: str
    suit: str = ""  # empty when typed without one

    @property
    def value(self) -> int:
        """1 for an ace, 10 for a ten or a court."""
        return _VALUE[self.rank]

    @property
    def red(self) -> bool:
        return self.suit in ("h", "d")

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def value_name(value: int) -> str:
    """How charts write a card value: A, 2 ... 9, T."""
    return RANKS[value - 1]


def parse_card(text: str) -> Card:
    match = _CARD.fullmatch(text.strip().lower().translate(_SYMBOLS))
    if not match:
        raise CardError(f"{text!r} is not a card: use A, 2-10, T, J, Q or K, with or without a suit (Ks, K♠)")
    return Card(match[1].upper().replace("10", "T"), match[2])


def parse_cards(text: str) -> list[Card]:
    return [parse_card(word) for word in text.replace(",", " ").split()]


def names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def full_shoe(decks: int) -> list[int]:
    """How many cards of each value, A to T."""
    return [4 * decks] * 9 + [16 * decks]


def check_in_shoe(cards: Sequence[Card], decks: int) -> None:
    """Refuse cards that a shoe of this size cannot have dealt."""
    for value, most in zip(VALUES, full_shoe(decks), strict=True):
        if (held := sum(card.value == value for card in cards)) > most:
            raise CardError(f"{held} cards of value {value_name(value)}, but with decks={decks} there are {most}")
