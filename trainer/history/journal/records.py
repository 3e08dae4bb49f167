"""A journal entry as the history keeps it and as it travels: with when it changed, and what it once was."""

import datetime
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError
from trainer.history.journal.entry import JournalEntry

_EXACT = ("hours", "result", "buy_in", "cash_out")  # written as text, such as "425/2"
FRACTION = re.compile(r"-?\d{1,40}(/[1-9]\d{0,40})?")
_NULL = type(None)
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("date", "casino", "game", "hours", "result", "notes"), (str,)),
    **dict.fromkeys(("buy_in", "cash_out"), (str, _NULL)),
    **dict.fromkeys(("expected", "deviation"), (int, float, _NULL)),
}


@dataclass(frozen=True)
class JournalRecord:
    id: str
    changed_ms: int
    entry: JournalEntry | None  # None once it is deleted
    fingerprints: frozenset[str]  # of every version, so that an old spreadsheet's row is still known

    @staticmethod
    def of(entry: JournalEntry) -> "JournalRecord":
        return JournalRecord(entry.id, _now_ms(), entry, frozenset([entry.fingerprint]))

    @staticmethod
    def imported(entry: JournalEntry) -> "JournalRecord":
        """Older than any edit, on whichever computer that was made."""
        return replace(JournalRecord.of(entry), changed_ms=0)

    def after(self, earlier: "JournalRecord | None") -> "JournalRecord":
        """As the version that follows `earlier`, even if the clock has been set back."""
        if earlier is None:
            return self
        changed_ms = max(self.changed_ms, earlier.changed_ms + 1)
        return replace(self, changed_ms=changed_ms, fingerprints=self.fingerprints | earlier.fingerprints)

    def to_data(self) -> dict[str, Any]:
        entry = self.entry and _entry_data(self.entry)
        return {"id": self.id, "changed_ms": self.changed_ms, "entry": entry, "fingerprints": sorted(self.fingerprints)}

    @staticmethod
    def from_data(data: object) -> "JournalRecord":
        match data:
            case {"id": str(id_), "changed_ms": int(ms), "entry": dict() | None as body, "fingerprints": list(known)}:
                entry = None if body is None else _entry(id_, body)
                fingerprints = [*map(str, known), *([entry.fingerprint] if entry else [])]
                return JournalRecord(id_, ms, entry, frozenset(fingerprints))
        raise InputError("it must be an object with 'id', 'changed_ms', 'entry' and 'fingerprints'")


JournalEdit = Callable[[JournalEntry | None], JournalEntry | None]  # None stands for no entry


@dataclass(frozen=True)
class JournalChange:
    """It is made to the record as that is stored by then, so that it keeps what another window did."""

    id: str
    apply: Callable[[JournalRecord | None], JournalRecord | None]

    @staticmethod
    def of_edit(entry_id: str, edit: JournalEdit) -> "JournalChange":
        changed_ms = _now_ms()

        def apply(stored: JournalRecord | None) -> JournalRecord | None:
            before = stored.entry if stored else None
            if (entry := edit(before)) == before:
                return stored
            fingerprints = frozenset([entry.fingerprint] if entry else [])
            return JournalRecord(entry_id, changed_ms, entry, fingerprints).after(stored)

        return JournalChange(entry_id, apply)


def with_changes(saved: Iterable[JournalRecord], changes: Iterable[JournalChange]) -> list[JournalRecord]:
    records = {record.id: record for record in saved}
    for change in changes:
        if record := change.apply(records.get(change.id)):
            records[change.id] = record
    return list(records.values())


def latest_versions(records: Iterable[JournalRecord]) -> list[JournalRecord]:
    latest: dict[str, JournalRecord] = {}
    for record in records:
        if record.id not in latest or record.changed_ms > latest[record.id].changed_ms:
            latest[record.id] = record
    return list(latest.values())


def _now_ms() -> int:
    return time.time_ns() // 10**6


def _entry_data(entry: JournalEntry) -> dict[str, Any]:
    data = {each.name: getattr(entry, each.name) for each in fields(entry) if each.name != "id"}
    exact = {key: str(Fraction(data[key])) for key in _EXACT if data[key] is not None}
    whole = {key: data[key].encode(errors="replace").decode() for key in ("casino", "game", "notes")}  # as UTF-8 allows
    return data | exact | whole | {"date": entry.date.isoformat()}


def _entry(entry_id: str, data: dict[str, Any]) -> JournalEntry:
    values: dict[str, Any] = {key: data.get(key) for key in _TYPES}
    for key, value in values.items():
        if type(value) not in _TYPES[key] or (key in _EXACT and value is not None and not FRACTION.fullmatch(value)):
            raise InputError(f"{key!r} cannot be {value!r:.40}")
    try:
        values["date"] = datetime.date.fromisoformat(values["date"])
    except ValueError:
        raise InputError(f"'date' cannot be {values['date']!r:.40}") from None
    values |= {key: Fraction(values[key]) for key in _EXACT if values[key] is not None}
    return JournalEntry(id=entry_id, untimed=bool(values["deviation"] and data.get("untimed", True)), **values)
