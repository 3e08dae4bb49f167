"""Keeps the count from a table's events, and so holds only what the user could see."""

from fractions import Fraction

from trainer.counting.count import Count
from trainer.counting.system import System
from trainer.game import events as ev
from trainer.game.cards import ACE, Card
from trainer.game.rules import Rules


class Counter:
    def __init__(self, rules: Rules, system: System, second: System | None = None) -> None:
        system = system.for_deck(rules.deck)
        self._rules, self._system, self._second = rules, system, second and second.for_deck(rules.deck)
        self._size = rules.cards
        self.start = self.running = system.initial_count(rules.decks)
        self.seen: list[Card] = []
        self.second = self._second_afresh()  # the running count of the second system
        self._left = self._left_afresh()
        self._told = 0  # the first of `seen` may only stand for a count that the user was told
        self._on_felt = 0
        self._swept = 0  # of this round's cards

    def apply(self, event: ev.Event) -> None:
        if card := ev.card_seen(event):
            self.seen.append(card)
            self._left[card.value - 1] -= 1
            self.running += self._system.tag(card)
            self._on_felt += 1
            if self._second and self.second is not None:
                self.second += self._second.tag(card)
        elif isinstance(event, ev.Swept):
            self._on_felt -= event.cards
            self._swept += event.cards
        elif isinstance(event, ev.Cleared):
            self._on_felt = self._swept = 0
        elif isinstance(event, ev.Shuffled | ev.Refilled | ev.Reloaded):
            self._on_felt += self._swept
            self._swept = self._told = 0
            self.seen = self.seen[len(self.seen) - self._on_felt :]
            self.running = self.start + self._system.count(self.seen)
            self.second, self._left = self._second_afresh(), self._left_afresh()

    def take_as_told(self) -> None:
        """The user has the count so far from someone else."""
        self._told = len(self.seen)

    @property
    def seen_in_person(self) -> tuple[Card, ...]:
        return tuple(self.seen[self._told :])

    def _second_afresh(self) -> Fraction | None:
        system = self._second
        return system.initial_count(self._rules.decks) + system.count(self.seen) if system else None

    def count(self, estimated: bool = False) -> Count:
        unseen = self._size - len(self.seen)
        return Count(self.running, unseen, self._on_felt, estimated, self.unseen()[0], second=self.second)

    @property
    def aces_seen(self) -> int:
        return sum(card.value == ACE for card in self.seen)

    def unseen(self) -> tuple[int, ...]:
        """How many cards of each value, A to T."""
        return tuple(self._left)

    def _left_afresh(self) -> list[int]:
        left = self._rules.deck.by_value(self._rules.decks)
        for card in self.seen:
            left[card.value - 1] -= 1
        return left
