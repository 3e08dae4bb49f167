"""The count: kept from the cards that were shown, and read by a system and a convention."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.counting.convention import Convention
from trainer.counting.system import System
from trainer.game import events as ev
from trainer.game.cards import Card, full_shoe
from trainer.game.numbers import shown, signed
from trainer.game.rules import Rules


@dataclass(frozen=True)
class Count:
    running: Fraction
    unseen: int
    on_felt: int = 0  # seen, but not yet in the tray
    estimated: bool = False  # the user has to judge the decks left from a tray
    aces_unseen: int | None = None


@dataclass(frozen=True)
class Reading:
    """A count as the user's own arithmetic has it."""

    running: Fraction
    decks: Fraction
    true: int | None  # None for a system without a divisor
    divisor: Fraction | None = None

    @classmethod
    def of(cls, running: Fraction, decks: Fraction, system: System, convention: Convention) -> "Reading":
        if system.divisor is None:
            return cls(running, decks, None)
        return cls(running, decks, convention.rounded(running * system.divisor / decks), system.divisor)

    @property
    def level(self) -> Fraction:
        """The number that indices and ramps go by."""
        return self.running if self.true is None else Fraction(self.true)

    def __str__(self) -> str:
        if self.true is None or self.divisor is None:
            return f"Running count {signed(self.running)}"
        units = self.decks / self.divisor
        unit = {Fraction(2): "double deck", Fraction(1, 2): "half deck"}.get(self.divisor, "deck")
        return f"True count {signed(self.true)} ({shown(self.running)} ÷ {shown(units)} {unit}{'s' * (units != 1)})"


class Counter:
    """Reads events, and so holds only what the user could see."""

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system = rules, system
        self._size = rules.cards
        self.start = self.running = system.initial_count(rules.decks)
        self.seen: list[Card] = []
        self._on_felt = 0

    def apply(self, event: ev.Event) -> None:
        if card := ev.card_seen(event):
            self.seen.append(card)
            self.running += self._system.tag(card)
            self._on_felt += 1
        elif isinstance(event, ev.Cleared):
            self._on_felt = 0
        elif isinstance(event, ev.Shuffled | ev.Refilled | ev.Reloaded):
            self.seen = self.seen[len(self.seen) - self._on_felt :]
            self.running = self.start + self._system.count(self.seen)

    def count(self, estimated: bool = False) -> Count:
        return Count(self.running, self._size - len(self.seen), self._on_felt, estimated, self.unseen()[0])

    def unseen(self) -> tuple[int, ...]:
        """How many cards of each value, A to T."""
        left = full_shoe(self._rules.decks)
        for card in self.seen:
            left[card.value - 1] -= 1
        return tuple(left)
