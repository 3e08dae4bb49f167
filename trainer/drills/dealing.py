"""Cards, hands and counts made up for questions."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random

from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.cards import DECK, DECK_SIZE, VALUES, Card, full_shoe
from trainer.game.hand import Situation, allowed_actions, total_of
from trainer.game.shoe import cut_card_place

_BY_VALUE = {value: [card for card in DECK if card.value == value] for value in VALUES}
_ATTEMPTS = 400
_DEPTHS_TRIED = 48
_FARTHEST = 3.3  # standard deviations: at any depth, about one shoe in a thousand strays further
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


def some_count(strategy: Strategy, rng: Random, spread: float = 1.5, on_show: Sequence[Card] = ()) -> Count:
    """A count from a real shuffle, pushed `spread` times as far from neutral to make it worth asking.

    The cards `on_show` are among those counted.
    """
    system, rules = strategy.system, strategy.rules
    seen = _some_seen(strategy, rng, on_show)
    neutral = strategy.neutral_count(rules.cards - seen)
    dealt = system.initial_count(rules.decks) + system.count(shuffled(rng, rules.decks, seen))
    return _dealt_near(strategy, rng, float(neutral + (dealt - neutral) * spread), seen, on_show)


def count_at(
    strategy: Strategy, rng: Random, level: Fraction, by_running: bool = False, on_show: Sequence[Card] = ()
) -> Count:
    """A count that reads as `level`, at a depth where that is met, or else the nearest that a shoe reaches.

    The cards `on_show` are among those counted.
    """
    rules = strategy.rules
    divisor = None if by_running else strategy.system.divisor
    drift = strategy.system.drift(rules.decks)
    candidates = []
    for _ in range(_DEPTHS_TRIED):
        seen = _some_seen(strategy, rng, on_show)
        running, width = float(level), 1.0
        if divisor is not None:
            width = float(strategy.decks_left(rules.cards - seen) / divisor)
            running = (running + rng.uniform(-1, 1)) * width
        deviation = drift.deviation(seen)
        # A race in which each candidate comes first as often as it is met at the table.
        rarity = ((running - drift.mean(seen)) / deviation) ** 2 / 2 + math.log(deviation / width)
        candidates.append((rarity + math.log(rng.expovariate(1)), running, seen))

    def miss(count: Count) -> Fraction:
        return abs((count.running if divisor is None else strategy.reading(count).level) - level)

    tries = []
    for _, running, seen in sorted(candidates):
        tries.append(_dealt_near(strategy, rng, running, seen, on_show))
        if not miss(tries[-1]):
            break
    return min(tries, key=miss)


def _some_seen(strategy: Strategy, rng: Random, on_show: Sequence[Card]) -> int:
    return max(strategy.rules.cards - some_depth(strategy, rng), len(on_show))


def _dealt_near(strategy: Strategy, rng: Random, running: float, seen: int, on_show: Sequence[Card]) -> Count:
    """The count of real cards, chosen to come as near to `running` as a shoe does at this depth."""
    system, rules = strategy.system, strategy.rules
    drift = system.drift(rules.decks)
    reach = _FARTHEST * drift.deviation(seen)
    running = min(max(running, drift.mean(seen) - reach), drift.mean(seen) + reach)
    known = system.initial_count(rules.decks) + system.count(on_show)
    shoe = Counter(_tags_in_steps(system) * rules.decks)
    shoe -= Counter(int(system.tag(card) / system.step) for card in on_show)
    steps = _sum_near(rng, shoe, seen - len(on_show), round((running - known) / system.step))
    return Count(known + steps * system.step, rules.cards - seen)


@lru_cache(8)
def _tags_in_steps(system: System) -> tuple[int, ...]:
    return tuple(int(system.tag(card) / system.step) for card in DECK)


def _sum_near(rng: Random, shoe: Counter[int], cards: int, wanted: int) -> int:
    """Deals so many tags, then exchanges dealt ones for others for as long as that brings their sum nearer."""
    dealt = Counter(rng.sample(list(shoe.elements()), cards))
    left = shoe - dealt
    short = wanted - sum(dealt.elements())
    while exchanges := [(out, into) for out in +dealt for into in +left if abs(short + out - into) < abs(short)]:
        out, into = min(exchanges, key=lambda pair: abs(short + pair[0] - pair[1]))
        dealt.update({out: -1, into: 1})
        left.update({out: 1, into: -1})
        short -= into - out
    return wanted - short
