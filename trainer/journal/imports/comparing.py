"""Holding a log's entries against the journal: which are new, which it has, and which correct an import."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from trainer.base.words import counted, listed
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.records import IMPORTED_ID, JournalRecord
from trainer.journal.edits import with_edit, with_expectation_of
from trainer.journal.files.reading import JournalReading
from trainer.journal.imports.matching import EarlierImports, as_typed, known_rows, original, source_of


class RowStatus(Enum):
    NEW = "New"
    KNOWN = "In the journal"
    CHANGED = "Corrected"
    DELETED = "Deleted earlier"


class Overlap(StrEnum):
    """What to do with an earlier import of the same log."""

    ADD = "add"  # rows that differ are other sessions
    CORRECT = "correct"  # they take the place of the earlier ones
    REPLACE = "replace"  # and what the log no longer holds is removed


@dataclass(frozen=True)
class Comparison:
    rows: list[tuple[JournalEntry, RowStatus]]  # each as it will stand in the journal
    overlap: Overlap | None  # None if the user must say
    earlier: list[str]  # the names of the earlier imports that this seems to be another version of
    continues: int  # the first import of this very log, or 0
    twins: int  # rows that differ a little from one of theirs
    orphans: list[JournalEntry]  # of theirs, with no row here
    other_rates: int  # entries that keep the rate of their own day, unless the import is replaced
    as_read: dict[str, JournalEntry]  # by id, for the entries that change

    def count(self, status: RowStatus) -> int:
        return sum(each is status for _, each in self.rows)

    def added(self, deleted_too: bool) -> list[JournalEntry]:
        wanted = (RowStatus.NEW, RowStatus.DELETED) if deleted_too else (RowStatus.NEW,)
        return [entry for entry, status in self.rows if status in wanted]

    @property
    def changed(self) -> list[JournalEntry]:
        return [entry for entry, status in self.rows if status is RowStatus.CHANGED]

    @property
    def removed(self) -> list[JournalEntry]:
        return self.orphans if self.overlap is Overlap.REPLACE else []

    @property
    def about_rates(self) -> str:
        kept = f"{counted(self.other_rates, 'entry', 'entries')} {'keep' if self.other_rates > 1 else 'keeps'}"
        return f"{kept} the rate of an earlier import, unless you replace that." if self.other_rates else ""

    @property
    def likeness(self) -> str:
        """A sentence on how this log differs from the earlier import of it."""
        source = listed([f"of {name}" if name else "with an earlier version" for name in self.earlier])
        if self.twins:
            rows = f"{counted(self.twins, 'row')} nearly {'repeat' if self.twins > 1 else 'repeats'}"
            return f"{rows} what came from your import {source}."
        lacking = counted(len(self.orphans), "entry", "entries")
        return f"This file lacks {lacking} that came from your import {source}." if self.orphans else ""


def compare(
    reading: JournalReading, records: Sequence[JournalRecord], name: str, overlap: Overlap | None = None
) -> Comparison:
    """Each entry of the journal answers for one row at most, so two equal rows stay two sessions.

    A new row's id comes from its content, so two computers that import one file agree on it.
    """
    entries, records = reading.entries, [record for record in records if not record.withdrawn]
    matches = known_rows(entries, records)
    earlier = EarlierImports(entries, records, matches, name, overlap is Overlap.REPLACE)
    overlap = overlap or (Overlap.CORRECT if earlier.is_sure or not earlier.twins else None)
    if overlap is not Overlap.ADD:
        matches |= earlier.twins
    ids, numbers = {record.id for record in records}, Counter[str]()
    # A column that the file no longer has takes nothing away, but one that the user has set aside does.
    optional = ["notes", "trip", *([] if reading.has_unused_columns else ["tips", "expenses", "comps"])]
    lacking = [each for each in optional if not any(getattr(entry, each) for entry in entries)]
    rows, as_read, other_rates = [], {}, 0
    for row, entry in enumerate(entries):
        if (record := matches.get(row)) is None:
            fingerprint = entry.fingerprint
            while (new_id := f"{IMPORTED_ID}{fingerprint}-{numbers[fingerprint] + 1}") in ids:
                numbers[fingerprint] += 1
            ids.add(new_id)
            rows.append((replace(entry, id=new_id), RowStatus.NEW))
        elif record.entry is None:
            rows.append((replace(entry, id=record.id), RowStatus.DELETED))
        else:
            is_same_log = row in earlier.twins or overlap is Overlap.REPLACE or source_of(record).name == name
            before = original(record)
            if overlap is not Overlap.REPLACE and before.currency == entry.currency and before.rate != entry.rate:
                entry, other_rates = _at_rate_of(before, entry), other_rates + bool(source_of(record).ms)
            entry = _keeping(lacking, before, entry)
            read = _as_read(record, entry, is_same_log and overlap is not Overlap.ADD)
            merged = _with_edits(record, read)
            is_changed = _rounded(merged) != _rounded(record.entry)
            rows.append((merged, RowStatus.CHANGED) if is_changed else (record.entry, RowStatus.KNOWN))
            as_read[record.id] = read
    return Comparison(
        rows, overlap, earlier.names, earlier.first, len(earlier.twins), earlier.orphans, other_rates, as_read
    )


def _at_rate_of(before: JournalEntry, row: JournalEntry) -> JournalEntry:
    """Today's rate is for a log's new rows, and earlier trips keep their own."""
    scale = float(before.rate / row.rate)
    expected, deviation = (each and each * scale for each in (row.expected, row.deviation))
    return replace(row.at_rate(before.currency, before.rate), expected=expected, deviation=deviation)


def _keeping(names: Sequence[str], before: JournalEntry, row: JournalEntry) -> JournalEntry:
    kept = {name: value for name in names if (value := getattr(before, name))}
    return replace(row, **kept) if kept and (row.kind, row.rate) == (before.kind, before.rate) else row


def _as_read(record: JournalRecord, row: JournalEntry, is_same_log: bool) -> JournalEntry:
    """The entry as this import leaves it, before the user's own edits. Another log only fills in what it lacks."""
    before = original(record)
    if is_same_log and source_of(record).ms:
        return replace(row, id=record.id, hours=row.hours or before.hours * row.is_session)
    if is_same_log and record.id.startswith(IMPORTED_ID):  # by 0.2.0, which did not note what the user has changed
        is_priced = record.changed_ms and before.deviation and not row.deviation
        kept = replace(row, id=record.id, notes=before.notes or row.notes, trip=before.trip or row.trip)
        return with_expectation_of(before, replace(kept, game=before.game)) if is_priced and row.is_session else kept
    if (row.date, row.result) != (before.date, before.result):
        return before  # it is known by a version that has since been changed
    names = ["hours", "trip", "notes", "expected", "deviation"]
    names += ["tips", "expenses", "comps"] if row.rate == before.rate else []
    return replace(before, **{name: getattr(row, name) for name in names if not getattr(before, name)})


def _with_edits(record: JournalRecord, read: JournalEntry) -> JournalEntry:
    """What the user has changed stays, and so does an expectation that the simulator gave."""
    stored, before = record.entry, record.unedited
    if not (stored and before):
        return read
    merged = with_edit(read, before, stored)
    scaled = with_expectation_of(stored, replace(merged, game=stored.game))
    if stored.game != before.game and before.deviation:  # moved to another table, which replaced its figures
        return replace(scaled, game=merged.game)
    own = with_expectation_of(read, replace(merged, game=read.game))
    expected = scaled.expected if before.expected is None and read.expected is None else own.expected
    deviation = scaled.deviation if read.deviation is None and not before.deviation else own.deviation
    return replace(merged, expected=expected, deviation=deviation, untimed=stored.untimed and bool(deviation))


def _rounded(entry: JournalEntry) -> tuple[object, ...]:
    figures = (entry.expected, entry.deviation)
    return as_typed(entry), entry.game, *(None if each is None else round(each, 2) for each in figures)
