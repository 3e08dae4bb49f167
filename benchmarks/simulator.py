"""The simulator's work for a given error, and its threads and memory.

Work is CPU time times the squared standard error, so it does not depend on the length of the run. It is timed through
the command line, after the compile.
"""

import io
import json
import resource
import time
from contextlib import redirect_stdout
from typing import Any

from yardstick import yardstick

from trainer.cli import main as countroom

GAME = "--seed 1 --ramp 0:1,1:2,2:4,3:8,4:12"
TABLES = {"alone": "--set players=1", "with four players": "--set players=4"}
ERROR = 0.03  # units per 100 rounds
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
    for name, table in TABLES.items():
        print(f"{name}: {work(table) / ERROR**2 / yardstick():.2f} yardsticks to a standard error of {ERROR}")
    simulated(f"--rounds {ROUNDS // 2} --threads 2")
    early = peak_megabytes()
    one, two = (simulated(f"--rounds {10 * ROUNDS} --threads {threads}")["seconds"] for threads in (1, 2))
    print(f"two threads: {one / two:.2f} times as fast as one")
    print(f"peak memory after 20 times the rounds: {peak_megabytes() / early:.2f} times {early:.0f} MB")


if __name__ == "__main__":
    main()
