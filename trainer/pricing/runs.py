"""Runs of the simulator for the Lab: found in the cache, or dealt now. All of this is for a worker."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import cast

from trainer.counting.betting import Betting, within_limits
from trainer.library import analyses, charts
from trainer.library.compiler import COMPILER
from trainer.library.setup import Setup
from trainer.pricing import cache
from trainer.simulation.game import Game
from trainer.simulation.results import Results

# The work tells it what it is busy with, and the share done if that is known. It raises to cancel the work.
Report = Callable[[str, float | None], None]
SEED = 0  # every game meets the same shoes, so that a change shows its own effect and little luck
_BASICS = "Working out the best plays for these rules. This is done once."
_INDICES = "Working out the indices for these rules. This is done once."
_COMPILING = "Preparing the simulator for this computer. This is done once, and takes about a minute."


def unreported(doing: str, share: float | None) -> None:
    pass


def game_for(setup: Setup, betting: Betting, report: Report = unreported) -> Game:
    """Works out the chart first, if these rules are new. The bets are those that the table allows."""
    rules = setup.rules
    rules.require_dealable()
    if not analyses.known_basics(rules):
        report(_BASICS, 0)
        analyses.basics(rules, partial(report, _BASICS))
    if analyses.known_crossings(rules, setup.system) is None:
        report(_INDICES, None)
        if charts.is_computed(setup):
            analyses.crossings(rules, setup.system, partial(report, _INDICES))
    return Game(charts.strategy_for(setup), replace(betting, ramp=within_limits(betting, setup.rules)))


def sharpening(game: Game, rounds: int, report: Report = unreported) -> Generator[Results, None, None]:
    """Ever better results, of which the last has `rounds` rounds. What was dealt is kept, even if it is cut short."""
    place = cache.place_of(game, rounds, SEED)
    best = kept = cache.read(place)
    if kept:
        yield kept
        if kept.rounds >= rounds:
            return
    report("Starting the simulator…", None)
    COMPILER.wait_for(game, lambda: report(_COMPILING, None))
    from trainer.simulation.runner import simulate

    try:
        with closing(cast(Generator[Results, None, None], simulate(game, rounds, SEED))) as batches:
            for results in batches:
                if best is None or results.rounds > best.rounds:
                    best = results
                    yield best
                report(f"Sharpening the figures: {results.rounds:,} of {rounds:,} rounds.", results.rounds / rounds)
    finally:
        if best and best is not kept:
            cache.write(place, best)


def finished(game: Game, rounds: int, report: Report = unreported) -> Results:
    for results in sharpening(game, rounds, report):
        last = results
    return last
