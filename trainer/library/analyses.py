"""The analysis of a game: from memory, from disk, or computed now. Safe to call from a worker."""

from threading import Lock
from typing import TypeVar

from trainer.counting.derived import Basics, Crossing, Progress, silently
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library import chart_cache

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
    name = chart_cache.file_name(rules)
    if name not in _basics and (stored := chart_cache.read_basics(rules)):
        _keep(_basics, name, stored)
    return _basics.get(name)


def known_crossings(rules: Rules, system: System) -> list[Crossing] | None:
    name = chart_cache.file_name(rules, system)
    if name not in _crossings and (stored := chart_cache.read_crossings(rules, system)) is not None:
        _keep(_crossings, name, stored)
    return _crossings.get(name)


def basics(rules: Rules, progress: Progress = silently) -> Basics:
    if known := known_basics(rules):
        return known
    from trainer.analysis.basic import derive_basics

    with _computing_basics:
        found = known_basics(rules) or derive_basics(rules, progress)
        _keep(_basics, chart_cache.file_name(rules), found)
        chart_cache.write_basics(rules, found)
    return found


def crossings(rules: Rules, system: System, progress: Progress = silently) -> list[Crossing]:
    if (known := known_crossings(rules, system)) is not None:
        return known
    from trainer.analysis.indices import derive_crossings

    with _computing_crossings:
        found = known_crossings(rules, system) or derive_crossings(rules, system, progress)
        _keep(_crossings, chart_cache.file_name(rules, system), found)
        chart_cache.write_crossings(rules, system, found)
    return found


def side_edge(rules: Rules, name: str) -> float:
    from trainer.analysis.side_bets import side_bet_edge

    return side_bet_edge(rules, name)
