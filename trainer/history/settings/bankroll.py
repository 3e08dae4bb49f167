"""The user's real bankroll. It is kept apart from the Lab's, which is a figure to try, and from the play money."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from trainer.base.money import money_text
from trainer.base.words import short_date
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.records import FRACTION


@dataclass(frozen=True)
class Bankroll:
    """What the user had as a day began. Earlier sessions are in that amount already, whenever they are entered."""

    opening: Fraction
    since: date = date.min

    @classmethod
    def counted_on(cls, day: date, amount: Fraction, entries: Iterable[JournalEntry]) -> "Bankroll":
        """`amount` includes every session that has been entered so far."""
        return cls(amount - cls(Fraction(0), day).after(entries), day)

    def after(self, entries: Iterable[JournalEntry]) -> Fraction:
        return sum((entry.result for entry in entries if entry.date >= self.since), self.opening)

    @property
    def in_words(self) -> str:
        """As the Bankroll tab puts it."""
        start = "started" if self.since == date.min else f"began {short_date(self.since)}"
        return f"{start} with {money_text(self.opening)}"

    def to_data(self) -> list[str]:
        """A list, which an import takes or leaves as a whole."""
        return [str(self.opening), self.since.isoformat()]

    @classmethod
    def from_data(cls, data: Any) -> "Bankroll":
        opening, since = data
        if not FRACTION.fullmatch(opening):
            raise ValueError(f"{opening!r:.40} is not an amount of money")
        return cls(Fraction(opening), date.fromisoformat(since))
