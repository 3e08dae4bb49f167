"""The CPU time and the precision of a readiness score, beside the last release's, for one history.

Usage: readiness_speed.py [SEEDS]

Precision is the standard error that chance in the computation leaves in a figure, for the same answers. The checkout's
is the scatter over seeds. The release has only one seed, so its errors are those behind the margins that it states.
"""

import json
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any

from readiness_probe import RAMP
from release import CHECKOUT, release_folder, run_in

from trainer.counting.convention import Convention
from trainer.counting.ramp import Ramp

PROBE = Path(__file__).with_name("readiness_probe.py")
TIMES_LESS = 5


def history() -> list[dict[str, Any]]:
    """A simulated learner who makes a few mistakes of every kind."""
    rng, ramp, decks = Random(1), Ramp.parse(RAMP), Convention().decks_left
    rows: list[tuple[str, str, dict[str, Any], Any, Any]] = []
    for place in range(100):
        left, level = rng.randint(90, 290), place % 10 - 2
        true, bet = Convention().rounded(6 / decks(left)), 10 * float(ramp.units(level))
        judged = float(decks(round(rng.gauss(left + 13, 13))))
        rows += [
            ("tray", "tray", {"cards_left": left}, float(decks(left)), judged),
            ("running-count", "running-count", {"cards": ["7s"] * 20}, 0, (place < 10) * rng.choice((-1, 1))),
            ("true-count", "true-count", {"running_count": 6, "cards_left": left}, true, true + 2 * (place < 5)),
            ("bets", "bet", {"true_count": level, "ramp": RAMP, "unit": 10}, bet, min(bet, 60) if place < 20 else bet),
        ]
    for place in range(600):
        up = rng.choice("456789")
        right, wrong = ("stand", "hit") if up in "456" else ("hit", "stand")
        hand = {"cards": ["Ts", f"{rng.randint(3, 6)}h"], "up": f"{up}d"}
        rows.append(("basic", "play", hand, right, right if place % 70 else wrong))
    start = datetime.now(UTC) - timedelta(hours=1)
    return [
        dict(zip(("drill", "skill", "question", "expected", "given"), row, strict=True))
        | {"id": str(place), "time": (start + timedelta(seconds=place)).isoformat(), "system": "hi-lo"}
        | {"correct": row[3] == row[4], "response_ms": 900}
        for place, row in enumerate(rows)
    ]


def main(seeds: int = 8) -> int:
    with TemporaryDirectory() as folder, release_folder() as release:
        os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(folder, "kernels")))
        answers = Path(folder, "answers.jsonl")
        answers.write_text("\n".join(map(json.dumps, history())), encoding="utf-8")
        before = run_in(release, PROBE, answers, "release")
        # The first turn compiles the kernel.
        _, *now = (run_in(CHECKOUT, PROBE, answers, seed) for seed in range(seeds + 1))
    seconds = fmean(turn["seconds"] for turn in now)
    print(f"{'standard error, in points of a perfect win':44} release  checkout")
    as_precise = True
    for name, theirs in before["errors"].items():
        ours = stdev(turn["figures"][name] for turn in now) / (now[0]["figures"][name] if name == "perfect" else 1)
        print(f"{name:44} {100 * theirs:7.2f} {100 * ours:9.2f}")
        as_precise &= ours <= theirs
    print(f"{'CPU seconds':44} {before['seconds']:7.1f} {seconds:9.1f}")
    print(f"{before['seconds'] / seconds:.1f} times less CPU. The target is {TIMES_LESS}, with no figure less precise.")
    return int(not as_precise or before["seconds"] < TIMES_LESS * seconds)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
