"""The `history` command."""

import argparse
from pathlib import Path
from typing import Any

from trainer.cli.report import Report, table
from trainer.storage import statistics, wording
from trainer.storage.database import FILE_NAME, reporting
from trainer.storage.filters import Filter
from trainer.storage.folders import data_folder
from trainer.storage.records import entry_record
from trainer.storage.store import StorageError, Store

LATEST = 10


def run(args: argparse.Namespace) -> Report:
    folder = data_folder(args.data_dir)
    if not _has_history(folder):
        return Report({"answers": [], "setups": {}}, _no_answers(folder))
    with Store(folder) as store:
        # The readable form needs only the rollups, however long the history.
        return Report(_records(store) if getattr(args, "json", True) else {}, _summary(store))


def _has_history(folder: Path) -> bool:
    with reporting(f"Cannot open the data folder {folder}"):
        if folder.exists() and not folder.is_dir():
            raise StorageError(f"The data folder {folder} is a file, not a folder")
        return (folder / FILE_NAME).exists()


def _no_answers(folder: Path) -> str:
    return f"No answers yet in {folder}. Run countroom and play a drill."


def _records(store: Store) -> dict[str, Any]:
    answers, setups = [], {}
    for entry, setup_id in store.entries():
        answers.append(entry_record(entry, setup_id))
        setups[setup_id] = entry.answer.setup
    return {"answers": answers, "setups": setups}


def _summary(store: Store) -> str:
    counts = statistics.answer_counts(store, "drill")
    if not counts:
        return _no_answers(store.folder)
    drills: list[list[object]] = [["drill", "answers", "aided", "ungraded", "accuracy", "median", "90% within"]]
    for drill, count in counts.items():
        tally = statistics.overall(store, Filter(drill=drill, aided=False))
        apart = [count - tally.answers, tally.answers - tally.graded]
        times = map(wording.seconds, (tally.median_ms, tally.p90_ms))
        drills.append([drill, count, *apart, wording.accuracy(tally), *times])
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
                wording.seconds(answer.response_ms),
            ]
        )
    heading = f"{wording.counted(sum(counts.values()), 'answer')} in {store.folder / FILE_NAME}"
    return f"{heading}\n\n{table(drills)}\n\n{table(latest)}"


def _shown(value: object) -> str:
    return wording.NO_FIGURE if value is None else str(value)
