"""Runs of the simulator: found in the cache, or dealt now. All of this is for a worker."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

from trainer.counting.chart import Cell, Chart
from trainer.library import analyses, charts
from trainer.library.compiler import COMPILER
from trainer.library.table import Table
from trainer.pricing import cache
from trainer.simulation.game import Errors, Game
from trainer.simulation.results import Results

# The work tells it what it is busy with, and the share done if that is known. It raises to cancel the work.
Report = Callable[[str, float | None], None]
SEED = 0  # every table meets the same shoes, so that a change shows its own effect and little luck
_BASICS = "Working out the best plays for these rules. This is done once."
_INDICES = "Working out the indices for these rules. This is done once."
_COMPILING = "Preparing the simulator for this computer. This is done once, and takes about a minute."


def unreported(doing: str, share: float | None) -> None:
    pass


@dataclass(frozen=True)
class Deal:
    """How a table is to be dealt."""

    rounds: int
    seed: int = SEED
    errors: Errors = field(default_factory=Errors)  # of the counter who is dealt to
    threads: int | None = None
    cached: bool = True


def to_simulate(table: Table, report: Report = unreported) -> Game:
    """Works out the chart first, if these rules are new."""
    table.setup.rules.require_dealable()
    setup = replace(table.setup, rules=table.charted_for or table.setup.rules)
    if not analyses.known_basics(setup.rules):
        report(_BASICS, 0)
        analyses.basics(setup.rules, partial(report, _BASICS))
    if analyses.known_crossings(setup.rules, setup.system) is None:
        report(_INDICES, None)
        if charts.is_computed(setup):
            analyses.crossings(setup.rules, setup.system, partial(report, _INDICES))
    strategy = replace(charts.strategy_for(setup), rules=table.setup.rules)
    others = _bad_chart(strategy.basic) if table.bad_company else None
    return Game(strategy, replace(table.betting, ramp=table.placed), others)


def _bad_chart(basic: Chart) -> Chart:
    """Splits every pair, never doubles, and stands on any 12 or more."""
    cells = {spot: Cell(split=True) if spot.kind == "pair" else Cell(stand=spot.row >= 12) for spot in basic.cells}
    return replace(basic, name="bad", title="A bad player", cells=cells)


def dealing(table: Table, deal: Deal, report: Report = unreported) -> Generator[Results, None, None]:
    """Ever better results, of which the last has all the rounds. What was dealt is kept, even if it is cut short."""
    game, rounds = replace(to_simulate(table, report), errors=deal.errors), deal.rounds
    place = cache.place_of(table, game, rounds, deal.seed) if deal.cached else None
    best = kept = cache.read(place) if place else None
    if kept:
        yield kept
        if kept.rounds >= rounds:
            return
    report("Starting the simulator…", None)
    COMPILER.wait_for(game, lambda: report(_COMPILING, None))
    from trainer.simulation.runner import simulate

    try:
        with closing(cast(Generator[Results, None, None], simulate(game, rounds, deal.seed, deal.threads))) as batches:
            for results in batches:
                if best is None or results.rounds > best.rounds:
                    best = results
                    yield best
                report(f"Sharpening the figures: {results.rounds:,} of {rounds:,} rounds.", results.rounds / rounds)
    finally:
        if place and best and best is not kept:
            cache.write(place, best)
