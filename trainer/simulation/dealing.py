"""The kernel's shoe and count. `s` is always the record of state.py.

The shoe is shuffled lazily: only the cards before `fixed` have been chosen. Cards before `start` are in the tray, and
those from there to `place` are on the felt. `pools` holds, for each place up to `fixed`, how many cards of each value
its card was chosen from, and `kind_pools` how many of each rank and suit.
"""

import math
from typing import Any

import numpy as np

from trainer.simulation.compiling import called, compiled
from trainer.simulation.lanes import load, store, subtract
from trainer.simulation.state import (
    ACES_MASK,
    ACES_SHIFT,
    CARDS_MASK,
    COUNT_BITS,
    GROUPS,
    KINDS,
    MOST_CARDS,
    REACH,
    RUNNING_SHIFT,
    VALUE_MASK,
)

_U = np.uint64
_GOLDEN = _U(0x9E3779B97F4A7C15)


@compiled
def scrambled(z: Any) -> Any:
    """The output function of SplitMix64."""
    z = (z ^ (z >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> _U(27))) * _U(0x94D049BB133111EB)
    return z ^ (z >> _U(31))


@compiled
def chance(s: Any) -> Any:
    """Errors roll their own dice, so that a perfect counter and an erring one meet the same shoes."""
    s.error_dice += _GOLDEN
    return (scrambled(s.error_dice) >> _U(11)) * 2.0**-53


@compiled
def _choose(cards: Any, place: Any, size: Any, bits: Any) -> Any:
    other = place + (bits * (size - place) >> _U(32))
    cards[place], cards[other] = cards[other], cards[place]
    return place + _U(1)


@called
def _pool_kinds(s: Any, first: Any) -> None:
    for place in range(first, s.fixed):
        for kind in range(KINDS):
            s.kind_pools[place, kind] = s.kind_pools[place - 1, kind] if place > first else s.all_kinds[kind]
        for gone in range(place - 1 if place > first else 0, place):
            s.kind_pools[place, s.kind[s.cards[gone]]] -= 1


@called
def _kind_pools_to_front(s: Any, first: Any, end: Any) -> None:
    for place in range(first, end):
        for kind in range(KINDS):
            s.kind_pools[place - first, kind] = s.kind_pools[place, kind]


@called
def _choose_from(s: Any, cards: Any, first: Any, end: Any, size: Any) -> None:
    """Shuffles into the places from `first` to `end` any of the cards from `first` to `size`."""
    dice, place = s.dice, _U(first)
    while place < _U(end):
        dice += _GOLDEN
        bits = scrambled(dice)
        place = _choose(cards, place, _U(size), bits >> _U(32))
        if place < _U(end):
            place = _choose(cards, place, _U(size), bits & _U(0xFFFFFFFF))
    s.dice = dice


@called
def _commit(s: Any, end: Any, size: Any) -> None:
    """Chooses the cards up to `end`, of those up to `size`. One tight loop is quicker than a choice at each draw."""
    cards, first = s.cards, _U(s.fixed)
    s.fixed = max(s.fixed, min(end, size))
    _choose_from(s, cards, np.int64(first), s.fixed, size)
    pool = load(s.pools[first])
    for chosen in range(first, _U(s.fixed)):
        pool = subtract(pool, load(s.one_card[_U(cards[chosen] & VALUE_MASK)]))
        store(s.pools[chosen + _U(1)], pool)
    if s.wagers:
        _pool_kinds(s, np.int64(first))


@compiled
def _pool_the_rest(s: Any) -> None:
    """All cards but those before `fixed` may come next."""
    pool = load(s.all_cards)
    for place in range(s.fixed):
        pool = subtract(pool, load(s.one_card[_U(s.cards[place] & VALUE_MASK)]))
    store(s.pools[_U(s.fixed)], pool)


@compiled
def _to_front(s: Any, first: Any, end: Any) -> None:
    for place in range(first, end):
        s.cards[place - first], s.cards[place] = s.cards[place], s.cards[place - first]


@compiled
def _part(s: Any) -> None:
    """Into a front and a back, as `strata.py` says."""
    point = scrambled(~s.seed + _U(s.shoes % GROUPS) * _GOLDEN) + _U(s.shoes // GROUPS) * _GOLDEN
    below, found, left = (point >> _U(11)) * 2.0**-53, 0, s.back_count
    while left > 1:
        found += (left // 2) * (s.backs_below[_U(found + left // 2)] <= below)
        left -= left // 2
    first, front, back = 0, 0, s.front
    for sort in range(3):
        size, to_back = s.sort_sizes[sort], np.int64(s.backs[found, sort])
        _choose_from(s, s.unparted, first, first + to_back, first + size)
        for place in range(to_back):
            s.cards[_U(back + place)] = s.unparted[_U(first + place)]
        for place in range(size - to_back):
            s.cards[_U(front + place)] = s.unparted[_U(first + to_back + place)]
        first, front, back = first + size, front + size - to_back, back + to_back


@called
def shuffle(s: Any) -> None:
    s.shoes += 1
    s.dice = scrambled(s.seed + _U(s.shoes) * _GOLDEN)
    for place in range(MOST_CARDS):
        s.cards[place] = s.unparted[place] = s.fresh[place]
    s.place, s.fixed, s.count, s.slipped, s.due = s.burn, 0, 0, 0.0, False
    s.last_bet, s.joined, s.shut_out = 0.0, False, False
    _pool_the_rest(s)
    if s.front:
        _part(s)
        _commit(s, s.front, s.front)
    _commit(s, max(s.burn, 0 if s.continuous else s.cut), s.size)


@called
def reload(s: Any) -> None:
    """Only the chute is committed; behind it, returned cards are as good as shuffled in."""
    end = min(s.place + s.buffer, s.size)
    _commit(s, end, s.size)
    _to_front(s, s.place, end)
    for place in range(s.place, end):
        store(s.pools[_U(place - s.place)], load(s.pools[_U(place)]))
    if s.wagers:
        _kind_pools_to_front(s, s.place, end)
    s.place, s.fixed, s.count, s.slipped = 0, end - s.place, 0, 0.0
    _pool_the_rest(s)


@called
def _more_cards(s: Any) -> None:
    if s.place == s.size:  # the discards are shuffled to finish the round
        s.void = s.start == 0
        _to_front(s, s.start, s.place)
        s.place = s.fixed = 0 if s.void else s.place - s.start
        s.start, s.count, s.count_at_start, s.slipped = 0, s.count - s.count_at_start, 0, 0.0
        s.due, s.ran_out = not s.continuous or s.void, True
        _pool_the_rest(s)
    _commit(s, s.place + 4, s.size)


@compiled
def draw(s: Any) -> Any:
    """Unseen so far."""
    if s.place == s.fixed:
        _more_cards(s)
    place = s.place
    s.place = place + 1
    return _U(s.cards[_U(place)])


@compiled
def draw_seen(s: Any) -> Any:
    card = draw(s)
    s.count += s.tally[card]
    return np.int64(card) & VALUE_MASK


@compiled
def running_count(s: Any) -> Any:
    # A second count below zero has borrowed one from the field above it.
    return s.initial + (s.count + (1 << RUNNING_SHIFT - 1) >> RUNNING_SHIFT) * s.tick + s.slipped


@compiled
def _unseen(s: Any) -> Any:
    return _U(min(max(s.size - (s.count & CARDS_MASK) + s.tray_error, 0), s.size))


@compiled
def _divided(s: Any, count: Any, per_deck: Any) -> Any:
    if not per_deck:
        return count
    count *= per_deck
    if s.rounding == 1 and count < 0:
        return s.off_by - np.floor(1e-9 - count)
    return s.off_by + np.floor(count + (0.5 if s.rounding == 2 else 0.0) + 1e-9)


@compiled
def level(s: Any, for_bet: bool) -> Any:
    """The number that indices and ramps go by."""
    unseen, count = _unseen(s), running_count(s)
    if for_bet and s.ace_adjustment:
        count += s.ace_adjustment * (s.aces - (s.count >> ACES_SHIFT & ACES_MASK) - 4 * s.decks[unseen])
    return _divided(s, count, s.per_deck[unseen])


@called
def second_level(s: Any) -> Any:
    ticks = s.count << 64 - RUNNING_SHIFT >> 64 - COUNT_BITS
    return _divided(s, s.second_initial + ticks * s.second_tick, s.second_per_deck[_unseen(s)])


@compiled
def index_met(s: Any, index: Any) -> Any:
    count = running_count(s) if s.by_running[index] else level(s, False)
    return s.low[index] <= count <= s.high[index]


@compiled
def bet_level(s: Any) -> Any:
    """As a place in the results."""
    return min(max(int(level(s, True) + (REACH + 1e-9)), 0), 2 * REACH)


@compiled
def err(s: Any, cards_seen: Any) -> None:
    """Draws the errors for the next round."""
    if chance(s) < s.slip_rate * cards_seen:
        s.slipped += s.slips[int(chance(s) * s.slip_count)]
    noise = (chance(s) + chance(s) + chance(s) - 1.5) * 2  # near enough to a standard normal
    s.tray_error = math.floor(s.tray_bias + s.tray_noise * noise + 0.5)
    roll = chance(s)
    s.off_by = 0 if roll >= s.division_rate else 1 if 2 * roll < s.division_rate else -1
