"""The simulator beside the npm package @blackjacktrainer/blackjack-simulator, on two threads, and in memory.

Needs npm. Six decks, stands on soft 17, Hi-Lo with the Illustrious 18. Ours is timed after its compile.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial

from yardstick import cpu_seconds

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.runner import compile_kernel, final

THEIR_ROUNDS, OUR_ROUNDS = 5_000_000, 100_000_000
TURNS = 3
THEIRS = f"simulate --hands {THEIR_ROUNDS} --deck-count 6 --hit-soft17 false --player-strategy basic-strategy-i18"


def their_rate() -> float:
    with tempfile.TemporaryDirectory() as folder:
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True, env=os.environ | {"CORES": "1"})
        run(["npm", "install", "--prefix", folder, "@blackjacktrainer/blackjack-simulator"])
        before = os.times()
        run(["npx", "blackjack-simulator", *THEIRS.split()])
        after = os.times()
    return THEIR_ROUNDS / (after.children_user + after.children_system - before.children_user - before.children_system)


def wall_seconds(game: Game, threads: int) -> float:
    began = time.perf_counter()
    final(game, OUR_ROUNDS, threads=threads)
    return time.perf_counter() - began


def machine_gain() -> float:
    """What this machine gives two processes that share nothing."""

    def seconds(copies: int) -> float:
        began = time.perf_counter()
        loops = [subprocess.Popen([sys.executable, "-c", "sum(i * i for i in range(10**7))"]) for _ in range(copies)]
        for loop in loops:
            loop.wait()
        return time.perf_counter() - began

    return 2 * min(seconds(1) for _ in range(TURNS)) / min(seconds(2) for _ in range(TURNS))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    game = Game(strategy_for(Setup.default()), Betting(Ramp.parse("0:1,2:4,3:7,4:10")))
    compile_kernel(game)
    final(game, OUR_ROUNDS // 20, threads=2)
    early = peak_megabytes()
    # A shared machine's speed comes and goes, so each side gets its best of several turns.
    turns = [(OUR_ROUNDS / cpu_seconds(lambda: final(game, OUR_ROUNDS, threads=1)), their_rate()) for _ in range(TURNS)]
    ours, theirs = map(max, zip(*turns, strict=True))
    print(f"rounds per CPU second: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.1f} times (target 30)")
    one, two = (min(wall_seconds(game, threads) for _ in range(TURNS)) for threads in (1, 2))
    print(f"two threads: {one / two:.2f} times one (target 1.7); two plain processes: {machine_gain():.2f} times one")
    print(f"peak memory after 20 times the rounds: {peak_megabytes() / early:.2f} times {early:.0f} MB")


if __name__ == "__main__":
    main()
