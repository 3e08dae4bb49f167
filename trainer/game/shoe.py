"""Where cards come from and go to: a shoe with a cut card, or a continuous shuffler."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Protocol

from trainer.game.cards import Card
from trainer.game.events import DEALER, CardDealt, Cleared, CutCardOut, Event, Refilled, Reloaded, Shuffled
from trainer.game.rules import Rules


class OutOfCardsError(Exception):
    """Every card is on the felt."""


class CardSource(Protocol):
    def draw(self, for_dealer: bool, events: list[Event]) -> Card:
        """The next card. Whatever happened to get it is added to `events`."""


def cut_card_place(rules: Rules) -> int:
    """How many cards lie in front of the cut card."""
    return int(rules.cards * rules.penetration + Fraction(1, 2))


class Shoe:
    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules = rules
        self.cards: list[Card] = []  # the next card is the last
        self.tray = list(rules.deck.cards) * (rules.cards // rules.deck.size)
        self.shuffle_due = True
        self.shuffles = 0
        self._rng = rng
        self._behind_cut_card = -1 if rules.continuous else rules.cards - cut_card_place(rules)

    def prepare(self) -> list[Event]:
        """Before a round: shuffle and burn if it is time."""
        if not self.shuffle_due:
            return []
        self._take_discards()
        self.shuffle_due = False
        self.shuffles += 1
        self.tray = [self.cards.pop() for _ in range(self.rules.burn_cards)]
        ahead = None if self.rules.continuous else max(0, len(self.cards) - self._behind_cut_card)
        return [Shuffled(len(self.tray), ahead)]

    def draw(self, for_dealer: bool, events: list[Event]) -> Card:
        if not self.shuffle_due and len(self.cards) <= self._behind_cut_card:
            self.shuffle_due = True
            events.append(CutCardOut())
        if not self.cards:
            if not self.tray:
                raise OutOfCardsError
            self._take_discards()
            events.append(Refilled())
        return self.cards.pop()

    def collect(self, cards: Iterable[Card]) -> list[Event]:
        """After a round: its cards go to the tray, and perhaps on into the machine."""
        self.tray += cards
        if not self.rules.continuous or len(self.tray) < self.rules.csm_reload:
            return [Cleared()]
        committed = min(self.rules.csm_buffer, len(self.cards))
        for card in self.tray:
            self.cards.insert(self._rng.randint(0, len(self.cards) - committed), card)
        self.tray = []
        return [Cleared(), Reloaded()]

    def discard(self, cards: Sequence[Card]) -> list[Event]:
        """Between rounds: these cards go to the tray as if they had been dealt, and the rest are in any order."""
        for card in cards:
            self.cards.remove(card)
        self._rng.shuffle(self.cards)
        return [*(CardDealt(DEALER, serial, card) for serial, card in enumerate(cards)), *self.collect(cards)]

    def _take_discards(self) -> None:
        self.cards += self.tray
        self.tray = []
        self._rng.shuffle(self.cards)
