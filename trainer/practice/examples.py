"""A hand that stands for a cell, and what the chart's indices are worth."""

from random import Random
from typing import NamedTuple

from trainer.counting.chart import Index, Spot
from trainer.counting.count import Count
from trainer.counting.derived import TYPICAL_SHARE
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import dressed, situation_for
from trainer.drills.script import Play
from trainer.game.cards import ACE, TEN
from trainer.game.hand import INSURANCE, Situation
from trainer.library import analyses


class Ranked(NamedTuple):
    spot: Spot | None  # None: insurance
    rule: Index
    worth: float | None  # units per 100 rounds; None where the analysis finds no such change of play


def ranked_indices(strategy: Strategy) -> list[Ranked]:
    crossings = analyses.crossings(strategy.rules, strategy.system)
    worth = {(each.spot, each.action, each.upward): each.worth for each in crossings}
    indices: list[tuple[Spot | None, Index]] = list(strategy.chart.indices())
    if strategy.chart.insurance:
        indices.append((None, strategy.chart.insurance))
    ranked = [Ranked(spot, index, worth.get((spot, index.action, index.upward))) for spot, index in indices]
    return sorted(ranked, key=lambda each: (each.worth is None, -(each.worth or 0)))


def example(strategy: Strategy, spot: Spot | None) -> Play | None:
    """At a neutral count, and the same hand every time."""
    situation = _situation(strategy, spot, Random(0))
    return Play(situation, neutral_count(strategy)) if situation else None


def neutral_count(strategy: Strategy) -> Count:
    unseen, step = round(TYPICAL_SHARE * strategy.rules.cards), strategy.system.step
    return Count(round(strategy.neutral_count(unseen) / step) * step, unseen)


def _situation(strategy: Strategy, spot: Spot | None, rng: Random) -> Situation | None:
    if spot is None:
        *hand, ace = dressed(rng, [TEN, 7, ACE])
        return Situation(tuple(hand), ace, INSURANCE)
    return situation_for(strategy, rng, spot)
