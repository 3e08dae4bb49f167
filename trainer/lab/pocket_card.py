"""What a table's pocket card says: the bets, the rest of the plan, and the ticked indices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.base.numbers import signed
from trainer.base.words import capitalised, counted
from trainer.counting.chart import ROWS, Chart, Index, Spot
from trainer.counting.derived import Progress, silently
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action
from trainer.game.variants import CLASSIC
from trainer.library import analyses, charts, table_words
from trainer.library.table import Table

TITLE = "Pocket card"
_PLAYS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)  # in the order in which a player decides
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
    return PocketCard(table.name or TITLE, about, tuple(_betting(table)), tuple(_playing(strategy)))


def _about(table: Table, chart: Chart) -> str:
    system, rules = table.setup.system, table.setup.rules
    game = "" if rules.differences is CLASSIC else f" of {rules.differences.title}"
    soft_17 = "H17" if rules.hit_soft_17 else "S17"
    return f"{system.title}, {counted(rules.decks, 'deck')}{game}, {soft_17}. {chart.title.removesuffix('.')}."


def _betting(table: Table) -> Iterator[CardSection]:
    system, options, tactics = table.setup.system, table.betting.options, table.betting.tactics
    count = capitalised(system.count_name)
    yield CardSection(CardLine(count, "Bet"), tuple(CardLine(*step) for step in table_words.steps(table)))
    start = {"Start a shoe at": system.initial_count(table.setup.rules.decks)} if system.divisor is None else {}
    if counts := start | tactics.counts:
        lines = tuple(CardLine(title, signed(value)) for title, value in counts.items())
        yield CardSection(CardLine("Plan", count), lines)
    if tactics.cover:
        yield CardSection(CardLine("Cover"), tuple(map(CardLine, tactics.cover_sentences)))
    if options.ace_side_count and (each := system.ace_adjustment):
        aces = (
            f"For bets, adjust the running count by {signed(each)} for each extra ace left, "
            f"and by {signed(-each)} for each ace short."
        )
        yield CardSection(CardLine("Aces"), (CardLine(aces),))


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

    if chart.insurance:
        yield section("Insurance", [("Take it", chart.insurance)])
    else:
        yield CardSection(CardLine("Insurance"), (CardLine("Never take it."),))
    ordered = sorted(chart.indices(), key=lambda each: _place(each[0]))
    for play in _PLAYS:
        if found := [(spot, index) for spot, index in ordered if index.action is play]:
            has_rival = play is not Action.SURRENDER and any(_may_surrender(strategy, spot) for spot, _ in found)
            notes = ["Surrender comes first."] if has_rival else []
            yield section(play.capitalize(), [(capitalised(str(spot)), index) for spot, index in found], *notes)


def _counts(index: Index) -> str:
    return _DIRECTIONS[index.when].format(signed(index.value))


def _place(spot: Spot) -> tuple[int, int, int, str]:
    """As a chart is read, whatever the order of an own chart's file."""
    return list(ROWS).index(spot.kind), ROWS[spot.kind].index(spot.row), UPCARDS.index(spot.up), spot.case


def _may_surrender(strategy: Strategy, spot: Spot) -> bool:
    """Whether the chart gives this hand up at some count."""
    cell = strategy.chart.cells[spot]
    return strategy.rules.may_surrender(spot.up) and (cell.surrender or cell.index(Action.SURRENDER) is not None)
