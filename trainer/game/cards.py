"""Playing cards and their notation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trainer.base.errors import CardError

RANKS = tuple("A23456789TJQK")
SUITS = tuple("shdc")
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


@dataclass(frozen=True)
class Deck:
    """One card of each of these ranks in every suit."""

    ranks: tuple[str, ...]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(rank, suit) for suit in SUITS for rank in self.ranks)

    @cached_property
    def size(self) -> int:
        return len(self.cards)

    @property
    def ranks_with_ace_last(self) -> tuple[str, ...]:
        return (*self.ranks[1:], self.ranks[0])

    @cached_property
    def missing(self) -> tuple[Card, ...]:
        """The cards that were taken out of a standard deck."""
        return tuple(card for card in STANDARD_DECK.cards if card.rank not in self.ranks)

    def by_value(self, decks: int = 1) -> list[int]:
        """How many cards of each value, A to T, so many decks hold."""
        return [decks * len(SUITS) * len(self.ranks_of(value)) for value in VALUES]

    def share(self, value: int) -> float:
        return len(self.ranks_of(value)) / len(self.ranks)

    def ranks_of(self, value: int) -> list[str]:
        return [rank for rank in self.ranks if _VALUE[rank] == value]

    def could_be(self, typed: Card) -> list[Card]:
        """A card without a suit may be of any, and a `T` where there are no ten-spots may be any court."""
        ranks = [typed.rank] if typed.rank in self.ranks else self.ranks_of(typed.value)
        return [Card(rank, suit) for rank in ranks for suit in typed.suit or SUITS]


STANDARD_DECK = Deck(RANKS)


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


def check_in_shoe(cards: Sequence[Card], deck: Deck, decks: int, by_suit: bool = False) -> None:
    """Refuse cards that a shoe of this size cannot have dealt. Check them `by_suit` where suits are paid for."""
    for value, most in zip(VALUES, deck.by_value(decks), strict=True):
        if (held := sum(card.value == value for card in cards)) > most:
            raise CardError(f"{held} cards of value {value_name(value)}, but with decks={decks} there are {most}")
    for card, held in Counter(cards).items() if by_suit else ():
        if card.suit and held > (most := decks * len(deck.could_be(card))):
            raise CardError(f"{card} is given {held} times, but with decks={decks} the shoe holds {most}")
