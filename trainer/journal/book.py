"""The journal as one window has it open: its entries, and those that still wait for their expectation.

A waiting entry is noted in the history with a copy of its table. So it gets the expectation of its own day, even if
the table is changed or the window is closed before the simulator has finished.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from trainer.history.journal.entry import JournalEntry, same_name
from trainer.history.journal.records import JournalEdit
from trainer.history.settings.forms import Waiting, table_to_data
from trainer.history.settings.made import WAITING
from trainer.history.store import Store
from trainer.journal.casinos import Incidents
from trainer.journal.edits import with_edit, with_expectation_of
from trainer.journal.tables import JournalTables
from trainer.library.table import Table
from trainer.pricing.hour import hands_a_round
from trainer.pricing.price import Priced
from trainer.profile.settings import Settings

_UNTIMED_HANDS = 420  # that 0.2.0 counted in an hour, the dealer's included


@dataclass(frozen=True)
class Rate:
    """In money, for one hour of a perfect counter's play."""

    win: float
    deviation: float
    slowing: float = 1.0  # the rounds that an hour holds, over those that 0.2.0 counted in one

    @classmethod
    def of(cls, priced: Priced) -> "Rate":
        table, results = priced.table, priced.results
        untimed = table.timing.rounds_per_hour or round(
            _UNTIMED_HANDS / hands_a_round(table, results.staying or results)
        )
        return cls(priced.win.mean, priced.swing, priced.hour.rounds / untimed)

    def charged_to(self, entry: JournalEntry) -> JournalEntry:
        """Only the time changes, since the stakes of its day may not be today's."""
        if not (entry.untimed and entry.deviation):
            return entry
        expected, deviation = (
            entry.expected and entry.expected * self.slowing,
            entry.deviation * math.sqrt(self.slowing),
        )
        return replace(entry, expected=expected, deviation=deviation, untimed=False)

    def given_to(self, entry: JournalEntry) -> JournalEntry:
        """A figure that came with an imported entry stays."""
        if not entry.hours:
            return entry
        expected = self.win * entry.hours if entry.expected is None else entry.expected
        return replace(entry, expected=expected, deviation=entry.deviation or self.deviation * math.sqrt(entry.hours))


class JournalBook:
    """Each change is made to the entry as it is stored by then, since `entries` may be older than that."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self.tables, self.incidents = JournalTables(settings, store), Incidents(store)
        self.entries: list[JournalEntry] = []  # of every kind, oldest first
        self._saved: tuple[JournalEntry | None, JournalEntry] | None = None  # the last `save`, before and after
        self._waited: Waiting | None = None  # what the entry that was saved last had been waiting for
        self._late_rates: dict[str, Rate] = {}  # of entries that were deleted while they waited
        self._deleted: dict[str, JournalEntry] = {}  # by the last `delete`, as they were stored
        self._places: dict[str, int] = {}  # of the entries before the last `save` or `delete`

    @property
    def sessions(self) -> list[JournalEntry]:
        return [entry for entry in self.entries if entry.is_session]

    def find(self, entry_id: str) -> JournalEntry | None:
        return next((entry for entry in self.entries if entry.id == entry_id), None)

    def save(self, typed: JournalEntry, opened: JournalEntry | None = None) -> None:
        """Adds an entry, or changes the one with its id. Its expectation is not the caller's to give.

        `opened` is the entry as the form showed it. What the user left as it was there is not written.
        """
        opened = opened or self.find(typed.id)

        def edit(stored: JournalEntry | None) -> JournalEntry:
            return with_expectation_of(stored or opened, with_edit(stored, opened, typed))

        before = self._stored(typed.id)
        entry = edit(before)
        moved = before is None or before.game != entry.game
        priced = entry.game in self.tables.names and (moved or not (before and before.hours))
        waiting = self._waiting_for(entry.game) if priced else None
        self._saved = before, entry
        self._waited = next((each for each in self.waiting() if entry.id in each.ids), None)
        self._note_places()
        with self._store.writing():
            self._edit({entry.id: edit})
            if moved or waiting:
                self._wait([entry.id], waiting)

    def revert(self) -> None:
        """Undoes the last `save`."""
        assert self._saved
        before, saved = self._saved

        def edit(stored: JournalEntry | None) -> JournalEntry | None:
            if not (stored and before):
                return None
            entry = with_edit(stored, saved, before)
            is_as_before = (entry.game, entry.hours) == (before.game, before.hours)
            return with_expectation_of(before if is_as_before else stored, entry)

        with self._store.writing():
            self._edit({saved.id: edit})
            self._wait([saved.id], self._waited)
        self._restore_places()

    def delete(self, entries: Sequence[JournalEntry]) -> None:
        self._note_places()
        self._deleted = {entry.id: self._stored(entry.id) or entry for entry in entries}
        self._edit({entry.id: lambda _: None for entry in entries})

    def undelete(self) -> None:
        """Undoes the last `delete`."""

        def put_back(entry: JournalEntry) -> JournalEdit:
            rate = self._late_rates.pop(entry.id, None)
            return lambda stored: stored or (rate.given_to(entry) if rate else entry)

        self._edit({entry.id: put_back(entry) for entry in self._deleted.values()})
        self._restore_places()

    def assign(self, entries: Sequence[JournalEntry], table: str) -> None:
        """Says which table they were played at, so that they get its expectation."""
        waiting = self._waiting_for(table)
        with self._store.writing():
            self._edit({entry.id: lambda stored: stored and replace(stored, game=table) for entry in entries})
            self._wait([entry.id for entry in entries], waiting)

    def unassign(self, entries: Sequence[JournalEntry]) -> None:
        """Takes the entries as they were before `assign`, `charge_for_time` or `keep_untimed`."""

        def as_it_was(old: JournalEntry) -> JournalEdit:
            return lambda stored: stored and with_expectation_of(old, replace(stored, game=old.game))

        with self._store.writing():
            self._wait([entry.id for entry in entries], None)
            self._edit({entry.id: as_it_was(entry) for entry in entries})

    def put_in_trip(self, sessions: Sequence[JournalEntry], trip: str) -> Callable[[], object]:
        """With an empty name they are in none. Returns what undoes it."""
        return self._rename("trip", [*sessions, *self.left_behind(sessions)], trip)

    def left_behind(self, sessions: Sequence[JournalEntry]) -> list[JournalEntry]:
        """The flights and transfers of trips that have no other sessions than these. They go where the sessions go."""
        ids = {entry.id for entry in sessions}
        staying = {entry.trip for entry in self.sessions if entry.id not in ids}
        emptied = {same_name(entry.trip) for entry in sessions if entry.trip} - set(map(same_name, staying))
        return [entry for entry in self.entries if not entry.is_session and same_name(entry.trip) in emptied]

    def rename_casino(self, casino: str, name: str) -> Callable[[], object]:
        """If another has that name, the two become one. Returns what undoes it."""
        key = same_name(casino)
        there = [entry for entry in self.entries if same_name(entry.casino) == key and (key or entry.is_session)]
        with self._store.writing():
            undos = self._rename("casino", there, name), self.incidents.move(casino, name)

        def undo() -> None:
            with self._store.writing():
                for each in undos:
                    each()

        return undo

    def priced_with_free_moves(self) -> list[JournalEntry]:
        """Those that an earlier release priced, at a table whose plan leaves shoes."""
        waiting = self.waiting_ids()
        untimed = [entry for entry in self.entries if entry.untimed and entry.id not in waiting]
        leaving = {name for name in {entry.game for entry in untimed} if self.tables.leaves_shoes(name)}
        return [entry for entry in untimed if entry.game in leaving]

    def charge_for_time(self, entries: Sequence[JournalEntry]) -> None:
        with self._store.writing():
            for name in {entry.game for entry in entries}:
                ids = [entry.id for entry in entries if entry.game == name]
                self._wait(ids, replace(self._waiting_for(name), retimes=True))

    def keep_untimed(self, entries: Sequence[JournalEntry]) -> None:
        self._edit({entry.id: lambda stored: stored and replace(stored, untimed=False) for entry in entries})

    def waiting(self) -> list[Waiting]:
        return list(WAITING.all(self._store).values())

    def waiting_ids(self) -> set[str]:
        return {entry_id for each in self.waiting() for entry_id in each.ids}

    def table_of(self, waiting: Waiting) -> Table:
        return self.tables.saved.opened(waiting.name, waiting.table)

    def settle(self, waiting: Waiting, rate: Rate | None) -> None:
        """Gives the rate to whichever entries wait for it by now. With None they stop waiting."""
        with self._store.writing():
            for key, each in WAITING.all(self._store).items():
                if each.key != waiting.key:
                    continue
                if rate and each.retimes:
                    self._edit(dict.fromkeys(each.ids, lambda stored: stored and rate.charged_to(stored)))
                elif rate:
                    self._edit(dict.fromkeys(each.ids, lambda stored: stored and rate.given_to(stored)))
                    self._late_rates |= dict.fromkeys(each.ids - {entry.id for entry in self.entries}, rate)
                self._stop_waiting(key, each.ids)

    def _rename(self, field: str, entries: Sequence[JournalEntry], name: str) -> Callable[[], object]:
        former = {entry.id: getattr(self._stored(entry.id) or entry, field) for entry in entries}

        def named(entry: JournalEntry, text: str) -> JournalEntry:
            change: dict[str, Any] = {field: text}
            return replace(entry, **change)

        def take_back(stored: JournalEntry | None) -> JournalEntry | None:
            return named(stored, former[stored.id]) if stored and getattr(stored, field) == name else stored

        self._edit(dict.fromkeys(former, lambda stored: stored and named(stored, name)))
        return lambda: self._edit(dict.fromkeys(former, take_back))

    def _waiting_for(self, name: str) -> Waiting:
        return Waiting(name, table_to_data(self.tables.named(name)))

    def _wait(self, ids: Iterable[str], wanted: Waiting | None) -> None:
        ids = frozenset(ids)
        for key, each in WAITING.all(self._store).items():
            if each.ids & ids:
                self._stop_waiting(key, ids)
        if wanted:
            WAITING.update(self._store, wanted.key, lambda stored: replace(wanted, ids=(stored or wanted).ids | ids))

    def _stop_waiting(self, key: str, ids: frozenset[str]) -> None:
        def without(stored: Waiting | None) -> Waiting | None:
            return replace(stored, ids=stored.ids - ids) if stored and stored.ids - ids else None

        WAITING.update(self._store, key, without)

    def _note_places(self) -> None:
        self._places = {entry.id: place for place, entry in enumerate(self.entries)}

    def _restore_places(self) -> None:
        self.entries = sorted(self.entries, key=lambda entry: (entry.date, self._places.get(entry.id, math.inf)))

    def _stored(self, entry_id: str) -> JournalEntry | None:
        record = self._store.journal_record(entry_id)
        return record.entry if record else None

    def _edit(self, edits: Mapping[str, JournalEdit]) -> None:
        edited = {entry_id: edit(self._stored(entry_id)) for entry_id, edit in edits.items()}
        self._store.edit_journal(edits)
        by_id = {**{entry.id: entry for entry in self.entries}, **edited}
        self.entries = sorted(filter(None, by_id.values()), key=lambda entry: entry.date)
