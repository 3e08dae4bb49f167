"""The kernel's shoe and count. `s` is always the record of state.py.

The shoe is shuffled lazily: each card is chosen as it is drawn. Cards before `start` are in the tray, and
those from there to `place` are on the felt.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from trainer.simulation.state import ACES_SHIFT, FIELD_MASK, REACH, RUNNING_SHIFT, VALUE_MASK

F = TypeVar("F", bound=Callable[..., Any])
_U = np.uint64
_GOLDEN = _U(0x9E3779B97F4A7C15)


def compiled(function: F) -> F:
    # Nothing is allocated, so reference counting would be pure cost.
    return cast(F, numba.njit(cache=True, nogil=True, _nrt=False, error_model="numpy", forceinline=True)(function))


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
def _choose(s: Any, place: Any) -> None:
    s.dice += _GOLDEN
    other = _U(place) + ((scrambled(s.dice) >> _U(32)) * _U(s.size - place) >> _U(32))
    s.cards[_U(place)], s.cards[other] = s.cards[other], s.cards[_U(place)]


@compiled
def _to_front(s: Any, first: Any, end: Any) -> None:
    for place in range(first, end):
        s.cards[place - first], s.cards[place] = s.cards[place], s.cards[place - first]


@compiled
def shuffle(s: Any) -> None:
    s.shoes += 1
    s.dice = scrambled(s.seed + _U(s.shoes) * _GOLDEN)
    for place in range(s.size):
        s.cards[place] = s.fresh[place]
    for place in range(s.burn):
        _choose(s, place)
    s.place, s.fixed, s.count, s.slipped, s.due = s.burn, 0, 0, 0.0, False


@compiled
def reload(s: Any) -> None:
    """Only the chute is committed; behind it, returned cards are as good as shuffled in."""
    end = min(s.place + s.buffer, s.size)
    for place in range(max(s.place, s.fixed), end):
        _choose(s, place)
    _to_front(s, s.place, end)
    s.place, s.fixed, s.count, s.slipped = 0, end - s.place, 0, 0.0


@numba.njit(cache=True, nogil=True, _nrt=False)  # type: ignore[untyped-decorator]
def _refill(s: Any) -> None:
    s.void = s.start == 0
    _to_front(s, s.start, s.place)
    s.place, s.start, s.fixed = 0 if s.void else s.place - s.start, 0, 0
    s.count, s.count_at_start, s.slipped, s.due = s.count - s.count_at_start, 0, 0.0, not s.continuous or s.void


@compiled
def draw(s: Any) -> Any:
    """Unseen so far."""
    if s.place == s.size:
        _refill(s)
    place = s.place
    if place >= s.fixed:
        _choose(s, place)
    s.place = place + 1
    return _U(s.cards[_U(place)])


@compiled
def draw_seen(s: Any) -> Any:
    card = draw(s)
    s.count += s.tally[card]
    return np.int64(card) & VALUE_MASK


@compiled
def running_count(s: Any) -> Any:
    return s.initial + (s.count >> RUNNING_SHIFT) * s.tick + s.slipped


@compiled
def level(s: Any, for_bet: bool) -> Any:
    """The number that indices and ramps go by."""
    unseen = _U(min(max(s.size - (s.count & FIELD_MASK) + s.tray_error, 0), s.size))
    count = running_count(s)
    if for_bet and s.ace_adjustment:
        count += s.ace_adjustment * (s.size // 13 - (s.count >> ACES_SHIFT & FIELD_MASK) - 4 * s.decks[unseen])
    if not s.per_deck[unseen]:
        return count
    count *= s.per_deck[unseen]
    if s.rounding == 1 and count < 0:
        return s.off_by - np.floor(1e-9 - count)
    return s.off_by + np.floor(count + (0.5 if s.rounding == 2 else 0.0) + 1e-9)


@compiled
def index_met(s: Any, index: Any) -> Any:
    count = running_count(s) if s.by_running[index] else level(s, False)
    return s.low[index] <= count <= s.high[index]


@compiled
def bet_level(s: Any) -> Any:
    """As a place in the results."""
    return min(max(int(np.floor(level(s, True) + 1e-9)), -REACH), REACH) + REACH


@compiled
def err(s: Any, cards_seen: Any) -> None:
    """Draws the errors for the next round."""
    if chance(s) < s.slip_rate * cards_seen:
        s.slipped += s.slips[int(chance(s) * s.slip_count)]
    noise = (chance(s) + chance(s) + chance(s) - 1.5) * 2  # near enough to a standard normal
    s.tray_error = math.floor(s.tray_bias + s.tray_noise * noise + 0.5)
    roll = chance(s)
    s.off_by = 0 if roll >= s.division_rate else 1 if 2 * roll < s.division_rate else -1
