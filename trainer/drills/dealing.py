"""Cards, hands and counts made up for questions."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.game.cards import DECK, DECK_SIZE, VALUES, Card, full_shoe
from trainer.game.hand import Situation, allowed_actions, total_of
from trainer.game.shoe import cut_card_place

_BY_VALUE = {value: [card for card in DECK if card.value == value] for value in VALUES}
_ATTEMPTS = 400
_UNSPLIT = {("hard", 4): 2, ("soft", 12): 1}  # rows that only a pair reaches, once it may not be split again


def shuffled(rng: Random, decks: int, cards: int) -> list[Card]:
    """The top of a fresh shoe, with more decks if that is too small."""
    return rng.sample(DECK * max(decks, math.ceil(cards / DECK_SIZE)), cards)


def in_groups(cards: Sequence[Card], size: int) -> list[tuple[Card, ...]]:
    return [tuple(cards[place : place + size]) for place in range(0, len(cards), size)]


def dressed(rng: Random, values: Sequence[int]) -> tuple[Card, ...]:
    """Cards of these values, no two alike, so that even a single deck could have dealt them."""
    pools = {value: rng.sample(_BY_VALUE[value], len(_BY_VALUE[value])) for value in dict.fromkeys(values)}
    return tuple(pools[value].pop() for value in values)


def hand_for(rng: Random, spot: Spot, size: int) -> tuple[tuple[Card, ...], Card] | None:
    """A hand of `size` cards in the spot's row, and its upcard; None if there is no such hand."""
    for _ in range(_ATTEMPTS):
        values = [spot.row] * 2 if spot.kind == "pair" else _values(rng, spot, size)
        if values and all([*values, spot.up].count(value) <= 4 for value in values):
            *hand, up = dressed(rng, [*values, spot.up])
            return tuple(hand), up
    return None


def situation_for(strategy: Strategy, rng: Random, spot: Spot, sizes: Iterable[int] = range(2, 8)) -> Situation | None:
    """A hand that the cell decides, of the first of `sizes` that has one; None if it leaves no choice."""
    token = spot.case.startswith("token")
    if pair := _UNSPLIT.get((spot.kind, spot.row)):
        *held, up = dressed(rng, [pair, pair, spot.up])
        most = strategy.rules.max_hands
        situation = Situation(tuple(held), up, allowed_actions(strategy.rules, held, up, most), most, token)
        return situation if spot in strategy.chart.spots(situation) and len(situation.allowed) > 1 else None
    for size in sizes:
        for hands in (1, 2) * 10 if spot.case else (1,) * 10:
            if not (dealt := hand_for(rng, spot, size)):
                break
            situation = Situation(*dealt, allowed_actions(strategy.rules, *dealt, hands), hands, token and hands > 1)
            if spot in strategy.chart.spots(situation) and len(situation.allowed) > 1:
                return situation
    return None


def _values(rng: Random, spot: Spot, size: int) -> list[int]:
    values = rng.choices(VALUES, full_shoe(1), k=size - 1)
    values.append(spot.row - 10 * (spot.kind == "soft") - sum(values))
    if values[-1] not in VALUES or total_of(values) != (spot.row, spot.kind == "soft"):
        return []
    if size == 2:
        return [] if values[0] == values[1] else values
    # Only hands that a player would have gone on hitting.
    totals = (total_of(values[:held]) for held in range(2, size))
    return values if all(points < (19 if soft else 17) for points, soft in totals) else []


def some_depth(strategy: Strategy, rng: Random) -> int:
    """A number of unseen cards at which a round might be dealt."""
    rules = strategy.rules
    return rules.cards - rng.randint(4, max(cut_card_place(rules), rules.cards // 2))


def some_count(strategy: Strategy, rng: Random, spread: float = 1.5) -> Count:
    """A count from a real shuffle, pushed `spread` times as far from neutral to make it worth asking."""
    system, rules = strategy.system, strategy.rules
    unseen = some_depth(strategy, rng)
    seen = rules.cards - unseen
    neutral = system.imbalance * seen / DECK_SIZE
    surplus = (system.count(shuffled(rng, rules.decks, seen)) - neutral) * Fraction(spread)
    step = system.step
    return Count(system.initial_count(rules.decks) + round((neutral + surplus) / step) * step, unseen)


def count_at(strategy: Strategy, rng: Random, level: Fraction, by_running: bool = False) -> Count:
    """A count that reads as `level`, or as near to it as the system's tags allow."""
    divisor, step = strategy.system.divisor, strategy.system.step
    if by_running or divisor is None:
        return Count(round(level / step) * step, some_depth(strategy, rng))
    tries = []
    for _ in range(12):
        unseen = some_depth(strategy, rng)
        units = strategy.convention.decks_left(unseen) / divisor
        running = round((level + Fraction(rng.randint(-4, 9), 10)) * units / step) * step
        tries.append(Count(running, unseen))
    return min(tries, key=lambda count: abs(strategy.reading(count).level - level))
