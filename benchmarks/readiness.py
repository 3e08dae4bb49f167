"""Whether readiness and the check-out tell the truth about simulated learners with faults drawn at random.

Each takes one check-out and follows the daily plan for an hour. The truth is what dealing to them finds.

Usage: readiness.py [LEARNERS] [FIRST SEED] [both|seen|fresh] [PROCESSES]
"""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median
from typing import NamedTuple

from learners import blind_faults, fresh_faults, seen_faults
from learners.drawing import draw
from learners.learner import Learner
from learners.tables import TABLES, table_for
from learners.truth import truth

from trainer.drills.judgement import Judgement
from trainer.drills.registry import DRILLS
from trainer.library.books import books
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.practice.result.outcome import RunResult
from trainer.readiness.result import ReadinessVerdict
from trainer.readiness.scoring import status, work_out

# Half of the faults come from each. The fresh ones and the score were each written without sight of the other.
CATALOGUES = {"seen": [[*seen_faults.CATALOGUE, *blind_faults.CATALOGUE]], "fresh": [fresh_faults.CATALOGUE]}
CATALOGUES["both"] = CATALOGUES["seen"] + CATALOGUES["fresh"]
ROUNDS = 20_000_000  # of the perfect counter
PLAN_MINUTES = 60
TOO_LITTLE, NEARLY_ALL = 0.7, 0.95
CHECK_OUTS_FOR_A_BOOK = 3


class Judged(NamedTuple):
    seed: int
    table: str
    truth: float
    passed: bool
    minutes: float  # of the check-out
    ready: bool = False
    kept: float | None = None  # None: too few answers for a score
    low: float = 0.0
    high: float = 0.0


def passes(learner: Learner) -> bool:
    return RunResult(learner.take(DRILLS["check-out"])).judgement is Judgement.PASSED


def judge(catalogues: str, seed: int) -> Judged:
    table = list(TABLES.values())[seed % len(TABLES)]
    learner = draw(seed, table, CATALOGUES[catalogues])
    true_share = truth(draw(seed, table, CATALOGUES[catalogues]))
    with learner.practising() as store:
        judged = Judged(seed, table.name, true_share, passes(learner), learner.minutes)
        learner.follow_plan(PLAN_MINUTES)
        if status(store, table).missing:
            return judged
        score = work_out(store, table, ROUNDS)
    return judged._replace(
        ready=score.verdict is ReadinessVerdict.READY, kept=score.kept, low=score.low, high=score.high
    )


def tables_of_the_books() -> list[Table]:
    setups = (replace(Setup.default().with_system(book.system), chart=name) for name, book in books().items())
    return [*TABLES.values(), *map(table_for, setups)]


def perfect_player_passes(table: Table, seed: int) -> bool:
    with (learner := Learner(seed, table)).practising():
        return passes(learner)


def report(everyone: Sequence[Judged]) -> bool:
    """Whether every target is met."""
    scored = [each for each in everyone if each.kept is not None]
    poor = [each for each in everyone if each.truth < TOO_LITTLE]
    good = [each for each in everyone if each.truth >= NEARLY_ALL]
    lines: list[tuple[str, Sequence[Judged], Callable[[Judged], bool], float, float]] = [
        (
            "ready or passed, and keeps under 70%",
            everyone,
            lambda each: each in poor and (each.ready or each.passed),
            0,
            2,
        ),
        ("  of those under 70%: called ready", poor, lambda each: each.ready, 0, 100),
        ("  of those under 70%: passed", poor, lambda each: each.passed, 0, 100),
        (
            "the range holds the truth",
            everyone,
            lambda each: each in scored and each.low <= each.truth <= each.high,
            85,
            100,
        ),
        ("the range is too high", scored, lambda each: each.low > each.truth, 0, 5),
        ("keeps 95% or more, and is ready", good, lambda each: each.ready, 80, 100),
        ("  of those: passed", good, lambda each: each.passed, 0, 100),
    ]
    met = True
    for title, among, counts, least, most in lines:
        count = sum(map(counts, among))
        in_100 = 100 * count / max(len(among), 1)
        target = f"target: at least {least}" if least else f"target: at most {most}" if most < 100 else ""
        print(f"{title:40} {count:4} of {len(among):<4} {in_100:5.1f} in 100  {target}")
        met &= least <= in_100 <= most
    errors = [100 * ((each.kept or 0) - each.truth) for each in scored]
    print(f"The median error is {median(errors):+.1f} points, and {median(map(abs, errors)):.1f} without its sign.")
    print(f"The median range is {100 * median(each.high - each.low for each in scored):.0f} points wide.")
    print(f"The median check-out takes {median(each.minutes for each in everyone):.0f} minutes.")
    return met


def main(learners: str = "200", first_seed: str = "0", catalogues: str = "both", processes: str = "2") -> int:
    seeds, everyone = range(int(first_seed), int(first_seed) + int(learners)), []
    with ProcessPoolExecutor(int(processes)) as pool:
        for each in pool.map(partial(judge, catalogues), seeds):
            said = "no score" if each.kept is None else f"{each.kept:5.0%} ({each.low:.0%} to {each.high:.0%})"
            marks = " ready" * each.ready + " passed" * each.passed
            print(f"{each.seed:7} {each.table:12} truth {each.truth:5.0%}  said {said}{marks}", flush=True)
            everyone.append(each)
        tables = tables_of_the_books() * CHECK_OUTS_FOR_A_BOOK
        passed = list(pool.map(perfect_player_passes, tables, range(seeds[0], seeds[0] + len(tables))))
    met = report(everyone)
    print(f"A perfect player passed {sum(passed)} of {len(passed)} check-outs, at the tables and with each book.")
    return int(not (met and all(passed)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
