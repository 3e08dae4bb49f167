"""Single damaged rows in a history that is otherwise sound: finding them, setting them aside and replacing them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from trainer.base.atomic_write import write_through
from trainer.base.json_data import content_id
from trainer.base.private_files import make_private, make_private_folder
from trainer.base.words import sentences, some_of
from trainer.history import rollups, rows
from trainer.history.copies import backups
from trainer.history.data_folder import DAMAGED
from trainer.history.database import StorageError, open_backup
from trainer.history.journal import merging
from trainer.history.records import check_importable
from trainer.history.rows import GARBLED, LOST, DamagedRow, Row
from trainer.history.settings import made
from trainer.history.settings.joining import Manner, join
from trainer.history.store import SETUPS_REMEMBERED, Store

ROWS_FILE = "rows.jsonl"
_BODIES = ("setups", "rules")
_GRADING = (made.SETUP.key, made.CHARTS.key, made.SYSTEMS.key, made.RAMPS.key, made.TICKS.key)
# SQLite picks the answers that deserve a closer look, since Python would need minutes for a million.
_SUSPECT = """CASE WHEN json_valid(question) AND json_valid(expected) AND json_valid(given) AND json_valid(extra) THEN
    date(substr(time, 1, 10), '+0 days') IS NOT day OR julianday(time) IS NULL
    OR setup NOT IN (SELECT id FROM setups) OR rules NOT IN (SELECT id FROM rules)
    OR id || session || drill || skill || system || mark || coalesce(spot, '')
        || question || expected || given || extra GLOB '*[^ -~]*'
    OR reason GLOB '*[^ -~]*' AND NOT is_utf8(CAST(reason AS BLOB))
    OR instr(CAST(id || time || drill || system || question || expected || given || extra AS BLOB), x'00')
    OR skill = 'running-count' AND EXISTS (
        SELECT 1 FROM json_each(question, '$.cards') WHERE value NOT GLOB '[2-9TJQKA][cdhs]')
    ELSE 1 END"""
# How to know a row in a backup, whichever one of its cells is damaged.
_SAME_ROW = {
    "answers": "id = CAST(:id AS TEXT) OR (number = :number AND utc_ms = :utc_ms)",
    "journal": "id = CAST(:id AS TEXT) OR record = CAST(:record AS TEXT)",
    "settings": "key = CAST(:key AS TEXT) OR (rowid = :number AND value = CAST(:value AS TEXT))",
    **dict.fromkeys(_BODIES, "id = CAST(:id AS TEXT) OR body = CAST(:body AS TEXT)"),
}


@dataclass(frozen=True)
class Mended:
    replaced: list[DamagedRow]  # by a sound copy
    lost: list[DamagedRow]
    kept_in: Path

    @property
    def told(self) -> str:
        if not (found := self.replaced + self.lost):
            return ""
        outcome = "A sound copy was put back."
        if self.lost:
            outcome = f"No backup has a sound copy{f' of {named(self.lost)}' if self.replaced else ''}."
        is_replaced = any(row.cells.get("key") in _GRADING for row in self.lost)
        return sentences(
            f"Countroom found damage in {named(found)}.",
            outcome,
            "It may lack your latest changes." if any(row.table == "settings" for row in self.replaced) else "",
            "If it was in use, a built-in one stands in for it, so check your settings." if is_replaced else "",
            f"What was damaged is kept in {self.kept_in}.",
        )


def named(damaged: Iterable[DamagedRow]) -> str:
    return some_of(list(dict.fromkeys(row.name for row in damaged)))


def left_out(damaged: Iterable[DamagedRow]) -> str:
    return (names := named(damaged)) and f"Left out because of damage: {names}."


def find_damage(store: Store, latest: int | None = None) -> list[DamagedRow]:
    """It changes nothing. `latest` limits the search to so many of the latest answers, and the latest setups."""
    found = []
    for table in (*_BODIES, "settings", "journal", "answers"):
        where = _SUSPECT if table == "answers" else "1"
        if latest and table in ("answers", "setups"):
            reach = latest if table == "answers" else SETUPS_REMEMBERED
            where += f" AND rowid > (SELECT max(rowid) FROM {table}) - {reach}"
        found += [row for row in _rows(store, table, where) if not _is_sound(store, row)]
    return found + unreadable_settings(store)


def unreadable_settings(store: Store) -> list[DamagedRow]:
    """Charts, tables and the like that are sound JSON, but no longer what they should be."""
    return [
        DamagedRow("settings", 0, {"key": key, "value": made.part_of(saved, part)}, part)
        for key, saved in store.settings().items()
        for part in made.unreadable_parts(key, saved)
    ]


def mend(store: Store, noticed: Iterable[DamagedRow] = ()) -> Mended:
    """Sets aside each damaged row, and puts back a sound copy where there is one. `noticed` were met while reading."""
    return mend_rows(store, [*noticed, *find_damage(store)])


def mend_rows(store: Store, found: Iterable[DamagedRow]) -> Mended:
    """For a caller that will hold the lock: the search takes seconds in a long history, and needs none."""
    suspects = {(row.table, row.number): row for row in found}.values()
    mended = Mended([], [], store.folder / DAMAGED / ROWS_FILE)
    if not suspects:
        return mended
    with store.writing():
        # Looked at again under the lock, because another window may have got here first.
        present = [row for each in suspects for row in _rows(store, each.table, f"rowid = {each.number}")]
        present = [row for row in present if not _is_sound(store, row)]
        # A setting may have been saved over since. What it held before can still come from a backup.
        damaged = present + [row for row in suspects if row.table == "settings" and row.number and row not in present]
        _keep(damaged, mended.kept_in)
        _remove(store, present)
        for row in damaged:
            (mended.replaced if _put_back(store, row) else mended.lost).append(row)
        _mend_settings(store, mended)
    return mended


def _mend_settings(store: Store, mended: Mended) -> None:
    if not (unreadable := unreadable_settings(store)):
        return
    _keep(unreadable, mended.kept_in)
    settings, earlier = store.settings(), []
    for backup in backups(store.folder):
        with suppress(StorageError), closing(Store(backup.parent, open_backup(backup))) as source:
            earlier.append(source.settings())
    for row in unreadable:
        key, part = row.cells["key"], row.part or ()
        settings[key] = made.replaced(key, settings[key], part, (each.get(key) for each in earlier))
        (mended.lost if made.part_of(settings[key], part) is None else mended.replaced).append(row)
    for key in {row.cells["key"] for row in unreadable}:
        store.set_setting(key, settings[key])


def _rows(store: Store, table: str, where: str) -> Iterator[DamagedRow]:
    for row in store.each_row(f"SELECT rowid AS place, * FROM {table} WHERE {where}"):
        cells = dict(row)
        yield DamagedRow(table, cells.pop("place"), cells)


def _is_sound(store: Store, row: DamagedRow) -> bool:
    cells = row.cells
    with suppress(*GARBLED):
        if row.table == "answers":
            check_importable(rows.entry_from(cells, {}))
            known = "SELECT 1 FROM setups, rules WHERE setups.id = ? AND rules.id = ?"
            return bool(date.fromisoformat(cells["day"]) and store.query(known, [cells["setup"], cells["rules"]]))
        if row.table == "journal":
            return bool(rows.journal_record_from(cells).id == cells["id"])
        if row.table == "settings":
            rows.setting_from(cells)
        elif cells["body"] != LOST:
            rows.body_from(cells)
        return True
    return False


def _keep(damaged: list[DamagedRow], path: Path) -> None:
    if not damaged:
        return
    make_private_folder(path.parent)
    with path.open("a", encoding="utf-8") as file:
        for row in damaged:
            record = {"found": f"{datetime.now():%Y-%m-%d %H:%M}", "table": row.table, "row": row.cells}
            record |= {"part": row.part} if row.part else {}
            file.write(json.dumps(record, default=repr) + "\n")
        file.flush()
        write_through(file.fileno())
    make_private(path)


def _remove(store: Store, damaged: list[DamagedRow]) -> None:
    for table in {row.table for row in damaged}:
        store.query(f"REINDEX {table}")  # SQLite will not delete a row that no longer matches its indexes
    months = set()
    for row in damaged:
        if row.table in _BODIES:
            store.query(f"UPDATE {row.table} SET body = ? WHERE rowid = ?", [LOST, row.number])
        else:
            store.query(f"DELETE FROM {row.table} WHERE rowid = ?", [row.number])
        if row.table == "answers":
            months |= {rows.searchable(row.cells[name])[:7] for name in ("day", "time")}  # either may be damaged
    for month in months:
        rollups.count_again(store.query, month)


def _put_back(store: Store, row: DamagedRow) -> bool:
    values = {key: _as_stored(value) for key, value in row.cells.items()} | {"number": row.number}
    for backup in backups(store.folder):
        with suppress(StorageError), closing(Store(backup.parent, open_backup(backup))) as source:
            for copy in source.each_row(f"SELECT * FROM {row.table} WHERE {_SAME_ROW[row.table]}", values):
                if _take(store, row.table, dict(copy), source):
                    return True
    # The damage may be in a cell that only repeats what the others say.
    cells = dict(row.cells)
    if row.table in _BODIES:
        with suppress(*GARBLED):
            cells["id"] = content_id(json.loads(cells["body"]))
        column = row.table.replace("setups", "setup")
        if not store.query(f"SELECT 1 FROM answers WHERE {column} = ? LIMIT 1", [rows.searchable(cells["id"])]):
            return False
    return _take(store, row.table, cells, store)


def _as_stored(cell: object) -> object:
    return cell.encode(errors="surrogateescape") if isinstance(cell, str) else cell


def _take(store: Store, table: str, cells: Row, source: Store) -> bool:
    """False if this copy is damaged too."""
    try:
        if table == "answers":
            entry = rows.entry_from(cells, source.setup_of(cells)[0])
            check_importable(entry)
            store.add_all([entry])
        elif table == "journal":
            merging.merge(store, [rows.journal_record_from(cells)])
        elif table == "settings":
            joined = join(store.settings(), {cells["key"]: rows.setting_from(cells)}, Manner())
            if joined.unreadable and not joined.changed:
                return False
            for key, value in joined.changed.items():
                store.set_setting(key, value)
        else:
            store.put_body(table, rows.body_from(cells))
    except StorageError:
        raise
    except GARBLED:
        return False
    return True
