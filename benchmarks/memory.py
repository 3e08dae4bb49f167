"""The peak memory of the commands whose output grows: a history of 100,000 answers, and long deals. POSIX only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET_MB = 100
DAYS = 1000  # of 100 answers
ROUNDS = 200_000
# In a process of its own, because a child's peak starts from its parent's.
FILL = """
import sys
from dataclasses import replace
from pathlib import Path
from history import practice
from trainer.history.store import Store
def with_a_setup_a_day(entries):
    for number, entry in enumerate(entries):
        if number % 100 == 0:
            setup = {**entry.answer.setup, "day": number}
        yield replace(entry, answer=replace(entry.answer, setup=setup))
with Store(Path(sys.argv[1])) as store:
    store.add_all(with_a_setup_a_day(practice(store, int(sys.argv[2]))))
"""


def peak_mb(arguments: list[str], folder: str) -> float:
    command = [sys.executable, "-m", "trainer", *arguments, "--data-dir", folder]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(arguments)} failed")
    return usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        paths = os.pathsep.join([str(Path(__file__).parent), str(Path(__file__).parents[1])])
        environment = os.environ | {"PYTHONPATH": paths}
        subprocess.run([sys.executable, "-c", FILL, folder, str(DAYS)], check=True, env=environment)
        commands = [
            ["history", "--json"],
            ["history"],
            *(["history", "--export", f"{folder}/all{suffix}"] for suffix in (".countroom", ".jsonl", ".csv")),
            ["deal", "--rounds", str(ROUNDS), "--json"],
            ["deal", "--rounds", str(ROUNDS)],
        ]
        peaks = []
        for arguments in commands:
            peaks.append(peak_mb(arguments, folder))
            name = " ".join(arguments).replace(f"{folder}/", "")
            print(f"{name}: {peaks[-1]:.0f} MB (target {TARGET_MB})", flush=True)
    return int(max(peaks) > TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
