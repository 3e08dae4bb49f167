"""Where a chart differs from the computed one, and what that costs. It is slow: call it from a worker."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from trainer.base.numbers import signed
from trainer.counting.chart import ASKED, Chart, Index, Spot
from trainer.counting.count import Count
from trainer.counting.derived import HI_LO_SPREAD, Progress, silently
from trainer.counting.outline import plain_code, total_spot
from trainer.counting.strategy import Leniency, Strategy
from trainer.drills.dealing import situation_for
from trainer.drills.script import Play
from trainer.game.hand import Action, Situation
from trainer.library import charts
from trainer.library.setup import Setup
from trainer.practice.examples import example, neutral_count

_COUNTS = [whole + 0.25 for whole in range(-10, 11)]  # as Hi-Lo has them, clear of the edges of rounding
_FAR = 2  # published indices often differ by one
_BEYOND = Fraction(10**6)


class Difference(NamedTuple):
    spot: Spot | None  # None: insurance
    words: str
    cost: float  # in percent of the bet, each time it is played so


class ChartReview(NamedTuple):
    chart: Chart  # laid over basic strategy
    differences: list[Difference]  # the costliest first


def review(given: Chart, setup: Setup, progress: Progress = silently) -> ChartReview:
    convention = replace(setup.convention, tc_rounding=given.rounding or setup.convention.tc_rounding)
    charts.prepare(setup, lambda done: progress(0.8 * done))
    strategy = charts.strategy_for(replace(setup, chart=given, convention=convention), Leniency())
    found = list(_far_index(strategy, None, given.insurance)) if given.insurance else []
    for done, (spot, cell) in enumerate(given.cells.items()):
        progress(0.8 + 0.2 * done / len(given.cells))
        found += _other_code(strategy, spot)
        for index in cell.indices:
            found += _far_index(strategy, spot, index)
    return ChartReview(strategy.chart, sorted(found, key=lambda each: -each.cost))


def _hands(strategy: Strategy, spot: Spot | None) -> list[Situation]:
    """Of two cards, and of more: only those show what a cell does when it may not double or surrender."""
    if spot is None:
        return [play.situation] if (play := example(strategy, None)) else []
    has_one_size = spot.kind == "pair" or strategy.chart.is_for_two_cards(spot)
    sizes = [(2,)] if has_one_size else [(2,), range(3, 8)]
    return [hand for each in sizes if (hand := situation_for(strategy, Random(0), spot, each))]


def _cost(strategy: Strategy, play: Play, computed: Action, yours: Action) -> float:
    from trainer.practice.explaining import cost_of

    return cost_of(strategy, play, computed, yours)


def _other_code(strategy: Strategy, spot: Spot) -> Iterator[Difference]:
    count, cell = neutral_count(strategy), strategy.chart.cells[spot]
    if replace(cell, indices=()) == strategy.basic.cells.get(spot):
        return
    alone = replace(strategy.basic, cells={**strategy.basic.cells, spot: replace(cell, indices=())})
    for hand in _hands(strategy, spot):
        yours, computed = replace(strategy, chart=alone).advise(hand, count).action, strategy.basic_play(hand)
        if yours is not computed and not cell.index(min(yours, computed, key=ASKED.index)):
            plain = spot if spot in strategy.basic.cells else spot._replace(case="")
            code = plain_code(strategy.basic, strategy.rules, plain)
            change = f"Yours {cell.code}, computed {code}: {yours} instead of {computed}"
            is_longer = len(hand.cards) > 2 and not (spot.size or spot.doubled)
            words = f"{change} with {len(hand.cards)} cards." if is_longer else f"{change}."
            yield Difference(spot, words, _cost(strategy, Play(hand, count), computed, yours))
            return


def _computed(strategy: Strategy, spot: Spot | None, action: Action) -> Index:
    """Where the count never changes the play, an index that is never, or always, met."""
    assert strategy.full
    if spot is None:
        return strategy.full.insurance or Index(action, _BEYOND)
    cells = strategy.full.cells
    cell = cells.get(spot) or cells[spot._replace(case="")]
    if spot.kind == "pair" and action in (Action.DOUBLE, Action.STAND) and not cell.index(action):
        cell = cells[total_spot(spot)._replace(case="")]
    always = cell.basic(action, strategy.rules.double_after_split)
    return cell.index(action) or Index(action, -_BEYOND if always else _BEYOND)


def _far_index(strategy: Strategy, spot: Spot | None, index: Index) -> Iterator[Difference]:
    """Priced in the middle of the counts at which the two indices play differently."""
    computed, chart = _computed(strategy, spot, index.action), strategy.chart
    if computed == index:
        return
    mended = chart.with_indices([(spot, computed)]) if spot else replace(chart, insurance=computed)
    better, neutral = replace(strategy, chart=mended), neutral_count(strategy)
    scale = strategy.system.spread / HI_LO_SPREAD * neutral.unseen / strategy.rules.deck.size
    counts = [Count(neutral.running + Fraction(round(8 * each * scale), 8), neutral.unseen) for each in _COUNTS]
    for hand in _hands(strategy, spot):
        plays = [(each, better.advise(hand, each).action, strategy.advise(hand, each).action) for each in counts]
        apart = [(count, right, yours) for count, right, yours in plays if right is not yours]
        if len(apart) < _FAR or len({strategy.reading(count).level for count, _, _ in apart}) < _FAR:
            continue
        count, right, yours = apart[len(apart) // 2]
        theirs = {_BEYOND: "never", -_BEYOND: "always"}.get(computed.value, str(computed))
        level = signed(round(strategy.reading(count).level))
        words = f"Yours: {index.action} {index}. Computed: {theirs}. Priced at {level}."
        yield Difference(spot, words, _cost(strategy, Play(hand, count), right, yours))
        return
