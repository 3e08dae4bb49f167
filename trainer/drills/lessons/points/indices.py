"""An index on each of its sides, whether or not it is on the user's list yet."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from trainer.counting.chart import Index, IndexKey
from trainer.counting.index_groups import index_groups
from trainer.counting.strategy import Strategy
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.dealing import count_at
from trainer.drills.deviations import HandAtCount, count_facts, index_question
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.script import Play, Script

_TRIES = 6


def sides(strategy: Strategy, index: Index) -> tuple[Fraction, Fraction]:
    """The two neighbouring counts between which the play changes."""
    step = strategy.system.step if index.running or strategy.system.divisor is None else Fraction(1)
    steps = index.value / step
    above = step * (math.floor(steps) + 1 if index.when in (">", "<=") else math.ceil(steps))
    return above - step, above


def points(indices: Mapping[IndexKey, Index], strategy: Strategy) -> list[TaughtPoint]:
    """A count well clear of each index comes first, and then the two between which it lies."""
    chart = strategy.chart
    strategy = replace(strategy, chart=chart.with_only({**chart.keyed_indices(), **indices}))
    found = []
    for group in index_groups(indices):
        key, index = next(iter(group.items()))
        below, above = sides(strategy, index)
        if usual := index_question(strategy, Random(0), key.spot, index):
            ask = partial(_ask, strategy, key, index, usual)
            found.append(TaughtPoint(0, partial(ask, (below - 2, below - 1, above + 1, above + 2))))
            found += [TaughtPoint(1, partial(ask, (level,))) for level in (below, above)]
    return found


def _ask(
    strategy: Strategy,
    key: IndexKey,
    index: Index,
    usual: HandAtCount,
    levels: tuple[Fraction, ...],
    rng: Random,
    _: bool,
) -> Script:
    situation, level = (index_question(strategy, rng, key.spot, index) or usual)[0], rng.choice(levels)
    is_met = (level >= sides(strategy, index)[1]) == index.upward
    for _try in range(_TRIES):
        count = count_at(strategy, rng, level, index.running, [*situation.cards, situation.up])
        if index.met(strategy.reading(count)) == is_met:
            break
    count = replace(count, true_given=True)
    facts = count_facts(strategy, count, "true") + token_facts(strategy.rules, situation)
    yield from ask_play(strategy, Play(situation, count), facts, 0)
