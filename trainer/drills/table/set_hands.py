"""The hands that a steered shoe deals on purpose, and the counts at which each is worth asking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from trainer.counting.advice import Advice, advise
from trainer.counting.chart import INSURANCE_SPOT, Index, Spot
from trainer.counting.count import Reading
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import dressed, situation_for
from trainer.game.cards import ACE, TEN
from trainer.game.hand import INSURANCE, Action, Situation, is_pair, total

NEAR = 3  # counts from an index
_SAMPLES = 5  # so that a spot does not always come as the same cards
SOFT, PAIR, DOUBLE, SURRENDER = "soft", "pair", "double", "surrender"


@dataclass(frozen=True)
class SetHand:
    spot: Spot  # without its case
    situations: tuple[Situation, ...]
    beyond: tuple[int, ...] = ()  # counts at which the chart departs from basic strategy, from the index outward
    short: tuple[int, ...] = ()  # counts on the other side of the index, likewise


def set_hand(strategy: Strategy, rng: Random, spot: Spot) -> SetHand | None:
    """None where the spot cannot be dealt. A third card is used where two would be surrendered, as 16 v T is."""
    whole, plain = spot._replace(case=""), None
    for size in (2,) if spot == INSURANCE_SPOT else (2, 3, 4):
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
            if beyond and short:
                return SetHand(whole, situations, tuple(beyond[: NEAR + 1]), tuple(short[:NEAR]))
    return plain or (set_hand(strategy, rng, whole) if spot.case else None)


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
    }
    return [kind for kind, holds in kinds.items() if holds]


def spots_by_kind(strategy: Strategy) -> dict[str, list[Spot]]:
    rules = strategy.rules
    cells = {spot: cell for spot, cell in strategy.chart.cells.items() if not spot.case}
    kinds = {
        SOFT: [spot for spot in cells if spot.kind == "soft" and 13 <= spot.row <= 19],
        PAIR: [spot for spot, cell in cells.items() if cell.split and rules.max_hands > 1],
        DOUBLE: [spot for spot, cell in cells.items() if cell.double and spot.kind == "hard" and spot.row >= 9],
        SURRENDER: [spot for spot, cell in cells.items() if cell.surrender and rules.may_surrender(spot.up)],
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
        for _ in range(2 * _SAMPLES):
            *held, up = dressed(rng, [rng.randint(2, TEN), min(rng.randint(2, 13), TEN), ACE])
            yield Situation(tuple(held), up, INSURANCE)
    elif spot in strategy.chart.cells and (size == 2 or spot.kind != "pair"):
        for _ in range(_SAMPLES * (size - 1)):
            situation = situation_for(strategy, rng, spot, (size,))
            if situation is None:
                return
            if situation.hands == 1 and _is_reached_by_hitting(strategy, situation):
                yield situation


def _is_reached_by_hitting(strategy: Strategy, situation: Situation) -> bool:
    cards = situation.cards
    earlier = (Situation.dealt(strategy.rules, cards[:held], situation.up) for held in range(2, len(cards)))
    return all(strategy.basic_play(each) is Action.HIT for each in earlier)
