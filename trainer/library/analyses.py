"""The analysis of a game: from memory, from disk, or computed now. Safe to call from a worker."""

from functools import lru_cache
from threading import Lock
from typing import TypeVar

from trainer.counting.derived import HI_LO_SPREAD, Basics, Crossing, Progress, silently
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library import analysis_cache

T = TypeVar("T")
MOST_KEPT = 64  # of each kind; an older one is read from the disk again
# By file name. These are pure results, so sharing them between windows and calls is safe.
_basics: dict[str, Basics] = {}
_crossings: dict[str, list[Crossing]] = {}
# A second worker that wants the same result waits for it. Basic strategy never waits for anybody's indices.
_computing_basics, _computing_crossings = Lock(), Lock()


def _keep(kept: dict[str, T], name: str, found: T) -> None:
    kept[name] = found
    for oldest in list(kept)[:-MOST_KEPT]:
        kept.pop(oldest, None)


def known_basics(rules: Rules) -> Basics | None:
    name = analysis_cache.file_name(rules)
    if name not in _basics and (stored := analysis_cache.read_basics(rules)):
        _keep(_basics, name, stored)
    return _basics.get(name)


def known_crossings(rules: Rules, system: System) -> list[Crossing] | None:
    name = analysis_cache.file_name(rules, system)
    if name not in _crossings and (stored := analysis_cache.read_crossings(rules, system)) is not None:
        _keep(_crossings, name, stored)
    return _crossings.get(name)


def basics(rules: Rules, progress: Progress = silently) -> Basics:
    if known := known_basics(rules):
        return known
    from trainer.analysis.basic import derive_basics

    with _computing_basics:
        found = known_basics(rules) or derive_basics(rules, progress)
        _keep(_basics, analysis_cache.file_name(rules), found)
        analysis_cache.write_basics(rules, found)
    return found


def crossings(rules: Rules, system: System, progress: Progress = silently) -> list[Crossing]:
    if (known := known_crossings(rules, system)) is not None:
        return known
    from trainer.analysis.indices import derive_crossings

    with _computing_crossings:
        found = known_crossings(rules, system) or derive_crossings(rules, system, progress)
        _keep(_crossings, analysis_cache.file_name(rules, system), found)
        analysis_cache.write_crossings(rules, system, found)
    return found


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

    known = analysis_cache.read_advantages(rules, system)
    if step not in known:
        known[step] = advantage_at_step(rules, system, step)
        analysis_cache.write_advantages(rules, system, known)
    return known[step]
