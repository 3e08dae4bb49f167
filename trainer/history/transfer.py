"""The history and settings to and from files."""

import csv
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any, TextIO, TypeVar

from trainer.base.atomic_write import remove_abandoned_drafts, replacing
from trainer.base.csv_files import names_separator, separator_of_headings, write_csv
from trainer.base.errors import InputError
from trainer.base.history_files import protect, refuse_history
from trainer.base.json_data import to_json
from trainer.base.text import NotTextError, decode, read_small_file
from trainer.history import csv_rows, mending
from trainer.history.data_folder import BACKUPS
from trainer.history.database import FILE_NAME, StorageError, reporting
from trainer.history.journal.records import JournalRecord
from trainer.history.records import REQUIRED, Entry, RecordReader, entry_record, parse_json
from trainer.history.rows import DamagedRow
from trainer.history.settings import carrying, keys
from trainer.history.settings.carrying import Carried
from trainer.history.settings.joining import Manner
from trainer.history.settings.renaming import IMPORTED
from trainer.history.store import Store
from trainer.history.taking_in import Imported, take_in

Progress = Callable[[int], None]  # told how many answers are done
PROGRESS_EVERY = 1000
LONGEST_LINE = 2_000_000  # characters
MOST_ANSWERS = 20_000_000
LARGEST_EDITED = 100 * 2**20  # bytes. A larger file is an export as it was written, and is read line by line
WHOLE = ".countroom"  # .jsonl with a first line of settings, so that it needs no answer to carry them
SETTINGS_KEY = "countroom_settings"
_Item = TypeVar("_Item")


def export_history(store: Store, path: Path, progress: Progress | None = None) -> int:
    """What is damaged is left out, and is in `store.damaged` afterwards."""
    check_target(path, store.folder)
    settings = store.settings()
    for key, value in list(settings.items()):
        try:
            carrying.check_setting(key, value)
        except InputError:
            del settings[key]
            store.damaged[key, 0] = DamagedRow("settings", 0, {"key": key, "value": json.dumps(value)})
    return write_entries(store.exportable_entries(), path, progress, settings, store.journal_records())


def besides_answers(path: Path) -> str:
    """A sentence on what else an export of this kind holds."""
    journal = "journal, " if path.suffix.lower() == WHOLE else ""
    return "" if _is_csv(path) else f"It also holds your {journal}lessons, settings, charts and tables."


def import_file(store: Store, path: Path, progress: Progress | None = None, overwrite: bool = False) -> Imported:
    _check_source(path)
    found, suspects = Carried(), mending.find_damage(store)
    with store.writing():
        mended = mending.mend_rows(store, suspects)  # first, so that the file's copy can replace a damaged row
        new = take_in(store, read_entries(path, progress, found), found, Manner(IMPORTED, overwrite))
    return replace(new, damage=mended.told)


def _check_source(path: Path) -> None:
    with reporting(f"Cannot read {path}"):
        refuse_history(path)
    if path.suffix.lower() == Path(FILE_NAME).suffix:
        raise StorageError(
            f"{path} is a backup, not an export. Put it in the folder {BACKUPS} of your data folder,"
            " and restore it in Settings › Data"
        )
    _is_csv(path)


def check_target(path: Path, data_folder: Path) -> None:
    _is_csv(path)
    check_writable(path, data_folder)


def check_writable(path: Path, data_folder: Path) -> None:
    with reporting(f"Cannot write {path}"):
        protect(data_folder)
        refuse_history(path)
        if path.exists() and not path.is_file():
            raise StorageError(f"Cannot write {path}: it is not a file")
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise StorageError(f"Cannot write {path}: {path.parent} is not a folder that can be written to")


def write_entries(
    entries: Iterable[tuple[Entry, str]],
    path: Path,
    progress: Progress | None = None,
    saved: Mapping[str, Any] | None = None,
    journal: Iterable[JournalRecord] = (),
) -> int:
    """The file appears only once it is whole."""
    as_csv, done, setups = _is_csv(path), 0, set()
    is_whole, settings = path.suffix.lower() == WHOLE, {} if as_csv else keys.portable(saved or {})

    def records() -> Iterator[dict[str, Any]]:
        nonlocal done
        carried, *further = carrying.in_parts(settings if is_whole else carrying.without_journal(settings))
        if is_whole:
            first, *rest = carrying.journal_in_parts(journal) or [{}]
            carried, further = {}, [carried | first, *further, *rest]
        yield from ({SETTINGS_KEY: part} for part in further)
        for done, (entry, setup_id) in enumerate(telling(entries, progress), 1):
            record = entry_record(entry, setup_id)
            if setup_id not in setups:
                setups.add(setup_id)
                record["setup"] = entry.answer.setup
            if carried and done == 1:
                record[SETTINGS_KEY] = carried
            yield record
        if carried and not done:  # no answer was there to carry them
            yield {SETTINGS_KEY: carried}

    with reporting(f"Cannot write {path}"):
        remove_abandoned_drafts(path.parent)
        if as_csv:
            write_csv(path, chain([csv_rows.COLUMNS], map(csv_rows.to_row, records())))
        else:
            with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(to_json(record) + "\n" for record in records())
    return done


def read_entries(path: Path, progress: Progress | None = None, found: Carried | None = None) -> Iterator[Entry]:
    """The file's settings and journal are put in `found` as they are met."""
    found = Carried() if found is None else found
    records, reader = _csv_records if _is_csv(path) else _jsonl_records, RecordReader()
    with reporting(f"Cannot read {path}"), _opened(path) as file:
        lines = _Lines(file)
        try:
            for done, record in enumerate(telling(records(iter(lines)), progress), 1):
                if done > MOST_ANSWERS:
                    raise InputError(f"more than {MOST_ANSWERS:,} answers in one file")
                if isinstance(record, dict) and SETTINGS_KEY in record:
                    found.add(record.pop(SETTINGS_KEY))
                    if not record:
                        continue
                yield reader.entry(record)
        except UnicodeError:
            raise NotTextError(str(path)) from None
        except (InputError, csv.Error) as error:
            raise StorageError(f"{path}, line {lines.number}: {error}") from None


def _opened(path: Path) -> TextIO:
    refuse_history(path)
    if path.stat().st_size > LARGEST_EDITED:
        return path.open(encoding="utf-8-sig", newline="")
    text = decode(str(path), read_small_file(path, LARGEST_EDITED))
    return TextIOWrapper(BytesIO(text.encode()), "utf-8", newline="")  # a StringIO would take four times the memory


class _Lines:
    def __init__(self, file: TextIO) -> None:
        self._file, self.number = file, 0

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(LONGEST_LINE + 1):
            self.number += 1
            if len(line) > LONGEST_LINE:
                raise InputError(f"longer than {LONGEST_LINE:,} characters")
            yield line


def _jsonl_records(lines: Iterator[str]) -> Iterator[Any]:
    return (parse_json(line) for line in lines if line.strip())


def _csv_records(lines: Iterator[str]) -> Iterator[Any]:
    first = next((line for line in lines if line.strip(" \t\r\n,;") and not names_separator(line)), None)
    if first is None:
        return
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    delimiter = separator_of_headings([first], list)
    # Strict, or a quote left open would swallow the rows after it.
    rows = csv.reader(chain([first], lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    header = csv_rows.column_names(next(rows))
    if missing := [key for key in REQUIRED if key not in header]:
        raise InputError(f"the first row must name the columns, and lacks {', '.join(map(repr, missing))}")
    yield from (csv_rows.from_row(header, row) for row in rows if any(cell.strip() for cell in row))


def _is_csv(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".jsonl", WHOLE):
        raise StorageError(f"{path} must end in .jsonl or .csv, or in {WHOLE}")
    return path.suffix.lower() == ".csv"


def telling(items: Iterable[_Item], progress: Progress | None) -> Iterator[_Item]:
    for done, item in enumerate(items, 1):
        yield item
        if progress and done % PROGRESS_EVERY == 0:
            progress(done)
