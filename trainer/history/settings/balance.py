"""What the real bankroll comes to: the latest statement of it, and all that was won, spent and moved since."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import accumulate

from trainer.base.money import money_text
from trainer.base.words import listed, sentences, short_date
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.journal.records import IMPORTED_ID
from trainer.history.settings.forms import Bankroll


@dataclass(frozen=True)
class Balance:
    start: Bankroll | None  # None where deposits alone make it
    since: date
    amount: Fraction
    moved: Fraction  # by the deposits and withdrawals that count
    included: Fraction  # of the first deposits, which are taken to be the starting money itself
    is_imported: bool  # whether the start is a spreadsheet's

    @property
    def in_words(self) -> str:
        opening = self.start.opening if self.start else 0
        if not self.start:
            start = f"It begins with your deposit of {short_date(self.since)}."
        elif self.is_imported:
            start = f"Your imported log has the latest balance: {money_text(opening)} on {short_date(self.since)}."
        else:
            start = f"You {self.start.in_words}."
        parts = {"deposits and withdrawals": self.moved, "play after costs": self.amount - opening - self.moved}
        since = listed([f"{money_text(amount, signed=True)} from {name}" for name, amount in parts.items() if amount])
        return sentences(
            start,
            f"That includes the first {money_text(self.included)} that you deposited." if self.included else "",
            since and f"Since then it has moved by {since}.",
        )


def balance_of(stated: Bankroll | None, entries: Sequence[JournalEntry]) -> Balance | None:
    """None if nothing says what the user has. `entries` are the oldest first."""
    entries = _without_plans(entries)
    openings, transfers = _of_kind(EntryKind.OPENING, entries), _of_kind(EntryKind.TRANSFER, entries)
    start = stated
    if openings and (stated is None or openings[-1].date > stated.since):
        start = Bankroll(openings[-1].moved, openings[-1].date)
    since = start.since if start else next((each.date for each in transfers if each.moved > 0), None)
    if since is None:
        return None
    transfers, included = [each for each in transfers if each.date >= since], Fraction(0)
    if start and (since == date.min or start is not stated):
        first_play = next((each.date for each in entries if each.is_session), date.max)
        until = first_play if start is stated else since
        included = _included(start, [each for each in transfers if each.date <= until and each.moved > 0])
    amount = (start or Bankroll(Fraction(0), since)).after(entries) - included
    moved = sum((each.moved for each in transfers), -included)
    return Balance(start, since, amount, moved, included, start is not stated)


def started_with(amount: Fraction, entries: Sequence[JournalEntry]) -> Bankroll:
    """Where the journal opens with a spreadsheet's starting bankroll, this takes the place of that."""
    openings = _of_kind(EntryKind.OPENING, entries)
    if not openings or openings[0].date != entries[0].date:
        return Bankroll(amount)
    day = openings[0].date
    deposits = [each for each in _of_kind(EntryKind.TRANSFER, entries) if each.date == day and each.moved > 0]
    included = max(_included(Bankroll(start, day), deposits) for start in (amount, openings[0].moved))
    return Bankroll(max(amount - included, Fraction(0)), day)


def had_today(amount: Fraction, entries: Sequence[JournalEntry]) -> Bankroll:
    """It stands over every earlier statement."""
    entries = _without_plans(entries)
    day = max([date.today(), *(each.date for each in _of_kind(EntryKind.OPENING, entries))])
    return Bankroll.counted_on(day, amount, entries)


def gone_in_words(amount: Fraction) -> str:
    return f"Your bankroll is gone: it stands at {money_text(amount)}."


def _included(start: Bankroll, first_deposits: Sequence[JournalEntry]) -> Fraction:
    """A tracker has no starting bankroll but its first deposit. Money that may be the same is counted once."""
    if start.opening in accumulate(each.moved for each in first_deposits):
        return start.opening
    if start.since != date.min:
        return Fraction(0)
    imported = sum((each.moved for each in first_deposits if each.id.startswith(IMPORTED_ID)), Fraction(0))
    return min(start.opening, imported)


def _without_plans(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """A spreadsheet may hold money that is yet to be put in. Tomorrow is already today in some time zone."""
    tomorrow = date.today() + timedelta(1)
    return [each for each in entries if each.date <= tomorrow or each.moved <= 0]


def _of_kind(kind: EntryKind, entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    return [each for each in entries if each.kind is kind]
