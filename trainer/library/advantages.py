"""The advantage at a count, from the disk where it has been worked out before. Call it on a worker."""

from functools import lru_cache

from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library import chart_cache


def cached_advantage(rules: Rules, system: System, per_deck: float) -> float:
    """In percent of one hand's bet."""
    from trainer.analysis.advantage import advantage_at

    return advantage_at(rules, system, per_deck, _cached_step)


@lru_cache(64)
def _cached_step(rules: Rules, system: System, step: int) -> float:
    from trainer.analysis.advantage import advantage_at_step

    advantage = chart_cache.read_advantage(rules, system, step)
    if advantage is None:
        advantage = advantage_at_step(rules, system, step)
        chart_cache.write_advantage(rules, system, step, advantage)
    return advantage
