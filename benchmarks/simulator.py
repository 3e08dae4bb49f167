"""The simulator beside the npm package @blackjacktrainer/blackjack-simulator, on two threads, and in memory.

Needs npm. Six decks, stands on soft 17, Hi-Lo with the Illustrious 18. Ours is timed after its compile.
"""

import os
import resource
import subprocess
import tempfile
import time
from functools import partial

from yardstick import cpu_seconds

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.session.charts import strategy_for
from trainer.session.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.runner import compile_kernel, final

THEIR_ROUNDS, OUR_ROUNDS = 5_000_000, 60_000_000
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


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    game = Game(strategy_for(Setup.default()), Betting(Ramp.parse("0:1,2:4,3:7,4:10")))
    compile_kernel(game)
    final(game, OUR_ROUNDS // 20, threads=2)
    early = peak_megabytes()
    ours, theirs = OUR_ROUNDS / cpu_seconds(lambda: final(game, OUR_ROUNDS, threads=1)), their_rate()
    print(f"rounds per CPU second: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.1f} times (target 30)")
    print(f"two threads: {wall_seconds(game, 1) / wall_seconds(game, 2):.2f} times one (target 1.7)")
    print(f"peak memory after 20 times the rounds: {peak_megabytes() / early:.2f} times {early:.0f} MB")


if __name__ == "__main__":
    main()
