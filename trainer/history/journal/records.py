"""A journal entry as the history keeps it and as it travels: with when it changed, and what it once was."""

import datetime
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, cast

from trainer.base.errors import InputError
from trainer.history.journal.entry import AMOUNTS, EntryKind, JournalEntry

FRACTION = re.compile(r"-?\d{1,40}(/[1-9]\d{0,40})?")
IMPORTED_ID = "import-"  # starts the id of an entry that came from a spreadsheet
_EXACT = ("hours", "rate", *AMOUNTS)  # written as text, such as "425/2"
_TEXTS = ("casino", "game", "trip", "currency", "notes")
_NULL = type(None)
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("date", "kind", *_TEXTS, *_EXACT), (str,)),
    **dict.fromkeys(("buy_in", "cash_out"), (str, _NULL)),
    **dict.fromkeys(("expected", "deviation"), (int, float, _NULL)),
}
# These are written only where they say something.
_OPTIONAL = {"kind", "trip", "tips", "expenses", "comps", "moved", "currency", "rate"}


@dataclass(frozen=True)
class ImportStep:
    """That an import of a spreadsheet added, changed or removed an entry, and what undoing it puts back."""

    ms: int  # when the import was made, which also tells it from others
    name: str  # of the file
    entry: JournalEntry | None = None
    unedited: JournalEntry | None = None
    continues: int = 0  # the first import of the same log, if this one added to it


@dataclass(frozen=True)
class JournalRecord:
    id: str
    changed_ms: int
    entry: JournalEntry | None  # None once it is deleted
    fingerprints: frozenset[str]  # of every version, so that an old spreadsheet's row is still known
    imports: tuple[ImportStep, ...] = ()  # the oldest first
    unedited: JournalEntry | None = None  # as the last import left it, if it has been edited since
    withdrawn: bool = False  # an import was undone or replaced, so the row is new if it comes again

    def after(self, earlier: "JournalRecord | None") -> "JournalRecord":
        """As the version that follows `earlier`, even if the clock has been set back."""
        if earlier is None:
            return self
        changed_ms = max(self.changed_ms, earlier.changed_ms + 1)
        return replace(self, changed_ms=changed_ms, fingerprints=self.fingerprints | earlier.fingerprints)

    def to_data(self) -> dict[str, Any]:
        steps = [
            [step.ms, step.name, _entry_data(step.entry), _entry_data(step.unedited), *filter(None, [step.continues])]
            for step in self.imports
        ]
        further = {"imports": steps, "unedited": _entry_data(self.unedited), "withdrawn": self.withdrawn}
        return {
            "id": self.id,
            "changed_ms": self.changed_ms,
            "entry": _entry_data(self.entry),
            "fingerprints": sorted(self.fingerprints),
            **{key: value for key, value in further.items() if value},
        }

    @staticmethod
    def from_data(data: object) -> "JournalRecord":
        match data:
            case {"id": str(id_), "changed_ms": int(ms), "entry": body, "fingerprints": list(known), **rest}:
                entry = _entry(id_, body)
                fingerprints = frozenset([*map(str, known), *([entry.fingerprint] if entry else [])])
                steps, unedited = _steps(id_, rest.get("imports", [])), _entry(id_, rest.get("unedited"))
                return JournalRecord(id_, ms, entry, fingerprints, steps, unedited, bool(rest.get("withdrawn")))
        raise InputError("it must be an object with 'id', 'changed_ms', 'entry' and 'fingerprints'")


JournalEdit = Callable[[JournalEntry | None], JournalEntry | None]  # None stands for no entry


@dataclass(frozen=True)
class JournalChange:
    """It is made to the record as that is stored by then, so that it keeps what another window did."""

    id: str
    apply: Callable[[JournalRecord | None], JournalRecord | None]

    @staticmethod
    def of_edit(entry_id: str, edit: JournalEdit) -> "JournalChange":
        changed_ms = now_ms()

        def apply(stored: JournalRecord | None) -> JournalRecord | None:
            before = stored.entry if stored else None
            if (entry := edit(before)) == before:
                return stored
            fingerprints = frozenset([entry.fingerprint] if entry else [])
            record = JournalRecord(entry_id, changed_ms, entry, fingerprints)
            if stored and (stored.imports or entry_id.startswith(IMPORTED_ID)):
                record = replace(record, imports=stored.imports, unedited=stored.unedited or before)
            return record.after(stored)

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


def now_ms() -> int:
    return time.time_ns() // 10**6


def _entry_data(entry: JournalEntry | None) -> dict[str, Any] | None:
    if entry is None:
        return None
    data = {
        each.name: value
        for each in fields(entry)
        if (value := getattr(entry, each.name)) != each.default or each.name not in _OPTIONAL
    }
    del data["id"]
    exact = {key: str(Fraction(data[key])) for key in _EXACT if data.get(key) is not None}
    whole = {key: data[key].encode(errors="replace").decode() for key in _TEXTS if key in data}  # as UTF-8 allows
    return data | exact | whole | {"date": entry.date.isoformat()}


def _entry(entry_id: str, data: object) -> JournalEntry | None:
    if data is None:
        return None
    if not isinstance(data, dict):
        raise InputError(f"an entry cannot be {data!r:.40}")
    values: dict[str, Any] = {key: data.get(key) for key in _TYPES if key in data or key not in _OPTIONAL}
    for key, value in values.items():
        try:
            if type(value) not in _TYPES[key]:
                raise ValueError
            if value is not None and key in _READERS:
                values[key] = _READERS[key](value)
        except ValueError:
            raise InputError(f"{key!r} cannot be {value!r:.40}") from None
    return JournalEntry(id=entry_id, untimed=bool(values["deviation"] and data.get("untimed", True)), **values)


def _steps(entry_id: str, data: object) -> tuple[ImportStep, ...]:
    def step(each: object) -> ImportStep:
        match each:
            case [int(ms), str(name), entry, unedited, *first] if 0 < ms < _LAST_MS and all(
                type(each) is int for each in first
            ):
                return ImportStep(
                    ms, name, _entry(entry_id, entry), _entry(entry_id, unedited), cast(int, next(iter(first), 0))
                )
        raise InputError(f"'imports' cannot hold {each!r:.40}")

    return tuple(map(step, data if isinstance(data, list) else [data]))


def _exact(text: str) -> Fraction:
    if not FRACTION.fullmatch(text):
        raise ValueError
    return Fraction(text)


_LAST_MS = 10**13  # in the year 2286
_READERS: dict[str, Callable[[str], object]] = {
    "date": datetime.date.fromisoformat,
    "kind": EntryKind,
    **dict.fromkeys(_EXACT, _exact),
}
