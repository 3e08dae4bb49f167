"""Cards, hands and counts made up for questions."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from random import Random

from trainer.counting.chart import LONGEST_CASE, Spot, sizes_of
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.bonuses import Suiting
from trainer.game.cards import SUITS, TEN, VALUES, Card, Deck, parse_card
from trainer.game.hand import Action, Situation, allowed_actions, total_of
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place

_ATTEMPTS = 400
_DOUBLES_TRIED = 24
_DEPTHS_TRIED = 48
_FARTHEST = 3.3  # standard deviations: at any depth, about one shoe in a thousand strays further
_UNSPLIT = {("hard", 4): 2, ("soft", 12): 1}  # rows that only a pair reaches, once it may not be split again
_SIZES = range(2, 8)

Dealt = tuple[tuple[Card, ...], Card]  # a hand and the upcard


def shuffled(rng: Random, decks: int, cards: int, deck: Deck) -> list[Card]:
    """The top of a fresh shoe, with more decks if that is too small."""
    return rng.sample(deck.cards * max(decks, math.ceil(cards / deck.size)), cards)


def in_groups(cards: Sequence[Card], size: int) -> list[tuple[Card, ...]]:
    return [tuple(cards[place : place + size]) for place in range(0, len(cards), size)]


def dressed(rng: Random, values: Sequence[int], deck: Deck) -> tuple[Card, ...]:
    """Cards of these values, no two alike while one deck has enough of them."""
    pools = {}
    for value in dict.fromkeys(values):
        cards = [card for card in deck.cards if card.value == value]
        pools[value] = rng.sample(cards, len(cards)) * math.ceil(values.count(value) / len(cards))
    return tuple(pools[value].pop() for value in values)


def hand_for(rng: Random, spot: Spot, size: int, deck: Deck, decks: int = 1) -> Dealt | None:
    """A hand in the spot's row that had `size` cards before any double; None if so many decks hold no such hand."""
    if spot.suiting:
        values = [parse_card(name).value for name in spot.two_cards.split("-")]
        return _in_suits(rng, values, spot.suiting, spot.up, deck, decks) if size == 2 else None
    if min(size + spot.doubled, LONGEST_CASE) not in sizes_of(spot) and spot.kind != "pair":
        return None
    for attempt in range(_ATTEMPTS):
        values = [spot.row] * 2 if spot.kind == "pair" else _values(rng, spot, size, deck)
        most = len(SUITS) * (1 if attempt < _ATTEMPTS // 2 else decks)  # five of a kind only if nothing else will do
        if values and all([*values, spot.up].count(value) <= most for value in values):
            *hand, up = dressed(rng, [*values, spot.up], deck)
            return tuple(hand), up
    return None


def hand_of(spot: Spot, deck: Deck) -> Dealt | None:
    """The hand that stands for a cell where there are no rules to go by, and the same one every time."""
    hands = (hand_for(Random(0), spot, size, deck, decks=2) for size in _sizes_in(spot, _SIZES))
    return next(filter(None, hands), None)


def situation_for(strategy: Strategy, rng: Random, spot: Spot, sizes: Iterable[int] = _SIZES) -> Situation | None:
    """A hand that the cell decides, of the first of `sizes` that has one; None if it leaves no choice.

    A doubled hand is one that basic strategy doubles, if there is such a hand.
    """
    rules, token = strategy.rules, spot.layer == "token"
    if pair := _UNSPLIT.get((spot.kind, spot.row)):
        *held, up = dressed(rng, [pair, pair, spot.up], rules.deck)
        most = rules.max_hands
        situation = Situation(tuple(held), up, allowed_actions(rules, held, up, most), most, token)
        return situation if _decides(strategy, spot, situation) else None
    for size in _sizes_in(spot, sizes):
        found = None
        for hands in _hands_to_try(rules, spot):
            if not (dealt := hand_for(rng, spot, size, rules.deck, rules.decks)):
                break
            allowed = allowed_actions(rules, *dealt, hands, spot.doubled)
            situation = Situation(*dealt, allowed, hands, token and hands > 1, doubled=spot.doubled)
            if _decides(strategy, spot, situation):
                found = situation
                if doubled_rightly(strategy, situation):
                    break
        if found:
            return found
    return None


def doubled_rightly(strategy: Strategy, situation: Situation) -> bool:
    """Whether basic strategy makes each double that this hand has had."""
    for doubled in range(situation.doubled):
        cards = situation.cards[: doubled - situation.doubled]
        allowed = allowed_actions(strategy.rules, cards, situation.up, situation.hands, doubled)
        before = Situation(cards, situation.up, allowed, situation.hands, doubled=doubled)
        if strategy.basic_play(before) is not Action.DOUBLE:
            return False
    return True


def _hands_to_try(rules: Rules, spot: Spot) -> tuple[int, ...]:
    """For each try, how many hands splitting has made."""
    if spot.doubled:
        return (1,) * _DOUBLES_TRIED
    if spot.suiting and spot.case[0] == spot.case[2] and spot.kind != "pair":  # it may not be split again
        return (rules.max_hands,) * 10
    return (1, 2) * 10 if spot.case else (1,) * 10


def _decides(strategy: Strategy, spot: Spot, situation: Situation) -> bool:
    return len(situation.allowed) > 1 and spot in strategy.chart.spots(situation)


def _sizes_in(spot: Spot, sizes: Iterable[int]) -> Iterable[int]:
    return [size for size in sizes if spot.size in (None, min(size, LONGEST_CASE))]


def _in_suits(rng: Random, values: list[int], suiting: Suiting, up: int, deck: Deck, decks: int) -> Dealt | None:
    for _ in range(_ATTEMPTS):
        *hand, upcard = (dressed(rng, [value], deck)[0] for value in (*rng.sample(values, 2), up))
        if suiting is not Suiting.MIXED:
            hand[1] = hand[1]._replace(suit=hand[0].suit)
        if Suiting.of(hand) is suiting and max(Counter([*hand, upcard]).values()) <= decks:
            return tuple(hand), upcard
    return None


def _values(rng: Random, spot: Spot, size: int, deck: Deck) -> list[int]:
    hard, cards = spot.row - 10 * (spot.kind == "soft"), size + spot.doubled
    if cards == 2 or (cards == 3 and hard > TEN + 1):  # a ten is likelier than any other card
        values = rng.choices(VALUES, deck.by_value(), k=cards - 1)
        values.append(hard - sum(values))
    else:  # cards drawn at random would hardly ever make the total
        no_aces = spot.kind == "hard" and hard <= TEN + 1  # one would make it soft
        spare = hard - cards * no_aces
        if spare < cards:
            return []
        cuts = sorted(rng.sample(range(1, spare), cards - 1))
        values = [high - low + no_aces for low, high in pairwise((0, *cuts, spare))]
    if any(value not in VALUES for value in values) or total_of(values) != (spot.row, spot.kind == "soft"):
        return []
    if cards == 2:
        return [] if values[0] == values[1] else values
    # Only hands that a player would have gone on drawing to.
    totals = (total_of(values[:held]) for held in range(2, cards))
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
    dealt = system.initial_count(rules.decks) + system.count(shuffled(rng, rules.decks, seen, rules.deck))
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
    return tuple(int(system.tag(card) / system.step) for card in system.deck.cards)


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
