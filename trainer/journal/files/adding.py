"""Adding a spreadsheet's sessions to the journal, without those that it already has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from fractions import Fraction

from trainer.base.words import counted, sentences
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.records import JournalRecord
from trainer.history.store import Store


class RowStatus(Enum):
    NEW = "New"
    KNOWN = "In the journal"
    TIMED = "Gains its hours"
    DELETED = "Deleted earlier"


Compared = list[tuple[JournalEntry, RowStatus]]


def compare(entries: Sequence[JournalEntry], records: Sequence[JournalRecord]) -> Compared:
    """Each entry of the journal answers for one row at most, so two equal rows stay two sessions.

    A new row's id comes from its content, so two computers that import one file agree on it.
    """
    fingerprints = [entry.fingerprint for entry in entries]
    matches = _matches(entries, records)
    ids, numbers = {record.id for record in records}, Counter[str]()
    compared: Compared = []
    for row, (entry, fingerprint) in enumerate(zip(entries, fingerprints, strict=True)):
        if record := matches.get(row):
            compared.append((replace(entry, id=record.id), _status(entry, record)))
            continue
        while (new_id := f"import-{fingerprint}-{numbers[fingerprint] + 1}") in ids:
            numbers[fingerprint] += 1
        ids.add(new_id)
        compared.append((replace(entry, id=new_id), RowStatus.NEW))
    return compared


def add_new(store: Store, entries: Sequence[JournalEntry], deleted_too: bool = False) -> Counter[RowStatus]:
    """All or nothing. Deleted sessions that are added again count as new."""
    records = store.journal_records()
    compared = [
        (entry, RowStatus.NEW if deleted_too and status is RowStatus.DELETED else status)
        for entry, status in compare(entries, records)
    ]
    saved = {record.id: record.entry for record in records if record.entry}
    new = [replace(JournalRecord.of(entry), changed_ms=0) for entry, status in compared if status is RowStatus.NEW]
    timed = [_with_hours(saved[entry.id], entry) for entry, status in compared if status is RowStatus.TIMED]
    store.change_journal([*new, *map(JournalRecord.of, timed)])
    return Counter(status for _, status in compared)


def outcome_text(counts: Counter[RowStatus]) -> str:
    known, deleted = counts[RowStatus.KNOWN], counts[RowStatus.DELETED]
    return sentences(
        f"Added {counted(counts[RowStatus.NEW], 'session')} to the journal.",
        f"Filled in the hours of {counted(counts[RowStatus.TIMED], 'session')}." if counts[RowStatus.TIMED] else "",
        f"Skipped {known:,} that it already has." if known else "",
        f"Skipped {deleted:,} that you deleted earlier." if deleted else "",
    )


def _status(row: JournalEntry, record: JournalRecord) -> RowStatus:
    if not record.entry:
        return RowStatus.DELETED
    is_news = row.hours and not record.entry.hours and row.fingerprint not in record.fingerprints
    return RowStatus.TIMED if is_news else RowStatus.KNOWN


def _with_hours(saved: JournalEntry, row: JournalEntry) -> JournalEntry:
    expected = saved.expected if row.expected is None else row.expected
    deviation = saved.deviation if row.deviation is None else row.deviation
    return replace(saved, hours=row.hours, expected=expected, deviation=deviation)


def _untimed(entry: JournalEntry) -> str:
    return replace(entry, hours=Fraction(0)).fingerprint


def _matches(entries: Sequence[JournalEntry], records: Sequence[JournalRecord]) -> dict[int, JournalRecord]:
    """By row. Entries as they stand are matched first, then as they once were, then the deleted ones.

    Last come the pairs that differ only in that one of the two lacks its hours.
    """
    matches: dict[int, JournalRecord] = {}

    def pair(fingerprints: dict[int, str], offers: Sequence[tuple[JournalRecord, str]]) -> None:
        waiting, used = defaultdict(list), {record.id for record in matches.values()}
        for row in reversed(fingerprints):
            waiting[fingerprints[row]].append(row)
        for record, fingerprint in offers:
            if record.id not in used and waiting[fingerprint]:
                matches[waiting[fingerprint].pop()] = record
                used.add(record.id)

    offers = [(record, record.entry.fingerprint) for record in records if record.entry]
    for record in sorted(records, key=lambda record: record.entry is None):
        offers += [(record, fingerprint) for fingerprint in sorted(record.fingerprints)]
    pair({row: entry.fingerprint for row, entry in enumerate(entries)}, offers)
    if offers:
        pair({row: _untimed(entry) for row, entry in enumerate(entries) if row not in matches}, offers)
    if left := {row: entry.fingerprint for row, entry in enumerate(entries) if not entry.hours and row not in matches}:
        pair(left, [(record, _untimed(record.entry)) for record in records if record.entry])
    return matches
