"""One readiness score, timed in a process of its own for readiness_speed.py. It runs against the release too.

Usage: readiness_probe.py ANSWERS SEED|release
"""

import json
import math
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

RAMP = "1:1,2:2,3:4,4:6,5:8"
CORES = 2


def timed(work_out: Any, answers: str, history: str, library: str, **options: Any) -> tuple[Any, float]:
    """The packages for the history and the setup have other names in the release."""
    store = import_module(f"trainer.{history}.store").Store(Path(os.environ["COUNTROOM_DATA_DIR"]))
    import_module(f"trainer.{history}.transfer").import_file(store, Path(answers))
    setup = import_module(f"trainer.{library}.setup").Setup.default()
    betting = import_module("trainer.counting.betting").Betting(import_module("trainer.counting.ramp").Ramp.parse(RAMP))
    began = time.process_time()
    return work_out(store, setup, betting, **options), time.process_time() - began


def checkout(answers: str, seed: int) -> dict[str, Any]:
    work_out = import_module("trainer.coach.readiness").work_out
    result, seconds = timed(work_out, answers, "history", "library", seed=seed)
    figures = {"perfect": result.perfect, "kept": result.kept} | {gain.skill: gain.share for gain in result.gains}
    return {"seconds": seconds, "figures": figures}


def release(answers: str) -> dict[str, Any]:
    readiness: Any = import_module("trainer.session.readiness")
    # Its kernel is compiled, or loaded, before the clock starts. The checkout's loading is timed.
    game, errors = readiness.Game(readiness.strategy_for(readiness.Setup.default())), readiness.Errors(slip_rate=0.1)
    for each in (game, readiness.replace(game, errors=errors)):
        import_module("trainer.simulation.runner").compile_kernel(each)
    # It deals for a fixed time. This clock gives it what it gets on two idle cores, however busy the machine is.
    readiness.time = SimpleNamespace(perf_counter=lambda: time.process_time() / CORES)
    difference, gaps = readiness._Race.difference, []

    def noted(*arguments: Any) -> Any:
        gaps.append(difference(*arguments))
        return gaps[-1]

    readiness._Race.difference = noted
    result, seconds = timed(readiness.work_out, answers, "storage", "session")
    (lost, reach), unsure = gaps[0], result.perfect_margin / result.perfect  # the first gap is the user's own
    margins = {"perfect": unsure, "kept": 100 * math.hypot(reach, lost * unsure) / result.perfect}
    margins |= {gain.skill: gain.margin for gain in result.gains}
    return {"seconds": seconds, "errors": {name: margin / readiness.Z for name, margin in margins.items()}}


if __name__ == "__main__":
    path, turn = sys.argv[1:]
    print(json.dumps(checkout(path, int(turn)) if turn.isdigit() else release(path)))
