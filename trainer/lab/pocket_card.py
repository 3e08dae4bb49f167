"""What a table's pocket card says: the bets, the rest of the plan, the side bets, and the ticked indices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.words import capitalised, counted, listed
from trainer.counting.chart import ROWS, Chart, Index, Spot, cases_for, size_span, sizes_of
from trainer.counting.derived import Progress, silently
from trainer.counting.sides import ALWAYS, Sides, SideWager
from trainer.counting.squares import DRAWS
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.bonuses import Suiting
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC
from trainer.lab.after_doubling import after_doubling
from trainer.library import analyses, charts, table_words
from trainer.library.sides import sides_for
from trainer.library.table import Table
from trainer.practice.played_chart import PlayedChart

TITLE = "Pocket card"
_PLAYS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.RESCUE)  # as a player comes to them
# Worded as the ramp is, since "from −2" leaves the direction in doubt.
_DIRECTIONS = {">=": "{} and up", ">": "above {}", "<": "below {}", "<=": "{} and below"}


class CardLine(NamedTuple):
    """Something to look up with its value, or a sentence without one."""

    text: str
    value: str = ""


@dataclass(frozen=True)
class CardSection:
    heading: CardLine
    lines: tuple[CardLine, ...]


@dataclass(frozen=True)
class PocketCard:
    title: str
    about: str
    betting: tuple[CardSection, ...]
    playing: tuple[CardSection, ...]


def pocket_card(table: Table, progress: Progress = silently) -> PocketCard:
    """It is slow for rules that have not been analysed yet."""
    setup = replace(table.setup, rules=table.charted_for or table.setup.rules)
    if charts.is_computed(setup) or setup.ticks_in_force.added:
        charts.prepare(setup, progress)
    else:
        analyses.basics(setup.rules, progress)
    strategy = charts.strategy_for(setup)
    about = _about(table, strategy.chart)
    sides = sides_for(table.setup)
    betting = (*_betting(table), *_side_bets(table, sides), *_after_doubling(strategy))
    return PocketCard(table.name or TITLE, about, betting, tuple(_playing(replace(strategy, sides=sides))))


def _about(table: Table, chart: Chart) -> str:
    system, rules = table.setup.system, table.setup.rules
    game = "" if rules.differences is CLASSIC else f" of {rules.differences.title}"
    soft_17 = "H17" if rules.hit_soft_17 else "S17"
    return f"{system.title}, {counted(rules.decks, 'deck')}{game}, {soft_17}. {chart.title.removesuffix('.')}."


def _betting(table: Table) -> Iterator[CardSection]:
    system, options, tactics = table.setup.system, table.betting.options, table.betting.tactics
    count = capitalised(system.count_name)
    yield CardSection(CardLine(count, "Bet"), tuple(CardLine(*step) for step in table_words.steps(table)))
    counts = (CardLine(title, signed(value)) for title, value in tactics.counts.items())
    if lines := (*_start(system, table.setup.rules), *counts):
        yield CardSection(CardLine("Plan", count if tactics.counts or system.divisor is None else ""), lines)
    if tactics.cover:
        yield CardSection(CardLine("Cover"), tuple(map(CardLine, tactics.cover_sentences)))
    if options.ace_side_count and (each := system.ace_adjustment):
        aces = (
            f"For bets, adjust the running count by {signed(each)} for each extra ace left, "
            f"and by {signed(-each)} for each ace short."
        )
        yield CardSection(CardLine("Aces"), (CardLine(aces),))


def _start(system: System, rules: Rules) -> list[CardLine]:
    start = system.initial_count(rules.decks)
    if system.divisor is None:
        return [CardLine("Start a shoe at", signed(start))]
    return [CardLine("Running count starts at", signed(start))] if start else []


def _side_bets(table: Table, sides: Sides) -> Iterator[CardSection]:
    system = table.setup.system
    if wagers := [line for each in sides.wagers if not each.by_second for line in _wager(each)]:
        plain = [CardLine("Do not adjust this count for aces.")] * table.betting.keeps_aces(system)
        yield CardSection(CardLine("Side bets", capitalised(system.count_name)), (*wagers, *plain))
    if second := sides.second:
        tags = (CardLine(*group.rsplit(": ", 1)) for group in second.legend().split("  ·  "))
        yield CardSection(CardLine(second.title, "Tag"), (*tags, *_start(second, table.setup.rules)))
        if wagers := [line for each in sides.wagers if each.by_second for line in _wager(each)]:
            yield CardSection(CardLine(f"By {second.title}"), (*wagers, CardLine(f"Go by its {second.count_name}.")))


def _wager(wager: SideWager) -> list[CardLine]:
    bet = f"{wager.offer.bet.title}, {money_text(wager.stake)}"
    if wager.trigger == ALWAYS:
        return [CardLine(bet, "Always")]
    return [
        CardLine(bet, _DIRECTIONS[">=" if way > 0 else "<="].format(signed(end))) for end, way in wager.trigger.ends
    ]


def _after_doubling(strategy: Strategy) -> Iterator[CardSection]:
    """It goes beside the bets, since the indices fill their side."""
    if strategy.rules.differences.rescues:
        yield CardSection(CardLine("After doubling"), tuple(map(CardLine, after_doubling(PlayedChart(strategy)))))


def _playing(strategy: Strategy) -> Iterator[CardSection]:
    chart, system = strategy.chart, strategy.system
    count = capitalised(system.count_name)

    def is_marked(index: Index) -> bool:
        return index.running and system.divisor is not None

    def section(title: str, indices: list[tuple[str, Index]], *notes: str) -> CardSection:
        lines = [CardLine(hand, "RC " * is_marked(index) + _counts(index)) for hand, index in indices]
        if any(is_marked(index) for _, index in indices):
            lines.append(CardLine("RC is the running count."))
        return CardSection(CardLine(title, count), (*lines, *map(CardLine, notes)))

    if (index := strategy.sides.insurance) and (second := strategy.sides.second):
        by_second = CardLine(f"Go by the {second.count_name} of {second.title}.")
        yield CardSection(CardLine("Insurance", "Second count"), (CardLine("Take it", _counts(index)), by_second))
    elif chart.insurance:
        yield section("Insurance", [("Take it", chart.insurance)])
    else:
        yield CardSection(CardLine("Insurance"), (CardLine("Never take it."),))
    ordered = sorted(chart.indices(), key=lambda each: _place(each[0]))
    for play in _PLAYS:
        if found := [(spot, index) for spot, index in ordered if index.action is play]:
            notes = [] if play in (Action.SURRENDER, Action.RESCUE) else _about_surrender(strategy, found)
            yield section(play.capitalize(), list(_named(chart, found)), *notes)
    if draws := sorted({DRAWS[spot.kind, spot.row] for spot, _ in ordered if _has_own_draws(chart, spot)}):
        yield CardSection(CardLine(f"Holding {listed(draws, 'or')}"), (CardLine("Ignore the indices for its total."),))


def _about_surrender(strategy: Strategy, indices: list[tuple[Spot, Index]]) -> list[str]:
    """An index to stand or to double does not keep a hand that the chart gives up."""
    cells = strategy.chart.cells
    rivals = [spot for spot, _ in indices if _may_surrender(strategy, spot)]
    always = dict.fromkeys(str(spot) for spot in rivals if not cells[spot].index(Action.SURRENDER))
    notes = [f"If you may, surrender {listed(list(always))} at any count."] if always else []
    return notes + ["Check the surrender list first."] * any(cells[spot].index(Action.SURRENDER) for spot in rivals)


def _named(chart: Chart, indices: list[tuple[Spot, Index]]) -> Iterator[tuple[str, Index]]:
    """The sizes of a hand that share an index take one line, and so do its suits."""
    sized = [(spot._replace(case="2 cards") if chart.is_for_two_cards(spot) else spot, each) for spot, each in indices]
    for (first, index), run in groupby(sized, lambda each: (each[0]._replace(case=_sharing(each[0])), each[1])):
        spots = [spot for spot, _ in run]
        sizes = [spot.size for spot in spots if spot.size]
        if len(sizes) == len(sizes_of(first)) or (sizes == [2] and index.action is Action.SURRENDER):
            spots = [first._replace(case=spots[0].layer)]
        elif len(sizes) > 1 and sizes[-1] - sizes[0] == len(sizes) - 1:
            spots = [first._replace(case=f"{spots[0].layer} {size_span(sizes[0], sizes[-1])} cards".strip())]
        elif first.two_cards and len(spots) == len(Suiting):
            spots = [first]
        yield from ((capitalised(str(spot)), index) for spot in spots)


def _sharing(spot: Spot) -> str:
    return f"{spot.layer} cards" if spot.size else spot.two_cards or spot.case


def _has_own_draws(chart: Chart, spot: Spot) -> bool:
    draw = spot.kind == "hard" and not spot.case and DRAWS.get((spot.kind, spot.row))
    return bool(draw) and any(spot._replace(case=case) in chart.cells for case in cases_for(2, "", str(draw))[:2])


def _counts(index: Index) -> str:
    return _DIRECTIONS[index.when].format(signed(index.value))


def _place(spot: Spot) -> tuple[int, int, int, bool, str]:
    """As a chart is read, whatever the order of an own chart's file."""
    return (
        list(ROWS).index(spot.kind),
        ROWS[spot.kind].index(spot.row),
        UPCARDS.index(spot.up),
        bool(spot.two_cards),
        spot.case,
    )


def _may_surrender(strategy: Strategy, spot: Spot) -> bool:
    """Whether the chart gives this hand up at some count."""
    cell = strategy.chart.cells[spot]
    return (
        not spot.doubled
        and (spot.size or 2) == 2
        and strategy.rules.may_surrender(spot.up)
        and (cell.surrender or cell.index(Action.SURRENDER) is not None)
    )
