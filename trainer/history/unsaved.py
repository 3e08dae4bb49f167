"""The writes that wait in memory."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from trainer.base.json_data import content_id, to_json
from trainer.base.words import some_of
from trainer.history.journal.merging import overruled
from trainer.history.journal.records import JournalChange, JournalRecord, with_changes
from trainer.history.records import Entry
from trainer.history.settings import made
from trainer.history.settings.reading import as_mapping
from trainer.history.settings.renaming import Renamed, giving_way
from trainer.history.store import Store
from trainer.history.taking_in import filed_under

SettingChange = Callable[[Any], object]


@dataclass
class Unsaved:
    entries: dict[str, Entry] = field(default_factory=dict)
    costs: dict[str, float | None] = field(default_factory=dict)  # of answers that are written, as are the extras
    extras: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    # Both are to be made in this order, to whatever is stored by then.
    settings: dict[str, tuple[SettingChange, ...]] = field(default_factory=dict)
    journal: tuple[JournalChange, ...] = ()
    seen: dict[str, Any] = field(default_factory=dict)  # each setting as it was before its first change
    seen_records: dict[str, JournalRecord | None] = field(default_factory=dict)  # likewise

    def __bool__(self) -> bool:
        return bool(self.entries or self.costs or self.extras or self.settings or self.journal)

    def changed(self, key: str, saved: Any) -> Any:
        """The saved value, with the changes that wait."""
        for change in self.settings.get(key, ()):
            saved = json.loads(to_json(change(saved)))
        return saved

    def laid_over(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        settings = {**saved, **{key: self.changed(key, saved.get(key)) for key in self.settings}}
        return {key: value for key, value in settings.items() if value is not None}

    def write_to(self, store: Store) -> list[str]:
        """Inside a transaction. Returns what to say about another window's work that was in the way."""
        stored = {key: store.setting(key) for key in self.settings}
        settings, renamed = {key: self.changed(key, saved) for key, saved in stored.items()}, Renamed({})
        if any(stored[key] != seen for key, seen in self.seen.items()):
            settings, renamed = self._giving_way(settings, stored)
        for key, value in settings.items():
            store.set_setting(key, value)
        store.add_all(filed_under(renamed.systems, entry) for entry in self.entries.values())
        for answer_id, cost in self.costs.items():
            store.query("UPDATE answers SET cost = ? WHERE id = ?", [cost, answer_id])
        for answer_id, extra in self.extras.items():
            store.add_extra(answer_id, extra)
        copies = some_of(renamed.copies)
        news = [copies and f"The same name was used elsewhere meanwhile, so Countroom saved {copies}."]
        seen = self.seen_records
        changed_since = {each: now for each in seen if (now := store.journal_record(each)) != seen[each]}
        store.apply_to_journal(self.journal)
        news += [overruled(seen[each], now, store.journal_record(each)) for each, now in changed_since.items()]
        return list(filter(None, news))

    def _giving_way(self, settings: Mapping[str, Any], stored: Mapping[str, Any]) -> tuple[dict[str, Any], Renamed]:
        """`settings`, with other names for the new charts and tables whose names were used while they waited."""
        written = {
            key: _what_changed(self.seen[key], self.changed(key, self.seen[key]))
            for key in made.KEYS & self.seen.keys()
        }
        renamed, result = giving_way(written, self.seen, stored), dict(settings)
        for key, mine in written.items():
            now = renamed.settings[key]
            if not isinstance(mine, dict):
                result[key] = settings[key] if now == mine else now
            elif now != mine:
                given_up = mine.keys() - now.keys()
                kept = {name: data for name, data in settings[key].items() if name not in given_up}
                theirs = {name: data for name, data in as_mapping(stored[key]).items() if name in given_up}
                result[key] = kept | theirs | {name: data for name, data in now.items() if data != mine.get(name)}
        return result, renamed


def _what_changed(before: object, after: object) -> Any:
    if not isinstance(after, dict):
        return after
    return {name: data for name, data in after.items() if data != as_mapping(before).get(name)}


class WorkersView(Store):
    """The history with the writes that wait, so that an export holds them too."""

    def __init__(
        self,
        folder: Path,
        db: sqlite3.Connection,
        entries: Sequence[Entry],
        settings: dict[str, Any],
        journal: Sequence[JournalChange],
    ) -> None:
        super().__init__(folder, db)
        self._entries, self._settings, self._journal = entries, settings, journal

    def exportable_entries(self) -> Iterator[tuple[Entry, str]]:
        waiting = {entry.answer.id: entry for entry in self._entries}
        for entry, setup_id in super().exportable_entries():
            waiting.pop(entry.answer.id, None)
            yield entry, setup_id
        yield from with_setup_ids(list(waiting.values()))

    def setting(self, key: str) -> Any | None:
        return self._settings[key] if key in self._settings else super().setting(key)

    def settings(self) -> dict[str, Any]:
        return {key: value for key, value in (super().settings() | self._settings).items() if value is not None}

    def journal_records(self) -> list[JournalRecord]:
        return with_changes(super().journal_records(), self._journal)


def with_setup_ids(entries: Sequence[Entry]) -> list[tuple[Entry, str]]:
    return [(entry, content_id(entry.answer.setup)) for entry in entries]
