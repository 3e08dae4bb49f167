"""The `history` command."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from trainer.base.folders import data_folder
from trainer.base.words import counted, sentences
from trainer.cli.output import Output, json_items, stream, table
from trainer.history import mending, statistics, transfer
from trainer.history.data_folder import has_backups
from trainer.history.database import FILE_NAME, reporting
from trainer.history.filters import Filter
from trainer.history.records import entry_record
from trainer.history.rows import DamagedRow
from trainer.history.settings.carrying import Carried
from trainer.history.store import StorageError, Store
from trainer.history.taking_in import Imported
from trainer.history.tally import NO_FIGURE, accuracy_text, seconds_text
from trainer.profile.people import Profiles

LATEST = 10
SEARCHED_FOR_DAMAGE = 10_000  # answers, so that a summary stays quick


def run(args: argparse.Namespace) -> Output | int:
    folder, source, target = profile_folder(args), args.import_, args.export
    exists = has_history(folder, adding=bool(source))
    if target:
        transfer.check_target(target, folder)
    # Read through first, so that a bad file leaves no data folder behind.
    settings = Carried()
    offered = sum(1 for _ in transfer.read_entries(source, _progress("Checked"), settings)) if source else 0
    moved = {"imported": 0, "skipped": 0} if source else {}
    if not exists and not offered and not settings:
        if target and target.exists() and target.stat().st_size:
            raise StorageError(f"There is no history in {folder}, so {target} is left as it is")
        if target:
            moved["exported"] = transfer.write_entries((), target)
        return Output({"answers": [], "setups": {}, **moved}, _moved(moved, args) or _no_answers(folder))
    new = None
    with Store(folder) if source else Store.for_reading(folder) as store:
        if source:
            new = transfer.import_file(store, source, _progress("Imported"))
            moved = {"imported": new.answers, "skipped": offered - new.answers}
            if new.remarks and args.json:
                print(f"countroom: {new.remarks}", file=sys.stderr)
        if target:
            moved["exported"] = transfer.export_history(store, target, _progress("Exported"))
        found = mending.find_damage(store, None if args.json or target else SEARCHED_FOR_DAMAGE)
        result: Output | int
        if args.json:
            result = stream(_as_json(store, moved))
        else:  # this needs only the rollups, however long the history
            result = Output({}, _moved(moved, args, new) or _summary(store))
        tell_of_damage([*found, *store.damaged.values()])
        return result


def tell_of_damage(damaged: Iterable[DamagedRow]) -> None:
    for name in dict.fromkeys(row.name for row in damaged):
        print(f"countroom: {name} is damaged and was passed over. Open the window to mend it", file=sys.stderr)


def _progress(verb: str) -> transfer.Progress:
    def tell(done: int) -> None:
        if sys.stderr.isatty():
            print(f"{verb} {done:,}".ljust(24), end="\r", file=sys.stderr)

    return tell


def _moved(moved: dict[str, int], args: argparse.Namespace, new: Imported | None = None) -> str:
    lines = []
    if "imported" in moved:
        new = new or Imported(0, 0, 0, "")
        imported = f"{new.summary('Imported').removesuffix('.')} from {args.import_}."
        skipped = f"Skipped {moved['skipped']:,} already in the history." if moved["skipped"] else ""
        lines.append(sentences(imported, skipped, new.remarks))
    if "exported" in moved:
        lines.append(f"Exported {counted(moved['exported'], 'answer')} to {args.export}.")
    return "\n".join(lines)


def has_history(folder: Path, adding: bool = False) -> bool:
    with reporting(f"Cannot open the data folder {folder}"):
        if folder.exists() and not folder.is_dir():
            raise StorageError(f"The data folder {folder} is a file, not a folder")
        exists = (folder / FILE_NAME).exists()
        if not (exists or adding) and has_backups(folder):
            raise StorageError(f"The history in {folder} is missing. Open Countroom's window to restore a backup")
        return exists


def _no_answers(folder: Path) -> str:
    return f"No answers yet in {folder}. Run countroom and play a drill."


def _as_json(store: Store, moved: dict[str, int]) -> Iterator[str]:
    # A setup is large, so it is read again when its turn comes. Only the remains of a lost one are held.
    setups: dict[str, Mapping[str, Any] | None] = {}

    def records() -> Iterator[dict[str, Any]]:
        for entry, setup_id in store.exportable_entries():
            if setup_id not in setups:
                setups[setup_id] = entry.answer.setup if store.setup(setup_id) is None else None
            yield entry_record(entry, setup_id)

    yield '{"answers": ['
    yield from json_items(records())
    yield '], "setups": {'
    for place, (setup_id, remains) in enumerate(setups.items()):
        setup = store.setup(setup_id) if remains is None else remains
        yield f"{', ' if place else ''}{json.dumps(setup_id)}: {json.dumps(setup)}"
    yield "}" + "".join(f', "{key}": {count}' for key, count in moved.items()) + "}"


def _summary(store: Store) -> str:
    counts = statistics.answer_counts(store, "drill")
    if not counts:
        return _no_answers(store.folder)
    drills: list[list[object]] = [["drill", "answers", "aided", "ungraded", "accuracy", "median", "90% within"]]
    for drill, count in counts.items():
        tally = statistics.overall(store, Filter(drill=drill, aided=False))
        apart = [count - tally.answers, tally.answers - tally.graded]
        times = map(seconds_text, (tally.median_ms, tally.p90_ms))
        drills.append([drill, count, *apart, accuracy_text(tally), *times])
    latest: list[list[object]] = [["latest", "drill", "question", "expected", "given", "result", "time"]]
    for answer in store.recent(LATEST):
        result = {True: "right", False: "wrong", None: "ungraded"}[answer.correct]
        latest.append(
            [
                f"{answer.time:%Y-%m-%d %H:%M}",
                answer.drill,
                answer.skill,
                _shown(answer.expected),
                _shown(answer.given),
                f"{result}, aided" if answer.aided else result,
                seconds_text(answer.response_ms),
            ]
        )
    heading = f"{counted(sum(counts.values()), 'answer')} in {store.folder / FILE_NAME}"
    return f"{heading}\n\n{table(drills)}\n\n{table(latest)}"


def _shown(value: object) -> str:
    return NO_FIGURE if value is None else str(value)


def profile_folder(args: argparse.Namespace) -> Path:
    return Profiles(data_folder(args.data_dir)).folder_of(args.profile)
