"""The journal as one window has it open: its entries, and those that still wait for their expectation.

A waiting entry is noted in the history with a copy of its table. So it gets the expectation of its own day, even if
the table is changed or the window is closed before the simulator has finished.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from trainer.base.json_data import content_id
from trainer.history.journal_entry import JournalEntry
from trainer.history.journal_records import JournalRecord
from trainer.history.store import Store
from trainer.journal.tables import JournalTables
from trainer.lab import runs
from trainer.lab.pace import rounds_per_hour
from trainer.lab.pricing import ComparedGame, pricer
from trainer.profile.lab_options import LabOptions
from trainer.profile.saved_tables import SavedTable
from trainer.profile.setting_kinds import NamedSetting
from trainer.profile.settings import Settings


@dataclass(frozen=True)
class Rate:
    """In money, for one hour of a perfect counter's play."""

    win: float
    deviation: float

    def given_to(self, entry: JournalEntry) -> JournalEntry:
        """A figure that came with an imported entry stays."""
        if not entry.hours:
            return entry
        expected = self.win * entry.hours if entry.expected is None else entry.expected
        return replace(entry, expected=expected, deviation=entry.deviation or self.deviation * math.sqrt(entry.hours))


def rate_of(game: ComparedGame, pace: int, rounds: int, report: runs.Report = runs.unreported) -> Rate:
    """For a worker."""
    priced = pricer(LabOptions(rounds_per_hour=pace), rounds, report)(game)
    return Rate(priced.win.mean, priced.figures.deviation * float(priced.unit) * math.sqrt(pace))


@dataclass(frozen=True)
class Waiting:
    name: str
    table: SavedTable
    pace: int
    ids: frozenset[str] = frozenset()

    @property
    def key(self) -> str:
        return content_id([self.name, self.table.to_data(), self.pace])

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "table": self.table.to_data(), "pace": self.pace, "ids": sorted(self.ids)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Waiting":
        return cls(str(data["name"]), SavedTable.from_data(data["table"]), int(data["pace"]), frozenset(data["ids"]))


_WAITING = NamedSetting("journal_waiting", Waiting.from_data, Waiting.to_data)


class JournalBook:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.tables = JournalTables(settings, store)
        self.entries: list[JournalEntry] = []  # oldest first
        self._waited: Waiting | None = None  # what the entry that was saved last had been waiting for
        self._late_rates: dict[str, Rate] = {}  # of entries that were deleted while they waited
        self._places: dict[str, int] = {}  # of the entries before the last `save` or `delete`

    def find(self, entry_id: str) -> JournalEntry | None:
        return next((entry for entry in self.entries if entry.id == entry_id), None)

    def save(self, typed: JournalEntry) -> None:
        """Adds an entry, or changes the one with its id. Its expectation is not the caller's to give."""
        before = self.find(typed.id)
        entry = _with_expectation_of(before, typed)
        moved = before is None or before.game != entry.game
        priced = entry.game in self.tables.names and (moved or not (before and before.hours))
        waiting = self._waiting_for(entry.game) if priced else None
        self._waited = next((each for each in self.waiting() if entry.id in each.ids), None)
        self._note_places()
        self._put([entry])
        if moved or waiting:
            self._wait([entry.id], waiting)

    def revert(self, before: JournalEntry) -> None:
        """Undoes the last `save`, given the entry as it was."""
        self._put([before])
        self._restore_places()
        self._wait([before.id], self._waited)

    def delete(self, entries: Sequence[JournalEntry]) -> None:
        self._note_places()
        gone = {entry.id for entry in entries}
        self._store.change_journal([JournalRecord.of_deletion(each) for each in gone])
        self.entries = [entry for entry in self.entries if entry.id not in gone]

    def undelete(self, entries: Sequence[JournalEntry]) -> None:
        late = self._late_rates
        self._put([late.pop(entry.id).given_to(entry) if entry.id in late else entry for entry in entries])
        self._restore_places()

    def assign(self, entries: Sequence[JournalEntry], table: str) -> None:
        """Says which table they were played at, so that they get its expectation."""
        waiting = self._waiting_for(table)
        self._put([replace(entry, game=table) for entry in entries])
        self._wait([entry.id for entry in entries], waiting)

    def unassign(self, entries: Sequence[JournalEntry]) -> None:
        """Takes the entries as they were before `assign`."""
        self._wait([entry.id for entry in entries], None)
        self._put(entries)

    def waiting(self) -> list[Waiting]:
        found = (_WAITING.get(self._store, key) for key in _WAITING.undecoded(self._store))
        return [each for each in found if each]

    def waiting_ids(self) -> set[str]:
        return {entry_id for each in self.waiting() for entry_id in each.ids}

    def game_of(self, waiting: Waiting) -> ComparedGame:
        return ComparedGame(self.tables.saved.setup_of(waiting.name, waiting.table), waiting.table.betting)

    def settle(self, waiting: Waiting, rate: Rate | None) -> None:
        """Gives the rate to whichever entries wait for it by now. With None they stop waiting."""
        current = _WAITING.get(self._store, waiting.key)
        if current and rate:
            self._put([rate.given_to(entry) for entry in self.entries if entry.id in current.ids])
            self._late_rates |= dict.fromkeys(current.ids - {entry.id for entry in self.entries}, rate)
        _WAITING.remove(self._store, waiting.key)

    def _waiting_for(self, table: str) -> Waiting:
        game = self.tables.game(table)
        pace = rounds_per_hour(self._settings.lab_options, game.setup, game.betting)
        # As it will be read back, so that its key stays the same.
        return Waiting.from_data(Waiting(table, SavedTable.of_game(game.setup, game.betting), pace).to_data())

    def _wait(self, ids: Iterable[str], wanted: Waiting | None) -> None:
        ids = frozenset(ids)
        for each in self.waiting():
            if not each.ids - ids:
                _WAITING.remove(self._store, each.key)
            elif each.ids & ids:
                _WAITING.put(self._store, each.key, replace(each, ids=each.ids - ids))
        if wanted:
            others = (_WAITING.get(self._store, wanted.key) or wanted).ids
            _WAITING.put(self._store, wanted.key, replace(wanted, ids=others | ids))

    def _note_places(self) -> None:
        self._places = {entry.id: place for place, entry in enumerate(self.entries)}

    def _restore_places(self) -> None:
        self.entries = sorted(self.entries, key=lambda entry: (entry.date, self._places.get(entry.id, math.inf)))

    def _put(self, entries: Sequence[JournalEntry]) -> None:
        self._store.change_journal([JournalRecord.of(entry) for entry in entries])
        by_id = {entry.id: entry for entry in (*self.entries, *entries)}
        self.entries = sorted(by_id.values(), key=lambda entry: entry.date)


def _with_expectation_of(before: JournalEntry | None, typed: JournalEntry) -> JournalEntry:
    """It grows with the hours. One that was worked out for another table is dropped."""
    if before is None or (before.deviation and before.game != typed.game):
        return replace(typed, expected=None, deviation=None)
    scale = float(typed.hours / before.hours) if before.hours else 1.0
    return replace(
        typed,
        expected=before.expected and before.expected * scale,
        deviation=before.deviation and before.deviation * math.sqrt(scale),
    )
