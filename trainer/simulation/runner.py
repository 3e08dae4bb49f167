"""Runs the kernel on many threads.

Rounds are dealt in batches of a fixed size, each seeded by its number and added up in order, so one seed
gives one result whatever the number of threads.
"""

import hashlib
import math
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from trainer.simulation.encoding import encode
from trainer.simulation.game import Game, hands_by_count
from trainer.simulation.machine_code import play_rounds
from trainer.simulation.results import AtCount, Groups, Results, Staked
from trainer.simulation.sides.results import LUCK, ROUNDS, WON, SideResults
from trainer.simulation.state import REACH, SIDE_TALLIES, STATE, TALLIES, offset_of

BATCH = 250_000
_BLOCK = 65_536  # bytes
_SUMS = ("shoes", "walks", "group_rounds", "group_covered")
Records = np.ndarray[Any, np.dtype[Any]]


def compile_kernel(game: Game) -> None:
    """Takes a while once for each installation, and is quick ever after."""
    play_rounds(encode(game), 0)


def _give_way() -> None:
    """So that the window gets a core when it wants one. Only on Linux does this touch a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(5)


def _seed(records: Records, seed: int, batch: int) -> Records:
    key = hashlib.blake2b(f"{seed} {batch}".encode(), digest_size=16).digest()
    records["seed"], records["error_dice"] = np.frombuffer(key, "<u8")
    records["due"], records["last_level"] = True, REACH
    return records


def seeded(template: Records, seed: int, batch: int) -> Records:
    """Most games leave most of the tables empty, and what is never written takes no memory."""
    records, end = np.zeros(1, STATE), -(-offset_of("results") // _BLOCK) * _BLOCK
    blocks, copies = (each.view(np.uint8)[:end].reshape(-1, _BLOCK) for each in (template, records))
    for used in np.flatnonzero(blocks.view(np.uint64).max(axis=1)):
        copies[used] = blocks[used]
    return _seed(records, seed, batch)


class _Tallies(NamedTuple):
    places: slice  # of the counts that were met
    by_count: dict[str, Records]
    sums: dict[str, Records]

    @classmethod
    def taken_from(cls, record: Any) -> "_Tallies":
        """Leaves the record's rows empty."""
        met = np.flatnonzero(record["results"][:, 0])
        places = slice(met[0], met[-1] + 1)
        by_count = {name: record[name][places].copy() for name in TALLIES | (SIDE_TALLIES if record["wagers"] else {})}
        for name in by_count:
            record[name][places] = 0
        return cls(places, by_count, {name: record[name].copy() for name in _SUMS})

    def add_to(self, totals: Any) -> None:
        for name, rows in self.by_count.items():
            totals[name][self.places] += rows
        for name, sums in self.sums.items():
            totals[name] += sums


class _Dealer(threading.local):
    """Each thread keeps one record for all its batches, since the tables are large."""

    records: Records | None = None

    def __init__(self, template: Records, seed: int) -> None:
        self._template, self._seed = template, seed

    def deal(self, batch: int, rounds: int) -> _Tallies:
        if self.records is None:
            self.records = seeded(self._template, self._seed, batch)
        else:
            changing = slice(offset_of("tally"))
            self.records.view(np.uint8)[changing] = self._template.view(np.uint8)[changing]
            _seed(self.records, self._seed, batch)
        play_rounds(self.records, rounds)
        return _Tallies.taken_from(self.records[0])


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


def _side_results(game: Game, totals: Any) -> SideResults | None:
    names = tuple(wager.offer.name for wager in game.strategy.sides.wagers)
    if not names:
        return None
    places = np.flatnonzero(totals["sides"][..., ROUNDS].any(axis=1))
    sums, groups = (totals[name][places, : len(names)] for name in ("sides", "group_sides"))
    sums[..., WON] -= sums[..., LUCK]
    squares, with_main, luck = totals["side_products"][places].T
    products = np.stack([squares - luck, with_main], axis=1)
    return SideResults(names, tuple((places - REACH).tolist()), sums, products, groups)


def _filled(blank: Results, totals: Any) -> Results:
    by_count, watched, covered = _by_count(totals["results"]), _by_count(totals["watched"]), {}
    for count in by_count if blank.covered_ramp else ():
        played, bets, won, squares, luck = totals["covered"][count + REACH].tolist()
        covered[count] = Staked(played, bets, won - luck, squares, luck)
    groups = Groups(
        totals["group_rounds"].copy(),
        {count: totals["group_won"][count + REACH].copy() for count in by_count},
        totals["group_covered"].copy(),
        {count: totals["group_watched"][count + REACH].copy() for count in watched},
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
    return replace(_filled(blank, records[0]), groups=None)


def simulate(game: Game, rounds: int, seed: int = 0, threads: int | None = None) -> Iterator[Results]:
    """Yields the results so far after each batch. Leave the loop to cancel."""
    template, threads = encode(game), threads or os.cpu_count() or 1
    totals, dealer = np.zeros(1, STATE)[0], _Dealer(template, seed)
    blank = _blank_results(game)
    if game.betting.tactics.leave_below is not None:
        blank = replace(blank, staying=_staying(blank, template, seed))
    batches = iter(range(-(-rounds // BATCH)))
    pool = ThreadPoolExecutor(threads, initializer=_give_way)
    running: deque[Future[_Tallies]] = deque()
    try:
        while True:
            while len(running) < 2 * threads and (batch := next(batches, None)) is not None:
                running.append(pool.submit(dealer.deal, batch, min(BATCH, rounds - batch * BATCH)))
            if not running:
                return
            running.popleft().result().add_to(totals)
            yield replace(_filled(blank, totals), sides=_side_results(game, totals))
    finally:
        pool.shutdown(cancel_futures=True)


def final(game: Game, rounds: int, seed: int = 0, threads: int | None = None) -> Results:
    return deque(simulate(game, rounds, seed, threads), maxlen=1)[0]
