"""Every decision that a game asks for: how often it comes, and what each play is worth, by the analysis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from trainer.analysis.cells import CellHands, Group, cell_hands, dealt_values
from trainer.analysis.hands import PIPS, Floats, hands, one_card
from trainer.analysis.tilt import centred_tags, tilted
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import Upcard
from trainer.counting.advice import advise
from trainer.counting.count import Reading
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.cards import ACE, DECK_SIZE, RANKS, TEN, UPCARDS, Card
from trainer.game.hand import INSURANCE, Action, Situation, allowed_actions, is_pair
from trainer.game.rules import Rules
from trainer.readiness.survey import Survey

RICHNESS = np.array([-10.0, -4.0, 0.0, 4.0, 10.0])  # the Hi-Lo true counts at which hands are valued
_RAREST = 1e-6  # of rounds


@dataclass(frozen=True)
class ValuedHand:
    situation: Situation  # the commonest of the hands that it stands for
    frequency: float  # for each hand dealt
    values: dict[Action, Floats]  # at each of RICHNESS


@dataclass(frozen=True)
class PricedDecision:
    """A hand, at the counts where the chart has one answer for it."""

    situation: Situation
    right: Action
    costs: dict[Action, Floats]  # of always making this play instead: by level, in first bets a round at that level
    next_best: Action


@dataclass(frozen=True)
class HandCosts:
    decisions: list[PricedDecision]
    worth: Floats  # of playing by the chart, by the level believed and then by RICHNESS; only differences matter
    blends: Floats  # each moment's richness, as a blend of the two nearest in RICHNESS


def hand_costs(strategy: Strategy, survey: Survey) -> HandCosts:
    blends = np.column_stack([np.interp(survey.richness, RICHNESS, corner) for corner in np.eye(len(RICHNESS))])
    size = len(survey.levels)
    share = np.bincount(survey.place, survey.weight, size)
    weighed = np.column_stack([np.bincount(survey.place, survey.weight * blend, size) for blend in blends.T])
    by_level = weighed / np.maximum(share, 1e-300)[:, None]
    worth = np.zeros((size, len(RICHNESS)))
    decisions = []
    whatever_the_limits = replace(strategy.rules, table_min=Rules().table_min, table_max=Rules().table_max)
    for hand in _valued_hands(whatever_the_limits, strategy.system):
        frequency = hand.frequency * survey.results.hands
        plays = _chart_plays(strategy, hand.situation, survey.levels.tolist())
        for right in sorted(set(plays)):
            applies = np.array([play is right for play in plays])
            worth[applies] += frequency * hand.values[right]
            costs = {
                other: frequency * applies * (by_level @ (hand.values[right] - values))
                for other, values in hand.values.items()
                if other is not right
            }
            next_best = min((float(share @ cost), other) for other, cost in costs.items())[1]
            decisions.append(PricedDecision(hand.situation, right, costs, next_best))
    return HandCosts(decisions, worth, blends)


def _chart_plays(strategy: Strategy, situation: Situation, levels: list[int]) -> list[Action]:
    plays = []
    for level in levels:
        advice = advise(strategy.chart, strategy.rules, situation, Reading(Fraction(level), Fraction(1), level))
        if not advice.indices:
            return [advice.action] * len(levels)
        plays.append(advice.action)
    return plays


@lru_cache(2)
def _valued_hands(rules: Rules, system: System) -> list[ValuedHand]:
    counts = RICHNESS * system.spread / HI_LO_SPREAD
    tens = np.array([tilted(system, rules.decks, one_card(ACE), count, 1).counts[TEN - 1] for count in counts])
    any_hand = Situation((_card(TEN), _card(TEN - 1)), _card(ACE), INSURANCE)
    insurance = {Action.INSURE: (3 * tens - 1) / 2, Action.DECLINE: np.zeros(len(counts))}
    valued = [ValuedHand(any_hand, 1 / len(RANKS), insurance)]
    for up in UPCARDS:
        valued += _against(rules, system, up, counts)
    return valued


def _against(rules: Rules, system: System, up: int, counts: Floats) -> Iterator[ValuedHand]:
    """A hand's values are exact in a full shoe. How they move with the count comes from an infinite deck."""
    full = Unseen.full(rules)
    chance_of_up = full.counts[up - 1] / full.counts.sum()
    exact = Upcard(rules, full.less(up), up)
    splitting_once = replace(rules, max_hands=min(rules.max_hands, 2))
    decks = [Unseen(tilted(system, rules.decks, one_card(up), count, DECK_SIZE).counts, 0) for count in counts]
    sweeps = [Upcard(splitting_once, deck, up) for deck in decks]
    tags = centred_tags(system)
    for cell in cell_hands(exact):
        shortest = np.isin(cell.every.rows, cell.dealt.rows)
        for length in (shortest, ~shortest):
            chosen = length & ~exact.finished[cell.every.rows]
            group = Group(cell.every.rows[chosen], cell.every.weights[chosen])
            frequency = chance_of_up * group.frequency
            if frequency < _RAREST:
                continue
            situation = _situation(rules, cell, group)
            # A total that only a pair makes, such as hard 20, is valued in the pair's own cell.
            if len(situation.allowed) < 2 or (is_pair(situation.cards) and cell.spot.kind != "pair"):
                continue
            in_full, *rows = (
                dealt_values(each, CellHands(cell.spot, cell.role, group, group)) for each in (exact, *sweeps)
            )
            # The count that decides a play includes the cards on the table.
            own_count = (group.mean(hands().cards) + one_card(up)) @ tags / rules.decks
            values = {}
            for action in situation.allowed:
                trend = np.array([row.get(action, 0.0) for row in rows])
                values[action] = in_full[action] + trend - np.interp(own_count, counts, trend)
            yield ValuedHand(situation, float(frequency), values)


def _situation(rules: Rules, cell: CellHands, group: Group) -> Situation:
    commonest = hands().cards[group.rows[group.weights.argmax()]]
    cards = tuple(_card(value) for value in np.repeat(PIPS, commonest)[::-1])
    up = _card(cell.spot.up)
    made = 2 if cell.role.split else 1
    return Situation(cards, up, allowed_actions(rules, cards, up, made), made, cell.role.token)


def _card(value: int) -> Card:
    return Card(RANKS[value - 1])
