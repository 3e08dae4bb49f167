"""Kills a writing process at random moments, and counts the acknowledged answers that were lost. POSIX only."""

import os
import signal
import sys
import tempfile
import time
from datetime import datetime
from itertools import count
from pathlib import Path
from random import Random

from trainer.drills.answer import Answer
from trainer.history import statistics
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store


def write_until_killed(folder: Path, life: int, pipe: int) -> None:
    store = BufferedStore(folder)
    for number in count():
        name, now = f"{life}-{number}", datetime.now().astimezone()
        store.add(
            Answer(
                id=name, time=now, drill="tags", skill="tag", system="hi-lo", question={"card": "5h"}, expected=1,
                given=1, correct=True, response_ms=500, run_id=str(life), setup={"rules": {"decks": life}},
            )
        )  # fmt: skip
        if not store.trouble:
            os.write(pipe, f"{name}\n".encode())


def kill_writers(folder: Path, kills: int) -> set[str]:
    rng, acknowledged = Random(1), set()
    for life in range(kills):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                write_until_killed(folder, life, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            if life % 4:  # the others may die while they open the history
                acknowledged.add(pipe.readline().strip())
            time.sleep(rng.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            acknowledged.update(pipe.read().split())
    return acknowledged


def main(kills: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        acknowledged = kill_writers(Path(scratch), kills)
        with Store(Path(scratch)) as store:
            kept = {answer.id for answer in store.answers()}
            counted = sum(statistics.answer_counts(store, "drill").values())
            sound = store.query("PRAGMA integrity_check")[0][0] == "ok" and counted == len(kept)
    lost = acknowledged - kept
    print(f"{kills} kills, {len(acknowledged)} answers acknowledged, {len(lost)} lost, sound: {sound}")
    return int(bool(lost) or not sound or not acknowledged)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
