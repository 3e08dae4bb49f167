"""Prices a mistake, and shows how the plays compare. It imports numpy, so call it from a worker."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from trainer.analysis.plays import play_values
from trainer.analysis.tilt import tilted
from trainer.analysis.unseen import TooFewCardsError, Unseen
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE, Progress, silently
from trainer.counting.strategy import Strategy
from trainer.drills.script import Play
from trainer.game.hand import Action

_COUNTS = range(-10, 11, 2)  # as Hi-Lo has them


@dataclass(frozen=True)
class Explanation:
    values: dict[Action, float]  # in percent of the bet, the best first
    by_running_count: bool  # at the depth of the play; otherwise the counts are true counts
    here: float  # the count of the play itself, unrounded
    counts: list[float]
    curves: dict[Action, list[float]]  # the plays worth comparing, in percent at each count


def cost_of(strategy: Strategy, play: Play, expected: Action, chosen: Action) -> float:
    """In percent of the bet; negative where the cards favoured the user's play."""
    values = play_values(strategy.rules, play.situation, _unseen(strategy, play)).values
    return 100 * (values[expected] - values[chosen])


def explain(strategy: Strategy, play: Play, also: Sequence[Action] = (), progress: Progress = silently) -> Explanation:
    """The curves are those of `also`, which come first, and of the two best plays."""
    rules, system = strategy.rules, strategy.system
    values = play_values(rules, play.situation, _unseen(strategy, play)).values
    ranked = sorted(values, key=lambda action: -values[action])
    curves: dict[Action, list[float]] = {action: [] for action in (*also, *ranked[:2])}
    cards = max(play.count.unseen, rules.deck.size // 2) if system.divisor is None else TYPICAL_SHARE * rules.cards
    counts = []
    for done, step in enumerate(_COUNTS):
        progress(done / len(_COUNTS))
        count = step * system.spread / HI_LO_SPREAD
        with suppress(TooFewCardsError):
            there = play_values(rules, play.situation, _typical(strategy, play, count, cards)).values
            counts.append(strategy.level_at(count, play.count.unseen))
            for action, curve in curves.items():
                curve.append(100 * there[action])
    here = strategy.level_at(float(strategy.per_deck(play.count)), play.count.unseen)
    return Explanation(
        {action: 100 * values[action] for action in ranked}, system.divisor is None, here, counts, curves
    )


def _typical(strategy: Strategy, play: Play, per_deck: float, cards: float) -> Unseen:
    visible = np.bincount(
        [card.value - 1 for card in (*play.situation.cards, *play.situation.other, play.situation.up)], minlength=10
    )
    return tilted(strategy.system, strategy.rules.decks, visible, per_deck, cards)


def _unseen(strategy: Strategy, play: Play) -> Unseen:
    if play.unseen:
        return Unseen.of(play.unseen)
    return _typical(strategy, play, float(strategy.per_deck(play.count)), play.count.unseen)
