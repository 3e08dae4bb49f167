"""Which entry of the journal each row of a log stands for: exactly, or as a mended form of an earlier import."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from trainer.history.journal.entry import JournalEntry, same_name
from trainer.history.journal.records import IMPORTED_ID, JournalRecord


class ImportId(NamedTuple):
    ms: int  # 0 for all that 0.2.0 imported, since it noted nothing
    name: str


class EarlierImports:
    """Those that this log is another version of: it holds most of their rows, or has their name and some of them."""

    def __init__(
        self,
        entries: Sequence[JournalEntry],
        records: Sequence[JournalRecord],
        matches: dict[int, JournalRecord],
        name: str,
        is_told: bool,
    ) -> None:
        matched, days = {record.id for record in matches.values()}, {entry.date for entry in entries}
        imported = [record for record in records if record.entry and record.id.startswith(IMPORTED_ID)]
        imported = [record for record in imported if source_of(record).ms or original(record).date in days]
        left = {row: entry for row, entry in enumerate(entries) if row not in matches}
        near = _paired(left, [record for record in imported if record.id not in matched], _NEARLY)
        held = matched | {record.id for record in near.values()}
        sizes = Counter(map(source_of, imported))
        covered = Counter(source_of(record) for record in imported if record.id in held)
        alike = {source_of(each) for row, each in near.items() if _amount(entries[row]) == _amount(original(each))}
        mostly = {source for source, size in sizes.items() if 2 * covered[source] > size}
        whole = {source for source in mostly if covered[source] > 1 or source in alike or is_told}
        if is_told:  # a file of the same name and the same days may have been mended in every row
            same_day = {source_of(record) for record in imported if original(record).date in days}
            exact = {source_of(record) for record in imported if record.id in matched}
            whole |= {source for source in same_day - exact if source.name == name}
        misread = {row: each for row, each in matches.items() if _is_misread(entries[row], each, name)}
        related = whole | {source for source in covered if source.name == name} | set(map(source_of, misread.values()))
        dates = [original(record).date for record in imported if source_of(record) in related] or [date.min]
        theirs = [record for record in imported if source_of(record) in related and record.id not in matched]
        first, start = min(dates), min(days, default=date.max)
        close, loose = _mended(left, theirs, start, max(dates))
        self.twins = close | loose | misread
        self.first = min((source.ms for source in whole if source.name == name), default=0)
        self.names = list(dict.fromkeys(source.name for source in sorted(related)))
        self.orphans = [
            record.entry
            for record in _without(theirs, self.twins)
            if record.entry and not is_edited(record)
            if source_of(record) in whole or start <= original(record).date
        ]
        is_same_file = {source_of(record).name for record in self.twins.values()} == {name}
        pairs = [(original(record), entries[row]) for row, record in loose.items()]
        may_have_rolled = any(old.date == first == new.date and _amount(old) != _amount(new) for old, new in pairs)
        found = sum(covered[source] for source in related)
        self.is_sure = is_same_file and not may_have_rolled and found > max(1, sum(map(sizes.__getitem__, related)) / 2)


def _mended(
    rows: dict[int, JournalEntry], records: Sequence[JournalRecord], start: date, last: date
) -> tuple[dict[int, JournalRecord], dict[int, JournalRecord]]:
    """The close pairs, and the loose ones. The log begins on `start`, and the earlier imports end on `last`."""
    close = _paired(rows, records, _NEARLY)
    rest = {row: entry for row, entry in rows.items() if row not in close}
    # A tracker's export may drop its oldest rows. A later row is no mended form of those, however like them.
    loose = _paired(rest, [each for each in _without(records, close) if original(each).date >= start], _LOOSELY)
    rest = {row: entry for row, entry in rest.items() if row not in loose and entry.date <= last}
    return close, loose | _paired(rest, _without(records, close | loose), _LOOSELY)


def source_of(record: JournalRecord) -> ImportId:
    """The import that added it, or the first of those that added to the same log."""
    added = (ImportId(step.continues or step.ms, step.name) for step in reversed(record.imports) if step.entry is None)
    return next(added, ImportId(0, ""))


def original(record: JournalRecord) -> JournalEntry:
    entry = record.unedited or record.entry
    assert entry
    return entry


def is_edited(record: JournalRecord) -> bool:
    """In a way that the user would miss. Naming its table, and the expectation that follows, do not count."""
    if not (record.entry and record.unedited):
        return False
    return as_typed(record.entry) != as_typed(record.unedited)


def as_typed(entry: JournalEntry) -> JournalEntry:
    return replace(entry, game="", expected=None, deviation=None, untimed=False)


def _is_misread(row: JournalEntry, record: JournalRecord, name: str) -> bool:
    """The same session from another file, or from 0.2.0, but converted at last or with another expected win."""
    if not (record.entry and record.id.startswith(IMPORTED_ID)) or source_of(record).name == name:
        return False
    before = original(record)
    if row.fingerprint != before.fingerprint:
        return False
    if row.rate != before.rate:
        return before.rate == record.entry.rate == 1
    if row.expected is None or before.expected is None:
        return before.expected is not None and not (source_of(record).ms or record.changed_ms)
    return all(abs(row.expected - each) > 1 for each in (before.expected, record.entry.expected or 0))


def _without(records: Sequence[JournalRecord], pairs: dict[int, JournalRecord]) -> list[JournalRecord]:
    paired = {record.id for record in pairs.values()}
    return [record for record in records if record.id not in paired]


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
    lambda entry: (same_name(entry.casino), round(entry.hours * 60), _amount(entry)),
)


def _paired(
    rows: dict[int, JournalEntry], records: Sequence[JournalRecord], keys: Iterable[Key]
) -> dict[int, JournalRecord]:
    pairs: dict[int, JournalRecord] = {}
    for key in keys if rows and records else ():
        left = {row: key(entry) for row, entry in rows.items() if row not in pairs}
        _pair(pairs, left, [(record, key(original(record))) for record in records])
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


def known_rows(entries: Sequence[JournalEntry], records: Sequence[JournalRecord]) -> dict[int, JournalRecord]:
    """By row. Entries as they stand are matched first, then as they once were, then the deleted ones.

    Last come the pairs that differ only in their hours or in the name of their game.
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
        # The user names a table where a tracker says Blackjack, and may round the hours.
        typed = [(each, each.entry) for each in records if each.entry and each.entry.result]
        for key, is_imported in ((_without_game, True), (_NEARLY[0], False)):
            left = {
                row: (key(entry), entry.kind, entry.result > 0)
                for row, entry in enumerate(entries)
                if row not in matches
            }
            wanted = [(each, entry) for each, entry in typed if left and each.id.startswith(IMPORTED_ID) is is_imported]
            _pair(matches, left, [(record, (key(entry), entry.kind, entry.result > 0)) for record, entry in wanted])
    return matches


def _without_game(entry: JournalEntry) -> Hashable:
    return replace(entry, game="").fingerprint


def _untimed(entry: JournalEntry) -> str:
    return replace(entry, hours=Fraction(0)).fingerprint
