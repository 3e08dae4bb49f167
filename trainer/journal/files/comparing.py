"""Holding a log's entries against the journal: which are new, which it has, and which correct an import."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, StrEnum
from fractions import Fraction

from trainer.base.words import counted, listed
from trainer.history.journal.entry import JournalEntry, same_name
from trainer.history.journal.records import IMPORTED_ID, JournalRecord
from trainer.journal.edits import with_edit, with_expectation_of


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
    name: str
    rows: list[tuple[JournalEntry, RowStatus]]  # each as it will stand in the journal
    overlap: Overlap | None  # None if the user must say
    earlier: list[str]  # the names of the earlier imports that this seems to be another version of
    twins: int  # rows that differ a little from one of theirs
    orphans: list[JournalEntry]  # of theirs, with no row here
    as_read: dict[str, JournalEntry]  # by id, for the entries that change

    def count(self, status: RowStatus) -> int:
        return sum(each is status for _, each in self.rows)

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
    entries: Sequence[JournalEntry], records: Sequence[JournalRecord], name: str, overlap: Overlap | None = None
) -> Comparison:
    """Each entry of the journal answers for one row at most, so two equal rows stay two sessions.

    A new row's id comes from its content, so two computers that import one file agree on it.
    """
    records = [record for record in records if not record.withdrawn]
    matches = _matches(entries, records)
    earlier = _EarlierImports(entries, records, matches, name, overlap is Overlap.REPLACE)
    overlap = overlap or (Overlap.CORRECT if earlier.is_sure or not earlier.twins else None)
    if overlap is not Overlap.ADD:
        matches |= earlier.twins
    ids, numbers = {record.id for record in records}, Counter[str]()
    rows, as_read = [], {}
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
            is_same_log = row in earlier.twins or overlap is Overlap.REPLACE or _source(record) == name
            read = _as_read(record, entry, is_same_log and overlap is not Overlap.ADD)
            merged = _with_edits(record, read)
            is_changed = _rounded(merged) != _rounded(record.entry)
            rows.append((merged, RowStatus.CHANGED) if is_changed else (record.entry, RowStatus.KNOWN))
            as_read[record.id] = read
    return Comparison(name, rows, overlap, earlier.names, len(earlier.twins), earlier.orphans, as_read)


def is_edited(record: JournalRecord) -> bool:
    """In a way that the user would miss. Naming its table, and the expectation that follows, do not count."""
    if not (record.entry and record.unedited):
        return False
    return _typed(record.entry) != _typed(record.unedited)


class _EarlierImports:
    """Those of which this log holds more than half, in rows that are the same or nearly so."""

    def __init__(
        self,
        entries: Sequence[JournalEntry],
        records: Sequence[JournalRecord],
        matches: dict[int, JournalRecord],
        name: str,
        is_told: bool,
    ) -> None:
        matched = {record.id for record in matches.values()}
        imported = [record for record in records if record.entry and record.id.startswith(IMPORTED_ID)]
        days = {entry.date for entry in entries}
        # 0.2.0 did not note its imports, so those are told apart by their days alone.
        imported = [record for record in imported if _source(record) or _original(record).date in days]
        left = {row: entry for row, entry in enumerate(entries) if row not in matches}
        near = _paired(left, [record for record in imported if record.id not in matched], _NEARLY)
        held = matched | {record.id for record in near.values()}
        sizes, covered = Counter(map(_source, imported)), Counter(_source(r) for r in imported if r.id in held)
        is_same_result = {_source(r) for row, r in near.items() if _amount(entries[row]) == _amount(_original(r))}
        self.names = [
            source
            for source, size in sizes.items()
            if (source == name and (covered[source] or is_told))
            or (2 * covered[source] > size and (covered[source] > 1 or source in is_same_result or is_told))
        ]
        theirs = [record for record in imported if _source(record) in self.names and record.id not in matched]
        # A row that is later than all of theirs is a new session, however like an old one it is.
        last = max((_original(each).date for each in imported if _source(each) in self.names), default=date.min)
        self.twins = _paired(left, theirs, _NEARLY)
        rest = {row: entry for row, entry in left.items() if row not in self.twins and entry.date <= last}
        paired = {record.id for record in self.twins.values()}
        self.twins |= _paired(rest, [record for record in theirs if record.id not in paired], _LOOSELY)
        paired = {record.id for record in self.twins.values()}
        self.orphans = [each.entry for each in theirs if each.entry and each.id not in paired and not is_edited(each)]
        sources = {_source(record) for record in self.twins.values()}
        self.is_sure = sources == {name} and covered[name] > 1 and 2 * covered[name] > sizes[name]


def _source(record: JournalRecord) -> str:
    """The name of the file that added it."""
    return next((step.name for step in reversed(record.imports) if step.entry is None), "")


def _original(record: JournalRecord) -> JournalEntry:
    entry = record.unedited or record.entry
    assert entry
    return entry


def _amount(entry: JournalEntry) -> int:
    return round(abs(entry.result + entry.moved or entry.costs) / entry.rate * 100)


Key = Callable[[JournalEntry], Hashable]
_NEARLY: tuple[Key, ...] = (
    lambda entry: (entry.date, same_name(entry.casino), _amount(entry)),
    lambda entry: (entry.date, round(entry.hours * 60), _amount(entry)),
    lambda entry: (entry.date, same_name(entry.casino), round(entry.hours * 60), entry.kind),
    # The day and the month were swapped, or the year was wrong.
    lambda entry: (frozenset([entry.date.day, entry.date.month]), round(entry.hours * 60), _amount(entry)),
)
_LOOSELY: tuple[Key, ...] = (
    lambda entry: (entry.date, _amount(entry)),
    lambda entry: (entry.date, same_name(entry.casino), entry.kind),
    lambda entry: (same_name(entry.casino), round(entry.hours * 60), _amount(entry), entry.date.month),
)


def _paired(
    rows: dict[int, JournalEntry], records: Sequence[JournalRecord], keys: Iterable[Key]
) -> dict[int, JournalRecord]:
    pairs: dict[int, JournalRecord] = {}
    for key in keys if rows and records else ():
        left = {row: key(entry) for row, entry in rows.items() if row not in pairs}
        _pair(pairs, left, [(record, key(_original(record))) for record in records])
    return pairs


def _pair(
    pairs: dict[int, JournalRecord], keys: dict[int, Hashable], offers: Sequence[tuple[JournalRecord, Hashable]]
) -> None:
    waiting, used = defaultdict(list), {record.id for record in pairs.values()}
    for row in reversed(keys):
        waiting[keys[row]].append(row)
    for record, key in offers:
        if record.id not in used and waiting[key]:
            pairs[waiting[key].pop()] = record
            used.add(record.id)


def _matches(entries: Sequence[JournalEntry], records: Sequence[JournalRecord]) -> dict[int, JournalRecord]:
    """By row. Entries as they stand are matched first, then as they once were, then the deleted ones.

    Last come the pairs that differ only in that one of the two lacks its hours.
    """
    matches: dict[int, JournalRecord] = {}
    offers: list[tuple[JournalRecord, Hashable]] = [(each, each.entry.fingerprint) for each in records if each.entry]
    for record in sorted(records, key=lambda record: record.entry is None):
        offers += [(record, fingerprint) for fingerprint in sorted(record.fingerprints)]
    # A year's log gives a foreign session in the journal's money.
    foreign = [(each, each.entry) for each in records if each.entry and each.entry.rate != 1]
    offers += [(record, replace(entry, currency="", rate=Fraction(1)).fingerprint) for record, entry in foreign]
    if offers:
        _pair(matches, {row: entry.fingerprint for row, entry in enumerate(entries)}, offers)
        _pair(matches, {row: _untimed(entry) for row, entry in enumerate(entries) if row not in matches}, offers)
        left: dict[int, Hashable] = {
            row: entry.fingerprint for row, entry in enumerate(entries) if not entry.hours and row not in matches
        }
        _pair(matches, left, [(record, _untimed(record.entry)) for record in records if left and record.entry])
    return matches


def _untimed(entry: JournalEntry) -> str:
    return replace(entry, hours=Fraction(0)).fingerprint


def _as_read(record: JournalRecord, row: JournalEntry, is_same_log: bool) -> JournalEntry:
    """The entry as this import leaves it, before the user's own edits. Another log only fills in what it lacks."""
    before = _original(record)
    if is_same_log and _source(record):
        return replace(row, id=record.id, hours=row.hours or before.hours * row.is_session)
    if is_same_log and record.id.startswith(IMPORTED_ID):  # by 0.2.0, which did not note what the user has changed
        is_priced = record.changed_ms and before.deviation and not row.deviation
        kept = replace(row, id=record.id, notes=before.notes or row.notes, trip=before.trip or row.trip)
        return with_expectation_of(before, replace(kept, game=before.game)) if is_priced and row.is_session else kept
    if row.fingerprint != before.fingerprint and _untimed(row) != _untimed(before):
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


def _typed(entry: JournalEntry) -> JournalEntry:
    return replace(entry, game="", expected=None, deviation=None, untimed=False)


def _rounded(entry: JournalEntry) -> tuple[object, ...]:
    figures = (entry.expected, entry.deviation)
    return _typed(entry), entry.game, *(None if each is None else round(each, 2) for each in figures)
