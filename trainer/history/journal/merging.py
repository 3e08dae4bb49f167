"""Joining another history's journal with this one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace

from trainer.base.money import money_text
from trainer.base.words import counted, sentences, short_date, some_of
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.records import IMPORTED_ID, JournalRecord, latest_versions
from trainer.history.settings.names import legible
from trainer.history.store import Store

_LONGEST_NOTES = 200  # in a message


@dataclass
class JournalOutcome:
    taken: int = 0  # entries that were added or changed
    replaced: list[JournalEntry] = field(default_factory=list)  # as they were here
    passed_over: list[JournalEntry] = field(default_factory=list)  # as they were offered

    @property
    def told(self) -> str:
        return sentences(
            f"A later edit replaced {_in_words(self.replaced)}." if self.replaced else "",
            f"A later edit stands over {_in_words(self.passed_over)}." if self.passed_over else "",
        )


def merge(store: Store, offered: Iterable[JournalRecord], undelete: bool = False) -> JournalOutcome:
    """Of two versions the later stands, but no entry is ever removed."""
    merged = JournalOutcome()
    with store.writing():
        own = {record.id: record for record in store.journal_records()}
        for theirs in _under_own_ids(latest_versions(offered), own):
            mine = own.get(theirs.id)
            kept = _joined(mine, theirs, undelete) if mine else theirs
            if kept != mine:
                store.put_journal_record(kept)
                merged.taken += kept.entry != (mine.entry if mine else None)
            if mine and mine.entry and theirs.entry and _as_typed(mine.entry) != _as_typed(theirs.entry):
                if kept.entry == mine.entry:
                    merged.passed_over.append(theirs.entry)
                else:
                    merged.replaced.append(mine.entry)
    return merged


def _under_own_ids(offered: list[JournalRecord], own: Mapping[str, JournalRecord]) -> Iterator[JournalRecord]:
    """A row that was mended after its import on one computer, and before it on the other, is still one session."""
    ids, spare = {record.id for record in offered}, defaultdict(list)
    for record in own.values():
        if record.entry and record.id.startswith(IMPORTED_ID) and record.id not in ids:
            spare[record.entry.fingerprint].append(record.id)
    for record in offered:
        is_new = record.entry and record.id.startswith(IMPORTED_ID) and record.id not in own
        twins = spare[record.entry.fingerprint] if record.entry and is_new else []
        yield JournalRecord.from_data(record.to_data() | {"id": twins.pop()}) if twins else record


def overruled(seen: JournalRecord | None, stored: JournalRecord | None, written: JournalRecord | None) -> str:
    """What to say if an edit that had to wait undoes what was stored after it was made."""
    before, theirs, mine = (each.entry if each else None for each in (seen, stored, written))
    if theirs is None:
        return ""
    typed = (each.name for each in fields(theirs) if each.name not in ("expected", "deviation", "untimed"))
    is_undone = any(
        getattr(theirs, name) not in (getattr(before, name, None), getattr(mine, name, None)) for name in typed
    )
    return f"Your edit replaced another, made meanwhile: {_in_words([theirs])}." if is_undone else ""


def _joined(mine: JournalRecord, theirs: JournalRecord, undelete: bool) -> JournalRecord:
    if theirs.entry and (theirs.changed_ms > mine.changed_ms or (undelete and not mine.entry)):
        return theirs.after(mine)
    return replace(mine, fingerprints=mine.fingerprints | theirs.fingerprints)


def _as_typed(entry: JournalEntry) -> JournalEntry:
    return replace(entry, expected=None, deviation=None, untimed=False)


def _in_words(entries: list[JournalEntry]) -> str:
    def one(entry: JournalEntry) -> str:
        noun, amount = ("session", entry.result) if entry.is_session else ("entry", entry.net + entry.moved)
        hours = counted(round(entry.hours, 2), "hour") if entry.is_session else ""
        facts = [money_text(amount, signed=True), hours, legible(entry.casino)]
        facts += [f"“{legible(entry.notes, _LONGEST_NOTES)}”"] if entry.notes else []
        return f"the {noun} of {short_date(entry.date)} ({', '.join(filter(None, facts))})"

    return some_of(list(map(one, entries)))
