"""The journal inside a `.countroom` file, and joining another history's journal with this one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import to_json
from trainer.history.journal_records import JournalRecord, latest_versions
from trainer.history.merging import JOURNAL_PART
from trainer.history.store import Store

LONGEST_PART = 1_000_000  # characters: half of what a line of the file may hold


def as_settings(records: Iterable[JournalRecord]) -> list[dict[str, Any]]:
    """The journal travels among the settings, where a reader that knows only answers does not trip over it.

    Each part fits on a line. All but the longest journals are one part.
    """
    parts: list[list[object]] = []
    length = 0
    for record in records:
        data = record.to_data()
        size = len(to_json(data))
        if not parts or length + size > LONGEST_PART:
            parts.append([])
            length = 0
        parts[-1].append(data)
        length += size
    return [{f"{JOURNAL_PART}{number}": part} for number, part in enumerate(parts, 1)]


def from_settings(settings: Mapping[str, Any]) -> list[JournalRecord]:
    records: list[JournalRecord] = []
    for key, part in settings.items():
        if not key.startswith(JOURNAL_PART):
            continue
        if not isinstance(part, list):
            raise InputError(f"{key[:40]!r} must be a list of journal entries")
        for number, data in enumerate(part, 1):
            try:
                records.append(JournalRecord.from_data(data))
            except InputError as error:
                raise InputError(f"journal entry {number}: {error}") from None
    return records


def merge(store: Store, offered: Iterable[JournalRecord], undelete: bool = False) -> int:
    """Of two versions the later stands, but no entry is ever removed. Returns how many were added or changed."""
    taken = 0
    with store.writing():
        own = {record.id: record for record in store.journal_records()}
        for theirs in latest_versions(offered):
            mine = own.get(theirs.id)
            kept = _joined(mine, theirs, undelete) if mine else theirs
            if kept != mine:
                store.put_journal_record(kept)
                taken += kept.entry != (mine.entry if mine else None)
    return taken


def _joined(mine: JournalRecord, theirs: JournalRecord, undelete: bool) -> JournalRecord:
    if theirs.entry and (theirs.changed_ms > mine.changed_ms or (undelete and not mine.entry)):
        return theirs.after(mine)
    return replace(mine, fingerprints=mine.fingerprints | theirs.fingerprints)
