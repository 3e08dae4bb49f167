"""The simulator's work for a given error, against the last release, and its threads and memory.

Work is CPU time times the squared standard error, so it does not depend on the length of the run. Both sides are
driven through the command line and timed after their compile.
"""

import io
import json
import os
import resource
import sys
import time
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any

from release import CHECKOUT, release_folder, run_in

from trainer.cli import main as countroom

GAME = "--seed 1 --ramp 0:1,1:2,2:4,3:8,4:12"
TABLES = {"alone": ("--set players=1", 25), "with four players": ("--set players=4", 15)}
ROUNDS = 20_000_000
TURNS = 3


def simulated(options: str) -> Any:
    with redirect_stdout(io.StringIO()) as printed:
        countroom(f"simulate --json {GAME} {options}".split())
    return json.loads(printed.getvalue())


def work(table: str) -> float:
    """A shared machine's speed comes and goes, so this is the best of several turns."""
    simulated(f"--rounds 1 {table}")
    turns = []
    for _ in range(TURNS):
        began = time.process_time()
        error = simulated(f"--rounds {ROUNDS} --threads 1 {table}")["standard_error_per_100"]
        turns.append(float((time.process_time() - began) * error**2))
    return min(turns)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    with TemporaryDirectory() as kernels, release_folder() as release:
        os.environ["NUMBA_CACHE_DIR"] = kernels
        for name, (table, target) in TABLES.items():
            before, now = (run_in(folder, __file__, table) for folder in (release, CHECKOUT))
            print(f"{name}: {before / now:.0f} times less work than the release (target {target})")
        simulated(f"--rounds {ROUNDS // 2} --threads 2")
        early = peak_megabytes()
        one, two = (simulated(f"--rounds {10 * ROUNDS} --threads {threads}")["seconds"] for threads in (1, 2))
    print(f"two threads: {one / two:.2f} times as fast as one")
    print(f"peak memory after 20 times the rounds: {peak_megabytes() / early:.2f} times {early:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(work(sys.argv[1]))
    else:
        main()
