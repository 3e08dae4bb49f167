"""The hands that a steered shoe deals on purpose, and the counts at which each is worth asking."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from trainer.counting.advice import Advice, advise
from trainer.counting.chart import INSURANCE_SPOT, LONGEST_CASE, Index, Spot
from trainer.counting.count import Reading
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import dressed, situation_for
from trainer.game.cards import ACE, TEN, VALUES, Card
from trainer.game.hand import INSURANCE, Action, Situation, allowed_actions, is_pair, total
from trainer.game.rules import Rules

NEAR = 3  # counts from an index
_SAMPLES = 5  # so that a spot does not always come as the same cards
SOFT, PAIR, DOUBLE, SURRENDER, RESCUE = "soft", "pair", "double", "surrender", "rescue"


@dataclass(frozen=True)
class SetHand:
    spot: Spot  # as `listed_as` has it
    situations: tuple[Situation, ...]
    beyond: tuple[int, ...] = ()  # counts at which the chart departs from basic strategy, from the index outward
    short: tuple[int, ...] = ()  # counts on the other side of the index, likewise


def listed_as(rules: Rules, spot: Spot) -> Spot:
    """The cases of a spot count as one hand, unless the whole chart goes by the number of cards."""
    return spot if rules.differences.doubles_any_cards else spot._replace(case="")


def set_hand(strategy: Strategy, rng: Random, spot: Spot) -> SetHand | None:
    """None where the spot cannot be dealt. A third card is used where two would be surrendered, as 16 v T is."""
    whole, plain = listed_as(strategy.rules, spot), None
    longest = LONGEST_CASE if whole.case else 4
    for size in (2,) if spot == INSURANCE_SPOT else range(2, longest + 1):
        situations = tuple(_situations(strategy, rng, spot, size))
        if not situations:
            continue
        plain = plain or SetHand(whole, situations)
        if not (indices := _indices(strategy, spot)):
            break
        for index in indices:
            near = range(math.floor(index.value) - NEAR - 1, math.ceil(index.value) + NEAR + 2)
            levels = sorted(near, key=lambda level: abs(level - index.value))
            beyond = [level for level in levels if departs(strategy, situations[0], _reading(level))]
            short = [level for level in levels if level not in beyond]
            if not (beyond and short):
                continue
            if whole.case:  # at such a count, the chart may stop or double before the hand gets so long
                reading = _reading(beyond[:2][-1])
                situations = tuple(each for each in situations if _is_reached_by_hitting(strategy, each, reading))
            if not situations:
                return None
            return SetHand(whole, situations, tuple(beyond[: NEAR + 1]), tuple(short[:NEAR]))
    return plain or (set_hand(strategy, rng, whole) if spot != whole else None)


def departs(strategy: Strategy, situation: Situation, reading: Reading) -> bool:
    return advise(strategy.chart, strategy.rules, situation, reading).action is not strategy.basic_play(situation)


def kinds_of(situation: Situation, advice: Advice) -> list[str]:
    """The kinds of hand that are too rare to meet a raised bet by chance."""
    is_playable = Action.HIT in situation.allowed and len(situation.cards) == 2
    kinds = {
        SOFT: is_playable and total(situation.cards)[1] and not is_pair(situation.cards),
        PAIR: advice.action is Action.SPLIT and situation.cards[0].value != TEN,
        DOUBLE: advice.action is Action.DOUBLE and not total(situation.cards)[1],
        SURRENDER: advice.action is Action.SURRENDER,
        RESCUE: advice.action is Action.RESCUE,
    }
    return [kind for kind, holds in kinds.items() if holds]


def spots_by_kind(strategy: Strategy) -> dict[str, list[Spot]]:
    rules = strategy.rules
    cells = {spot: cell for spot, cell in strategy.chart.cells.items() if not spot.case}
    doubled = [spot for up in VALUES if rules.differences.rescues for spot in _doubled_hands(strategy, up, 1)]
    kinds = {
        SOFT: [spot for spot in cells if spot.kind == "soft" and 13 <= spot.row <= 19],
        PAIR: [spot for spot, cell in cells.items() if cell.split and rules.max_hands > 1],
        DOUBLE: [spot for spot, cell in cells.items() if cell.double and spot.kind == "hard" and spot.row >= 9],
        SURRENDER: [spot for spot, cell in cells.items() if cell.surrender and rules.may_surrender(spot.up)],
        RESCUE: [spot for spot in doubled if strategy.chart.cells[spot].surrender],
    }
    return {kind: spots for kind, spots in kinds.items() if spots}


def _reading(level: int) -> Reading:
    return Reading(Fraction(level), Fraction(1), None)


def _indices(strategy: Strategy, spot: Spot) -> tuple[Index, ...]:
    chart = strategy.chart
    if spot == INSURANCE_SPOT:
        return (chart.insurance,) if chart.insurance else ()
    return chart.cells[spot].indices


def _situations(strategy: Strategy, rng: Random, spot: Spot, size: int) -> Iterator[Situation]:
    if spot == INSURANCE_SPOT:
        deck = strategy.rules.deck
        for _ in range(2 * _SAMPLES):
            second = min(rng.randint(2, len(deck.ranks)), TEN)
            *held, up = dressed(rng, [rng.randint(2, TEN), second, ACE], deck)
            yield Situation(tuple(held), up, INSURANCE)
    elif spot.doubled:
        found = _doubled_hands(strategy, spot.up, spot.doubled).get(spot, []) if size == 2 else []
        for hand in rng.choices(found, k=_SAMPLES) if found else ():
            *held, up = dressed(rng, [card.value for card in (*hand.cards, hand.up)], strategy.rules.deck)
            yield replace(hand, cards=tuple(held), up=up)
    elif spot in strategy.chart.cells and (size == 2 or spot.kind != "pair"):
        for _ in range(_SAMPLES * (size - 1)):
            situation = situation_for(strategy, rng, spot, (size,))
            if situation is None:
                return
            if situation.hands == 1 and _is_reached_by_hitting(strategy, situation):
                yield situation


def _is_reached_by_hitting(strategy: Strategy, situation: Situation, reading: Reading | None = None) -> bool:
    """Up to its first double. It goes by the chart at this reading, or else by basic strategy."""
    rules, cards = strategy.rules, situation.cards
    earlier = (Situation.dealt(rules, cards[:held], situation.up) for held in range(2, len(cards) - situation.doubled))
    if reading is None:
        return all(strategy.basic_play(each) is Action.HIT for each in earlier)
    return all(advise(strategy.chart, rules, each, reading).action is Action.HIT for each in earlier)


@lru_cache(64)
def _doubled_hands(strategy: Strategy, up: int, doubled: int) -> dict[Spot, list[Situation]]:
    """All that basic strategy comes to by doubling two cards so often. Drawing them by lot would take too long."""
    rules, found = strategy.rules, defaultdict(list)
    cards = [Card(rules.deck.ranks_of(value)[0]) for value in VALUES]
    hands: Iterable[tuple[Card, ...]] = combinations_with_replacement(cards, 2)
    if doubled:
        before = (each for alike in _doubled_hands(strategy, up, doubled - 1).values() for each in alike)
        doubles = (each for each in before if strategy.basic_play(each) is Action.DOUBLE)
        hands = ((*each.cards, card) for each in doubles for card in cards)
    for hand in hands:
        allowed = allowed_actions(rules, hand, cards[up - 1], 1, doubled)
        if len(allowed) > 1:
            situation = Situation(hand, cards[up - 1], allowed, doubled=doubled)
            found[strategy.chart.spots(situation)[1]].append(situation)
    return dict(found)
