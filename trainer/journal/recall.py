"""What earlier entries suggest for the session that is being typed."""

from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction

from trainer.history.journal.entry import JournalEntry, same_name

_LONGEST_BREAK = timedelta(3)  # between two sessions of a trip
_REGULAR = timedelta(60)  # a casino that was played this lately, on no trip, is near home


class Recall:
    def __init__(self, entries: Sequence[JournalEntry] = ()) -> None:
        """`entries` are of every kind, the oldest first."""
        self._sessions = sessions = [entry for entry in reversed(entries) if entry.is_session]
        self.last = sessions[0] if sessions else None
        self._at = _latest_by("casino", sessions)
        self._trips = _latest_by("trip", entries[::-1])  # a flight may be the first entry of its trip
        self._rates = {entry.currency: entry.rate for entry in entries if entry.currency}

    @property
    def casinos(self) -> list[str]:
        """The latest first, as with the trips."""
        return [entry.casino for entry in self._at.values()]

    @property
    def trips(self) -> list[str]:
        return [entry.trip for entry in self._trips.values()]

    @property
    def tips_in_chips(self) -> bool:
        tipped = (each for each in self._sessions if each.tips and None not in (each.buy_in, each.cash_out))
        return (latest := next(tipped, None)) is not None and latest.tipped_in_chips

    def latest_at(self, casino: str) -> JournalEntry | None:
        return self._at.get(same_name(casino))

    def casino_spelt(self, typed: str) -> str:
        return known.casino if (known := self.latest_at(typed)) else " ".join(typed.split())

    def trip_spelt(self, typed: str) -> str:
        return known.trip if (known := self._trips.get(same_name(typed))) else " ".join(typed.split())

    def rate_of(self, currency: str) -> Fraction | None:
        return self._rates.get(currency)

    def trip_on(self, day: date, casino: str) -> str:
        """That of the session before, while it is likely to be still going on."""
        before, here = self._before(day), self.latest_at(casino)
        is_home = here and not here.trip and day - here.date <= _REGULAR
        return before.trip if before and not is_home else ""

    def currency_at(self, day: date, casino: str) -> str:
        """A new casino is taken to be in the same country as the last, if that was played only just before."""
        like = self.latest_at(casino) or self._before(day)
        return like.currency if like else ""

    def _before(self, day: date) -> JournalEntry | None:
        before = next((entry for entry in self._sessions if entry.date <= day), None)
        return before if before and day - before.date <= _LONGEST_BREAK else None


def _latest_by(field: str, latest_first: Sequence[JournalEntry]) -> dict[str, JournalEntry]:
    spelt: dict[str, JournalEntry] = {}
    for entry in latest_first:
        spelt.setdefault(getattr(entry, field), entry)
    latest: dict[str, JournalEntry] = {}
    for name, entry in spelt.items():
        if key := same_name(name):
            latest.setdefault(key, entry)
    return latest
