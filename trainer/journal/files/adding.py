"""Adding a spreadsheet's sessions to the journal, without those that it already has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from trainer.base.words import counted, sentences
from trainer.history.journal_entry import JournalEntry
from trainer.history.journal_records import JournalRecord
from trainer.history.store import Store


class RowStatus(Enum):
    NEW = "New"
    KNOWN = "In the journal"
    DELETED = "Deleted earlier"


Compared = list[tuple[JournalEntry, RowStatus]]


def compare(entries: Sequence[JournalEntry], records: Sequence[JournalRecord]) -> Compared:
    """Each entry of the journal answers for one row at most, so two equal rows stay two sessions.

    A new row's id comes from its content, so two computers that import one file agree on it.
    """
    fingerprints = [entry.fingerprint for entry in entries]
    matches = _matches(fingerprints, records)
    ids, numbers = {record.id for record in records}, Counter[str]()
    compared: Compared = []
    for row, (entry, fingerprint) in enumerate(zip(entries, fingerprints, strict=True)):
        if record := matches.get(row):
            compared.append((replace(entry, id=record.id), RowStatus.KNOWN if record.entry else RowStatus.DELETED))
            continue
        while (new_id := f"import-{fingerprint}-{numbers[fingerprint] + 1}") in ids:
            numbers[fingerprint] += 1
        ids.add(new_id)
        compared.append((replace(entry, id=new_id), RowStatus.NEW))
    return compared


def add_new(store: Store, entries: Sequence[JournalEntry], deleted_too: bool = False) -> Counter[RowStatus]:
    """All or nothing. Deleted sessions that are added again count as new."""
    compared = [
        (entry, RowStatus.NEW if deleted_too and status is RowStatus.DELETED else status)
        for entry, status in compare(entries, store.journal_records())
    ]
    store.change_journal([JournalRecord.imported(entry) for entry, status in compared if status is RowStatus.NEW])
    return Counter(status for _, status in compared)


def outcome_text(counts: Counter[RowStatus]) -> str:
    known, deleted = counts[RowStatus.KNOWN], counts[RowStatus.DELETED]
    return sentences(
        f"Added {counted(counts[RowStatus.NEW], 'session')} to the journal.",
        f"Skipped {known:,} that it already has." if known else "",
        f"Skipped {deleted:,} that you deleted earlier." if deleted else "",
    )


def _matches(fingerprints: Sequence[str], records: Sequence[JournalRecord]) -> dict[int, JournalRecord]:
    """By row. Entries as they stand are matched first, then as they once were, then the deleted ones."""
    waiting = defaultdict(list)
    for row, fingerprint in reversed(list(enumerate(fingerprints))):
        waiting[fingerprint].append(row)
    offers = [(record, record.entry.fingerprint) for record in records if record.entry]
    for record in sorted(records, key=lambda record: record.entry is None):
        offers += [(record, fingerprint) for fingerprint in sorted(record.fingerprints)]
    matches, used = {}, set()
    for record, fingerprint in offers:
        if record.id not in used and waiting[fingerprint]:
            matches[waiting[fingerprint].pop()] = record
            used.add(record.id)
    return matches
