"""The user's real bankroll. It is kept apart from the Lab's, which is a figure to try, and from the play money."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from trainer.history.journal_entry import JournalEntry
from trainer.profile.setting_kinds import WholeSetting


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

    def to_data(self) -> list[str]:
        """A list, which an import takes or leaves as a whole."""
        return [str(self.opening), self.since.isoformat()]

    @classmethod
    def from_data(cls, data: Any) -> "Bankroll":
        opening, since = data
        return cls(Fraction(opening), date.fromisoformat(since))


BANKROLL = WholeSetting("journal_bankroll", Bankroll.from_data, Bankroll.to_data)
