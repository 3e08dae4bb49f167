"""The advantage at a count, from the disk where it has been worked out before. Call it on a worker."""

from functools import lru_cache
from threading import Lock

from trainer.counting.derived import HI_LO_SPREAD, Progress, silently
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library import chart_cache

_ONE_AT_A_TIME = Lock()  # workers would otherwise each repeat the same slow analysis
_COMMON_COUNTS = (1, -1, 3, -3, 5, -5, 7, -7)  # in Hi-Lo, the likeliest first


def cached_advantage(rules: Rules, system: System, per_deck: float, progress: Progress = silently) -> float:
    """In percent of one hand's bet."""
    from trainer.analysis.advantage import advantage_at

    with _ONE_AT_A_TIME:
        progress(0)  # work that was given up while it waited ends here
        return advantage_at(rules, system, per_deck, _cached_step)


def prepare_advantages(rules: Rules, system: System, progress: Progress = silently) -> None:
    """Works out the counts that most shoes reach, before they are asked for."""
    for count in _COMMON_COUNTS:
        cached_advantage(rules, system, count * system.spread / HI_LO_SPREAD, progress)


@lru_cache(64)
def _cached_step(rules: Rules, system: System, step: int) -> float:
    from trainer.analysis.advantage import advantage_at_step

    known = chart_cache.read_advantages(rules, system)
    if step not in known:
        known[step] = advantage_at_step(rules, system, step)
        chart_cache.write_advantages(rules, system, known)
    return known[step]
