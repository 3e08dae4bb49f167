"""A hand that stands for a cell."""

from random import Random

from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.counting.derived import TYPICAL_SHARE
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import dressed, situation_for
from trainer.drills.script import Play
from trainer.game.cards import ACE, TEN
from trainer.game.hand import INSURANCE, Situation


def example(strategy: Strategy, spot: Spot | None) -> Play | None:
    """At a neutral count, and the same hand every time."""
    situation = _situation(strategy, spot, Random(0))
    return Play(situation, neutral_count(strategy)) if situation else None


def neutral_count(strategy: Strategy) -> Count:
    unseen, step = round(TYPICAL_SHARE * strategy.rules.cards), strategy.system.step
    return Count(round(strategy.neutral_count(unseen) / step) * step, unseen)


def _situation(strategy: Strategy, spot: Spot | None, rng: Random) -> Situation | None:
    if spot is None:
        *hand, ace = dressed(rng, [TEN, 7, ACE], strategy.rules.deck)
        return Situation(tuple(hand), ace, INSURANCE)
    return situation_for(strategy, rng, spot)
