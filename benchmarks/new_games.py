"""What a user waits for in a game that is new, against an earlier release.

Each figure is the CPU time of a whole process, with the kernel compiled and no chart cached. The two programs take
turns, each with the same seeds, and a ratio is that of their medians. It needs a checkout with its history.
"""

import io
import json
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import fmean, median
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "d68cfa6"
SEEDS = range(1, 8)
WORK = "--error 0.03 --ramp 1:1,3:4,6:12 --system zen --chart generated --set players=3"
CLASSIC, SWITCH, SPANISH = "--set decks=4", "--rules switch --set decks=5", "--rules spanish-21 --set decks=7"
DEFAULT, LONG = "--ramp 0:1,1:2,2:4,3:8,4:12", 20_000_000


class Program:
    def __init__(self, source: Path, scratch: Path) -> None:
        self._source = source
        self._environment = os.environ | {"PYTHONPATH": str(source), "NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def simulate(self, options: str) -> tuple[float, Any]:
        """Its CPU time, and what it printed."""
        command = [sys.executable, "-m", "trainer", "simulate", "--json", "--threads", "1", *options.split()]
        with tempfile.TemporaryDirectory() as charts:
            began, environment = _children_seconds(), self._environment | {"COUNTROOM_CACHE_DIR": charts}
            printed = subprocess.check_output(command, cwd=self._source, env=environment)
        return _children_seconds() - began, json.loads(printed)

    def compile(self) -> float:
        return sum(self.simulate(f"--rounds 1 --set players={players}")[0] for players in (1, 2))

    def work(self, seed: int) -> float:
        """CPU time times the squared standard error, without the start."""
        start, _ = self.simulate(f"--rounds 1 {DEFAULT}")
        seconds, found = self.simulate(f"--rounds {LONG} --seed {seed} {DEFAULT}")
        return float((seconds - start) * found["standard_error_per_100"] ** 2)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def exported(release: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", release, "trainer", "resources"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def report(what: str, then: float, now: float, target: float | None = None) -> bool:
    is_met = target is None or then / now >= target
    against = "" if target is None else f", and the target is {target:.2f}{'' if is_met else ': missed'}"
    print(f"{what}: {then:.2f} s then, {now:.2f} s now, or {then / now:.2f} times less{against}", flush=True)
    return is_met


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        old, new = Program(exported(RELEASE, scratch / RELEASE), scratch), Program(ROOT, scratch)
        report("compiling both forms", old.compile(), new.compile())
        runs = [(old, CLASSIC), (new, CLASSIC), (old, SWITCH), (new, SWITCH), (new, SPANISH)]
        turns = [[program.simulate(f"{WORK} --seed {seed} {game}")[0] for program, game in runs] for seed in SEEDS]
        classic_then, classic, switch_then, switch, spanish = map(median, zip(*turns, strict=True))
        work_then, work = map(fmean, zip(*[(old.work(seed), new.work(seed)) for seed in SEEDS], strict=True))
    met = [
        report("classic, four decks", classic_then, classic, 1.3),
        report("Switch, five decks", switch_then, switch, 2),
        report("Spanish 21, seven decks, against Switch then", switch_then, spanish, 1),
        report("the default game, to an error of 0.01", work_then / 0.01**2, work / 0.01**2, 1 / 1.1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
