"""Making an import, and undoing one, each as a whole."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from trainer.base.words import counted, listed, sentences, short_date
from trainer.history.database import StorageError
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.journal.records import ImportStep, JournalChange, JournalRecord, now_ms
from trainer.history.settings.made import LAYOUTS, OWN_CURRENCY
from trainer.history.store import Store
from trainer.journal.edits import with_edit, with_expectation_of
from trainer.journal.files.reading import JournalReading
from trainer.journal.imports.comparing import Comparison, Overlap, RowStatus, compare
from trainer.journal.imports.matching import is_edited


@dataclass(frozen=True)
class PastImport:
    ms: int
    name: str
    added: int
    changed: int  # or removed

    @property
    def in_words(self) -> str:
        return f"the import of {self.name} on {short_date(datetime.fromtimestamp(self.ms / 1000))}"


def make_import(
    store: Store, reading: JournalReading, name: str, overlap: Overlap | None = None, deleted_too: bool = False
) -> tuple[Comparison, int]:
    """All or nothing. Also returns what `undo_import` knows it by."""
    with store.writing():
        records = store.journal_records()
        comparison = compare(reading, records, name, overlap)
        if comparison.overlap is None:
            raise StorageError(
                f"{comparison.likeness} Add --replace to put this file in its place, or --add to keep both"
            )
        ms = max([now_ms(), *(each.ms + 1 for each in past_imports(records))])
        step = ImportStep(ms, name, continues=comparison.continues)
        written = (*comparison.added(deleted_too), *comparison.changed)
        changes = [_change(entry.id, entry, comparison.as_read.get(entry.id), step) for entry in written]
        store.apply_to_journal([*changes, *(_change(entry.id, None, None, step) for entry in comparison.removed)])
        for key, layout in reading.layouts.items():
            LAYOUTS.put(store, key, layout)
        if reading.own_currency and not (OWN_CURRENCY.read(store) and any(record.entry for record in records)):
            OWN_CURRENCY.write(store, reading.own_currency)
    return comparison, ms


def _change(entry_id: str, entry: JournalEntry | None, as_read: JournalEntry | None, step: ImportStep) -> JournalChange:
    fingerprints = frozenset(each.fingerprint for each in (entry, as_read) if each)

    def apply(stored: JournalRecord | None) -> JournalRecord:
        if stored is None:  # older than any edit, on whichever computer that was made
            return JournalRecord(entry_id, 0, entry, fingerprints, (step,))
        steps = (*stored.imports, replace(step, entry=stored.entry, unedited=stored.unedited))
        unedited = as_read if as_read != entry else None
        record = JournalRecord(entry_id, step.ms, entry, fingerprints, steps, unedited, withdrawn=entry is None)
        # A row that was corrected is no longer known by its misreading.
        return replace(record.after(stored), fingerprints=fingerprints) if entry else record.after(stored)

    return JournalChange(entry_id, apply)


def past_imports(records: Iterable[JournalRecord]) -> list[PastImport]:
    """Those that can be undone, the latest first."""
    steps = Counter((step.ms, step.name, step.entry is None) for record in records for step in record.imports)
    imports = sorted({(ms, name) for ms, name, _ in steps}, reverse=True)
    return [PastImport(ms, name, steps[ms, name, True], steps[ms, name, False]) for ms, name in imports]


def undo_import(store: Store, ms: int | None = None) -> tuple[str, list[JournalRecord]]:
    """The latest, unless `ms` names another. Returns what to tell the user, and the records as they were."""
    with store.writing():
        records = store.journal_records()
        undone = next((each for each in past_imports(records) if ms in (None, each.ms)), None)
        if undone is None:
            raise StorageError("There is no import to undo")
        touched = [record for record in records if any(step.ms == undone.ms for step in record.imports)]
        store.apply_to_journal([_undoing(record.id, undone.ms) for record in touched])
        left = {record.id: _undone(record, undone.ms) for record in touched}
        if not any(left.get(record.id, record).entry for record in records):
            OWN_CURRENCY.write(store, None)
    after = [(record.entry, left[record.id]) for record in touched]
    removed = [before for before, record in after if before and not record.entry]
    restored = [record.entry for before, record in after if record.entry and record.entry != before]
    kept = [before for before, record in after if before and record.entry == before]
    told = sentences(
        f"Undid {undone.in_words}.",
        f"Removed {entries_in_words(removed)}." if removed else "",
        f"Put back {entries_in_words(restored)}." if restored else "",
        f"Kept {entries_in_words(kept)} that you have edited or imported again since." if kept else "",
    )
    return told, touched


def redo_import(store: Store, ms: int, before: Sequence[JournalRecord]) -> None:
    """Takes back `undo_import`, except for an entry that has been changed since."""

    def change(record: JournalRecord) -> JournalChange:
        left = _undone(record, ms).entry
        return JournalChange(record.id, lambda now: record.after(now) if now and now.entry == left else now)

    store.apply_to_journal(list(map(change, before)))


def _undoing(entry_id: str, ms: int) -> JournalChange:
    return JournalChange(entry_id, lambda stored: stored and _undone(stored, ms))


def _undone(record: JournalRecord, ms: int) -> JournalRecord:
    at = next((place for place, step in enumerate(record.imports) if step.ms == ms), None)
    if at is None:
        return record
    earlier, (step, *later) = record.imports[:at], record.imports[at:]
    changed_ms = max(now_ms(), record.changed_ms + 1)
    if later:  # the next import now has what this one did to answer for
        later[0] = replace(later[0], entry=step.entry, unedited=step.unedited)
        return replace(record, changed_ms=changed_ms, imports=(*earlier, *later))
    record = replace(record, changed_ms=changed_ms, imports=earlier)
    if step.entry is None:
        return record if is_edited(record) else replace(record, entry=None, unedited=None, withdrawn=True)
    if record.entry is None and not record.withdrawn:  # the user has deleted it
        return record
    entry = step.entry
    if record.entry and record.unedited:
        edited = with_edit(entry, record.unedited, record.entry)
        entry = with_expectation_of(entry if edited.game == entry.game else record.entry, edited)
    unedited = step.unedited or (step.entry if entry != step.entry else None)
    fingerprints = frozenset(each.fingerprint for each in (entry, unedited) if each)
    return replace(record, entry=entry, fingerprints=fingerprints, unedited=unedited, withdrawn=False)


def outcome_text(comparison: Comparison, deleted_too: bool = False) -> str:
    added, changed, removed = comparison.added(deleted_too), comparison.changed, comparison.removed
    known, deleted = comparison.count(RowStatus.KNOWN), comparison.count(RowStatus.DELETED) * (not deleted_too)
    return sentences(
        f"Added {entries_in_words(added)} to the journal." if added or not (changed or removed) else "",
        f"Corrected {entries_in_words(changed)}." if changed else "",
        f"Removed {entries_in_words(removed)}." if removed else "",
        f"Skipped {known:,} that it already has." if known else "",
        f"Skipped {deleted:,} that you deleted earlier." if deleted else "",
    )


def entries_in_words(entries: Sequence[JournalEntry]) -> str:
    """Such as `30 sessions and 1 transfer`."""
    kinds = Counter(entry.kind for entry in entries)
    counts = {
        "session": kinds[EntryKind.SESSION],
        "transfer": kinds[EntryKind.TRANSFER] + kinds[EntryKind.OPENING],
        "other cost": kinds[EntryKind.COST],
    }
    return listed([counted(count, noun) for noun, count in counts.items() if count] or ["0 sessions"])
