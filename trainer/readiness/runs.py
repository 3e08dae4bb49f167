"""The simulator's runs for readiness. The perfect counter's is kept on the disk."""

import json
from contextlib import suppress
from dataclasses import dataclass

from trainer.base.atomic_write import write_cache
from trainer.base.folders import cache_folder
from trainer.base.json_data import content_id
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.derived import Progress, silently
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.library.setup import snapshot
from trainer.readiness.result import METHOD
from trainer.readiness.survey import hands_a_round
from trainer.simulation.game import Errors, Game
from trainer.simulation.results import Results

HANDS_DEALT = 6_000_000  # the dealer's included, so that a full table takes no longer than an empty one


@dataclass
class Runs:
    """They all have one seed, and so meet the same shoes."""

    strategy: Strategy
    rounds: int | None = None
    seed: int = 0
    progress: Progress = silently
    expected: int = 1  # how many runs the progress is shared among
    _done: int = 0

    @property
    def _rounds(self) -> int:
        return self.rounds or HANDS_DEALT // hands_a_round(self.strategy)

    def deal(self, betting: Betting, errors: Errors | None = None) -> Results:
        from trainer.simulation.runner import simulate  # numba is slow to load, and a cached game does without it

        results = Results()
        for results in simulate(Game(self.strategy, betting, errors=errors or Errors()), self._rounds, self.seed):
            self.progress(min(1, (self._done + results.rounds / self._rounds) / self.expected))
        self._done += 1
        return results

    def perfect(self, ace_side_count: bool) -> Results:
        """From the disk, or simulated now. They serve for any ramp, unit and limits."""
        played = snapshot(self.strategy)
        played["rules"] = {key: each for key, each in played["rules"].items() if key not in ("table_min", "table_max")}
        name = content_id([METHOD, played, ace_side_count, self._rounds, self.seed])
        path = cache_folder() / f"perfect-counter.{name}.json"
        # A missing or damaged cache only means simulating again.
        with suppress(OSError, ValueError, LookupError, TypeError):
            results = Results.from_data(json.loads(path.read_text(encoding="utf-8")))
            if results.rounds == self._rounds and results.groups and set(results.groups.won) == set(results.by_count):
                return results
        results = self.deal(Betting(Ramp(), BetOptions(ace_side_count=ace_side_count)))
        write_cache(path, json.dumps(results.as_data()).encode())
        return results
