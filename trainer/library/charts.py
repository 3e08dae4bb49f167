"""Builds the chart that a setup names."""

import re
from dataclasses import replace

from trainer.base.errors import InputError
from trainer.counting.chart import Chart, Index, Spot
from trainer.counting.derived import Crossing, Progress, indices_for, silently
from trainer.counting.strategy import Leniency, Strategy
from trainer.game.hand import Action
from trainer.game.variants import CLASSIC
from trainer.library import analyses, catalog
from trainer.library.setup import Setup

BASIC, ILLUSTRIOUS, GENERATED = "basic", "illustrious-18", "generated"
TITLES = {
    BASIC: "Basic strategy",
    ILLUSTRIOUS: "Illustrious 18 and Fab 4",
    "best-10": "The best 10 indices",
    "best-22": "The best 22 indices",
    GENERATED: "All computed indices",
}
NO_CHART = Chart("none", "No chart", {})
_BEST = re.compile(r"best-([1-9]\d{0,3})")
_BASICS_SHARE = 0.15  # of the time that a new game takes to analyse


def default_chart(setup: Setup) -> str:
    shoe_game = (setup.rules.decks >= 4 or not setup.rules.decks) and setup.rules.peeks
    if setup.system.name == "hi-lo" and shoe_game and setup.rules.differences is CLASSIC:
        return ILLUSTRIOUS
    return GENERATED


def offered(setup: Setup) -> dict[str, str]:
    """The built-in charts that suit a setup, by name; the empty name follows the rules and the system."""
    suited = {name: title for name, title in TITLES.items() if name != ILLUSTRIOUS or setup.system.name == "hi-lo"}
    return {"": f"Automatic: {TITLES[default_chart(setup)]}", **suited}


def check_chart(setup: Setup) -> None:
    name = setup.chart
    if isinstance(name, str) and name not in offered(setup) and not _BEST.fullmatch(name):
        if name == ILLUSTRIOUS:
            raise InputError(f"the chart {ILLUSTRIOUS} is for hi-lo, not for {setup.system.name}")
        raise InputError(f"unknown chart {name!r}: allowed are {BASIC}, {ILLUSTRIOUS}, {GENERATED} and best-N")


def is_ready(setup: Setup) -> bool:
    """Whether `strategy_for` has nothing left to compute."""
    return bool(analyses.known_basics(setup.rules)) and analyses.known_crossings(setup.rules, setup.system) is not None


def prepare(setup: Setup, progress: Progress = silently) -> None:
    analyses.basics(setup.rules, lambda done: progress(_BASICS_SHARE * done))
    analyses.crossings(setup.rules, setup.system, lambda done: progress(_BASICS_SHARE + (1 - _BASICS_SHARE) * done))


def strategy_for(setup: Setup, leniency: Leniency | None = None) -> Strategy:
    """Without a leniency it only advises, and so may not need the full indices."""
    check_chart(setup)
    basics = analyses.basics(setup.rules)
    basic = Chart(BASIC, TITLES[BASIC], basics.cells, hand_values=basics.hand_values)
    chart = _chart(setup, basic)
    if leniency is None:
        return Strategy(setup.rules, setup.system, setup.convention, chart=chart, basic=basic)
    by_depth = _by_depth(setup, basic) if setup.system.divisor is None else None
    full = chart if setup.chart == GENERATED else _generated(setup, basic, GENERATED)
    return Strategy(
        setup.rules,
        setup.system,
        setup.convention,
        chart=chart,
        basic=basic,
        full=full,
        leniency=leniency,
        by_depth=by_depth,
    )


def _chart(setup: Setup, basic: Chart) -> Chart:
    chosen = setup.chart or default_chart(setup)
    if isinstance(chosen, Chart):
        return replace(chosen, cells={**basic.cells, **chosen.cells}, hand_values=basic.hand_values)
    if chosen == BASIC:
        return basic
    return _illustrious(setup, basic) if chosen == ILLUSTRIOUS else _generated(setup, basic, chosen)


def _illustrious(setup: Setup, basic: Chart) -> Chart:
    indices, insurance = catalog.illustrious_18(setup.rules.hit_soft_17)
    rules = setup.rules
    usable = [
        (spot, index) for spot, index in indices if index.action is not Action.SURRENDER or rules.may_surrender(spot.up)
    ]
    if rules.surrenders_early or any(spot.case for spot in basic.cells):
        # The list knows neither early surrender nor hands that play by their cards. There, ours stand in.
        listed = {(spot, index.action) for spot, index in usable}
        floored = replace(setup, convention=replace(setup.convention, tc_rounding="floor"))

        def unknown(spot: Spot, index: Index) -> bool:
            return bool(spot.case) or (rules.surrenders_early and index.action is Action.SURRENDER)

        usable = [each for each in usable if not unknown(*each)] + [
            (spot, index)
            for spot, index in _generated(floored, basic, GENERATED).indices()
            if unknown(spot, index) and (spot._replace(case=""), index.action) in listed
        ]
    chart = replace(basic, name=ILLUSTRIOUS, title=TITLES[ILLUSTRIOUS], rounding="floor", system="hi-lo")
    return replace(chart, insurance=insurance).with_indices(usable)


def _generated(setup: Setup, basic: Chart, name: str) -> Chart:
    best = _BEST.fullmatch(name)
    crossings = analyses.crossings(setup.rules, setup.system)[: int(best[1]) if best else None]
    basics = analyses.basics(setup.rules)
    indices = indices_for(crossings, basics, setup.system, setup.convention, setup.rules.counted_decks)
    title = f"The best {best[1]} indices" if best else TITLES[name]
    chart = replace(basic, name=name, title=title, rounding=setup.convention.tc_rounding, system=setup.system.name)
    return _indexed(chart, crossings, indices)


def _by_depth(setup: Setup, basic: Chart) -> Chart:
    crossings = analyses.crossings(setup.rules, setup.system)
    return _indexed(basic, crossings, [each.index(round(each.count, 1)) for each in crossings])


def _indexed(chart: Chart, crossings: list[Crossing], indices: list[Index]) -> Chart:
    placed = [(each.spot, index) for each, index in zip(crossings, indices, strict=True)]
    insurance = next((index for spot, index in placed if spot is None), None)
    return replace(chart, insurance=insurance).with_indices([(spot, index) for spot, index in placed if spot])
