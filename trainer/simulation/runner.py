"""Runs the kernel on many threads.

Rounds are dealt in batches of a fixed size, each seeded by its number and added up in order, so one seed
gives one result whatever the number of threads.
"""

import hashlib
import math
import os
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from trainer.simulation.encoding import encode
from trainer.simulation.game import Game, hands_by_count
from trainer.simulation.kernel import play_rounds
from trainer.simulation.results import AtCount, Groups, Results, Staked
from trainer.simulation.state import REACH

BATCH = 250_000
_TALLIES = (
    "results", "watched", "covered", "shoes", "walks", "group_rounds", "group_covered", "group_won", "group_watched",
)  # fmt: skip
Records = np.ndarray[Any, np.dtype[Any]]


def compile_kernel(game: Game) -> None:
    """Takes a while once for each installation, and is quick ever after."""
    play_rounds(encode(game), 0)


def _give_way() -> None:
    """So that the window gets a core when it wants one. Only on Linux does this touch a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(5)


def seeded(template: Records, seed: int, batch: int) -> Records:
    records = template.view(np.uint8).copy().view(template.dtype)
    key = hashlib.blake2b(f"{seed} {batch}".encode(), digest_size=16).digest()
    records["seed"], records["error_dice"] = np.frombuffer(key, "<u8")
    records["due"], records["last_level"] = True, REACH
    return records


def _blank_results(game: Game) -> Results:
    rules, betting = game.strategy.rules, game.betting
    each = rules.differences.hands_per_box
    return Results(
        hands=each * rules.boxes,
        other_hands={count: each * boxes for count, boxes in hands_by_count(betting, rules).items()},
        covered_ramp=betting.ramp if betting.tactics.cover else None,
    )


def _by_count(rows: Records) -> dict[int, AtCount]:
    met = np.flatnonzero(rows[:, 0])
    tallied = zip(met.tolist(), rows[met].tolist(), strict=True)
    return {at - REACH: AtCount(int(rounds), won - luck, squares, luck) for at, (rounds, won, squares, luck) in tallied}


def _filled(blank: Results, totals: dict[str, Records]) -> Results:
    by_count, watched, covered = _by_count(totals["results"]), _by_count(totals["watched"]), {}
    for count in by_count if blank.covered_ramp else ():
        played, bets, won, squares, luck = totals["covered"][count + REACH].tolist()
        covered[count] = Staked(played, bets, won - luck, squares, luck)
    groups = Groups(
        totals["group_rounds"].copy(),
        {count: totals["group_won"][:, count + REACH].copy() for count in by_count},
        totals["group_covered"].copy(),
        {count: totals["group_watched"][:, count + REACH].copy() for count in watched},
    )
    walks = int(totals["walks"])
    shuffles = int(totals["shoes"]) - walks
    return replace(
        blank, by_count=by_count, watched=watched, covered=covered, shuffles=shuffles, walks=walks, groups=groups
    )


def _staying(blank: Results, template: Records, seed: int) -> Results:
    records = seeded(template, seed, 0)
    records["leave_below"] = -math.inf
    play_rounds(records, BATCH)
    return replace(_filled(blank, {name: records[name][0] for name in _TALLIES}), groups=None)


def simulate(game: Game, rounds: int, seed: int = 0, threads: int | None = None) -> Iterator[Results]:
    """Yields the results so far after each batch. Leave the loop to cancel."""
    template, threads = encode(game), threads or os.cpu_count() or 1
    totals = {name: np.zeros_like(template[name][0]) for name in _TALLIES}

    def play(batch: int) -> Records:
        records = seeded(template, seed, batch)
        play_rounds(records, min(BATCH, rounds - batch * BATCH))
        return records

    blank = _blank_results(game)
    if game.betting.tactics.leave_below is not None:
        blank = replace(blank, staying=_staying(blank, template, seed))
    batches = iter(range(-(-rounds // BATCH)))
    pool = ThreadPoolExecutor(threads, initializer=_give_way)
    running: deque[Future[Records]] = deque()
    try:
        while True:
            while len(running) < 2 * threads and (batch := next(batches, None)) is not None:
                running.append(pool.submit(play, batch))
            if not running:
                return
            played = running.popleft().result()
            for name, total in totals.items():
                total += played[name][0]
            yield _filled(blank, totals)
    finally:
        pool.shutdown(cancel_futures=True)


def final(game: Game, rounds: int, seed: int = 0, threads: int | None = None) -> Results:
    return deque(simulate(game, rounds, seed, threads), maxlen=1)[0]
