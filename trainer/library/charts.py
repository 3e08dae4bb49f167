"""Builds the chart that a setup names."""

import re
from dataclasses import replace

from trainer.base.errors import InputError
from trainer.counting.chart import Chart, Index, IndexKey
from trainer.counting.derived import Crossing, Progress, indices_for, silently, within_reach
from trainer.counting.outline import total_spot
from trainer.counting.ramp import Ramp
from trainer.counting.short_list import best_few
from trainer.counting.strategy import Leniency, Strategy
from trainer.game.hand import Action
from trainer.game.variants import CLASSIC
from trainer.library import analyses
from trainer.library.books import Book, books
from trainer.library.setup import SHORT_LIST, Setup
from trainer.library.sides import sides_for

BASIC, ILLUSTRIOUS, GENERATED = "basic", "illustrious-18", "generated"
TITLES = {
    BASIC: "Basic strategy",
    "best-10": "The best 10 indices",
    "best-22": "The best 22 indices",
    GENERATED: "All computed indices",
}
NO_CHART = Chart("none", "No chart", {})
_BEST = re.compile(r"best-([1-9]\d{0,3})")
_BASICS_SHARE = 0.15  # of the time that a new game takes to analyse


def short_list(setup: Setup) -> str:
    if setup.system.name == "hi-lo" and setup.rules.peeks and setup.rules.differences is CLASSIC:
        return ILLUSTRIOUS
    return "best-18"


def stand_in_for(setup: Setup) -> str:
    """The built-in chart that takes the place of the own chart in use."""
    based_on = setup.chart.based_on if isinstance(setup.chart, Chart) else ""
    return based_on if based_on in offered(setup) else SHORT_LIST


def why_set_aside(setup: Setup) -> str:
    """Empty unless the short list stands in for the book that the user chose."""
    if setup.chart_name == setup.chosen_chart:
        return ""
    return (
        f"Its indices are for decks with 10s. In {setup.rules.differences.title} you play the short list for this game "
        "instead, and your own choice comes back with blackjack."
    )


def usual_ramp(setup: Setup) -> Ramp:
    book = books().get(setup.chart.based_on if isinstance(setup.chart, Chart) else setup.chart)
    if book and book.two_bets and book.system == setup.system.name:
        return Ramp.two_bets(setup.system, setup.rules.decks)
    return Ramp.usual(setup.system, setup.rules.decks)


def title_of(name: str) -> str:
    """The title of a built-in chart."""
    if best := _BEST.fullmatch(name):
        return f"The best {best[1]} indices"
    return TITLES.get(name) or books()[name].title


def is_built_in(name: str) -> bool:
    return name == SHORT_LIST or name in TITLES or name in books() or bool(_BEST.fullmatch(name))


def offered(setup: Setup) -> dict[str, str]:
    """The built-in charts that suit a setup, by name."""
    own_books = (book for book in books().values() if book.system == setup.system.name)
    published = {book.name: book.title for book in own_books if book.suits(setup.rules)}
    return {
        SHORT_LIST: f"A short list: {title_of(short_list(setup))}",
        BASIC: TITLES[BASIC],
        **published,
        **TITLES,
    }


def check_chart(setup: Setup) -> None:
    name = setup.chart
    if not isinstance(name, str):
        return
    if not is_built_in(name):
        raise InputError(
            f"unknown chart {name!r}: allowed are {', '.join([SHORT_LIST, BASIC, *books(), GENERATED])} and best-N"
        )
    if name in books() and books()[name].system != setup.system.name:
        raise InputError(f"the chart {name} is for {books()[name].system}, not for {setup.system.name}")


def is_ready(setup: Setup) -> bool:
    """Whether `strategy_for` has no chart left to compute. A side bet's first trigger still takes a moment."""
    return has_basics(setup) and analyses.known_crossings(setup.rules, setup.system) is not None


def has_basics(setup: Setup) -> bool:
    """Whether `strategy_without_indices` has nothing left to compute."""
    return bool(analyses.known_basics(setup.rules))


def prepare(setup: Setup, progress: Progress = silently) -> None:
    analyses.basics(setup.rules, lambda done: progress(_BASICS_SHARE * done))
    analyses.crossings(setup.rules, setup.system, lambda done: progress(_BASICS_SHARE + (1 - _BASICS_SHARE) * done))


def strategy_for(setup: Setup, leniency: Leniency | None = None) -> Strategy:
    """Without a leniency it only advises, and so may not need the full indices."""
    check_chart(setup)
    basic = _basic(setup)
    chart = _as_ticked(setup, listed_chart(setup))
    if leniency is None:
        return Strategy(setup.rules, setup.system, setup.convention, chart=chart, basic=basic, sides=sides_for(setup))
    by_depth = _by_depth(setup, basic) if setup.system.divisor is None else None
    full = _generated(setup, basic, GENERATED)
    return Strategy(
        setup.rules,
        setup.system,
        setup.convention,
        chart=chart,
        basic=basic,
        full=full,
        leniency=leniency,
        by_depth=by_depth,
        sides=sides_for(setup),
    )


def strategy_without_indices(setup: Setup, leniency: Leniency) -> Strategy:
    """What can be played before the indices are known: basic strategy, or the plain plays of an own chart."""
    chart = basic = _basic(setup)
    if isinstance(setup.chart, Chart):
        chart = replace(listed_chart(setup).with_only({}), title=f"{setup.chart.title}, without indices")
    return Strategy(setup.rules, setup.system, setup.convention, chart=chart, basic=basic, leniency=leniency)


def listed_chart(setup: Setup) -> Chart:
    """The chosen chart with all of its indices, whatever is ticked."""
    basic = _basic(setup)
    chosen = _chosen(setup)
    if isinstance(chosen, Chart):
        return replace(chosen, cells={**basic.cells, **chosen.cells}, hand_values=basic.hand_values)
    if chosen == BASIC:
        return basic
    return _published(setup, basic, books()[chosen]) if chosen in books() else _generated(setup, basic, chosen)


def _chosen(setup: Setup) -> str | Chart:
    return short_list(setup) if setup.chart_name == SHORT_LIST and isinstance(setup.chart, str) else setup.chart


def is_computed(setup: Setup) -> bool:
    """Whether the chart is made of computed indices. A book's or the user's own borrows a few at most."""
    chosen = _chosen(setup)
    return isinstance(chosen, str) and chosen != BASIC and chosen not in books()


def computed_indices(setup: Setup) -> dict[IndexKey, Index]:
    return _generated(setup, _basic(setup), GENERATED).keyed_indices()


def _basic(setup: Setup) -> Chart:
    basics = analyses.basics(setup.rules)
    return Chart(BASIC, TITLES[BASIC], basics.cells, hand_values=basics.hand_values)


def _as_ticked(setup: Setup, chart: Chart) -> Chart:
    listed = chart.keyed_indices()
    played = setup.ticks_in_force.played(listed)
    known = listed if played <= listed.keys() else computed_indices(setup) | listed
    indices = {key: index for key, index in known.items() if key in played}
    if indices == listed:
        return chart
    return replace(chart.with_only(indices), title=f"{chart.title}, as you ticked it")


def _published(setup: Setup, basic: Chart, book: Book) -> Chart:
    rules = setup.rules
    indices = book.indices(rules)
    if indices and (rules.surrenders_early or any(spot.case for spot in basic.cells)):
        indices = _with_stand_ins(setup, basic, book, indices)
    chart = replace(basic, name=book.name, title=book.title, rounding=book.rounding, system=book.system)
    return _pairs_going_by_totals(chart.with_only(indices))


def _with_stand_ins(setup: Setup, basic: Chart, book: Book, listed: dict[IndexKey, Index]) -> dict[IndexKey, Index]:
    """No book knows early surrender, or hands that play by their cards. There, the computed indices stand in."""

    def is_unknown(key: IndexKey) -> bool:
        early = setup.rules.surrenders_early and key.action is Action.SURRENDER
        return early or bool(key.spot and key.spot.case)

    convention = replace(setup.convention, tc_rounding=book.rounding or setup.convention.tc_rounding)
    computed = _generated(replace(setup, convention=convention), basic, GENERATED)
    indices = {key: index for key, index in listed.items() if not is_unknown(key)}
    for spot, index in computed.indices():
        key = IndexKey(spot, index.action)
        if is_unknown(key) and IndexKey(spot._replace(case=""), index.action) in listed:
            indices[key] = index
    return indices


def _pairs_going_by_totals(chart: Chart) -> Chart:
    """A book's index for hard 8 holds for a 4,4 that is not split, even where basic strategy tells them apart."""
    cells = dict(chart.cells)
    for spot, cell in chart.cells.items():
        by_total = chart.cells.get(total_spot(spot)) if spot.kind == "pair" and cell.stand is not None else None
        if by_total and by_total.index(Action.DOUBLE):
            cells[spot] = replace(cells[spot], double=by_total.double)
        if by_total and by_total.index(Action.STAND):
            cells[spot] = replace(cells[spot], stand=by_total.stand)
    return replace(chart, cells=cells)


def _generated(setup: Setup, basic: Chart, name: str) -> Chart:
    best = _BEST.fullmatch(name)
    rules = setup.rules
    basics = analyses.basics(rules)
    counting = (basics, setup.system, setup.convention, rules.counted_decks, rules.penetration)
    crossings = within_reach(analyses.crossings(rules, setup.system), *counting)
    indices = indices_for(crossings, *counting)
    if best:
        places = best_few(crossings, indices, basics, int(best[1]))
        crossings, indices = [crossings[place] for place in places], [indices[place] for place in places]
    title = title_of(name)
    chart = replace(basic, name=name, title=title, rounding=setup.convention.tc_rounding, system=setup.system.name)
    return _indexed(chart, crossings, indices)


def _by_depth(setup: Setup, basic: Chart) -> Chart:
    crossings = analyses.crossings(setup.rules, setup.system)
    return _indexed(basic, crossings, [each.index(round(each.count, 1)) for each in crossings])


def _indexed(chart: Chart, crossings: list[Crossing], indices: list[Index]) -> Chart:
    placed = [(each.spot, index) for each, index in zip(crossings, indices, strict=True)]
    insurance = next((index for spot, index in placed if spot is None), None)
    return replace(chart, insurance=insurance).with_indices([(spot, index) for spot, index in placed if spot])
