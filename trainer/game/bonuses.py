"""What a 21 earns beyond 1:1."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from trainer.base.errors import CardError
from trainer.game.cards import Card, names

SIX_SEVEN_EIGHT, TRIPLE_SEVEN = (6, 7, 8), (7, 7, 7)
BONUS_DRAWS = ((6, 7), (6, 8), (7, 8), (7, 7))  # two cards that one more can make into either
FEWEST_IN_A_LONG_21 = 5


class Suiting(StrEnum):
    MIXED = "mixed"
    SUITED = "suited"  # all in hearts, diamonds or clubs
    SPADES = "spades"

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Suiting":
        """Cards without suits count as mixed."""
        first, *others = {card.suit for card in cards}
        if others or not first:
            return cls.MIXED
        return cls.SPADES if first == "s" else cls.SUITED


@dataclass(frozen=True)
class Bonuses:
    """Each lists its prizes in rising order, and the last stands for all beyond it. An empty one pays nothing."""

    long_21: tuple[Fraction, ...] = ()  # by the number of cards, from five
    six_seven_eight: tuple[Fraction, ...] = ()  # by suiting
    triple_seven: tuple[Fraction, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.long_21 or self.six_seven_eight or self.triple_seven)

    @property
    def go_by_suit(self) -> bool:
        return max(len(self.six_seven_eight), len(self.triple_seven)) > 1

    def for_values(self, values: Sequence[int], suiting: Suiting = Suiting.MIXED) -> Fraction | None:
        """For a 21."""
        if len(values) >= FEWEST_IN_A_LONG_21:
            prizes, place = self.long_21, len(values) - FEWEST_IN_A_LONG_21
        else:
            by_cards: dict[tuple[int, ...], tuple[Fraction, ...]] = {
                SIX_SEVEN_EIGHT: self.six_seven_eight,
                TRIPLE_SEVEN: self.triple_seven,
            }
            prizes, place = by_cards.get(tuple(sorted(values)), ()), list(Suiting).index(suiting)
        return prizes[min(place, len(prizes) - 1)] if prizes else None

    def for_cards(self, cards: Sequence[Card]) -> Fraction | None:
        values = [card.value for card in cards]
        if not all(card.suit for card in cards) and self.for_values(values) != self.for_values(values, Suiting.SPADES):
            raise CardError(f"the bonus for {' '.join(names(cards))} goes by their suits: give each, as in 7h or 7s")
        return self.for_values(values, Suiting.of(cards))
