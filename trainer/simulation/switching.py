"""Blackjack Switch in the kernel: the swap of two second cards, and the luck of being dealt a good one."""

from typing import Any

import numpy as np

from trainer.simulation.compiling import compiled
from trainer.simulation.lanes import lane, raised_where, subtract
from trainer.simulation.luck import surprise, surprise_in, values_of

_U = np.uint64


@compiled
def _swapping_cards(s: Any, hand: Any) -> Any:
    """A bit for each second card of the next hand with which the two are swapped."""
    return s.swaps[_U(s.first[hand]), _U(s.first[_U(hand + 1)]), _U(s.up), _U(s.second[hand])]


@compiled
def _exchange(items: Any, hand: Any, swaps: Any) -> None:
    """Without a branch, which the processor could not foresee."""
    items[hand], items[_U(hand + 1)] = items[_U(hand + swaps)], items[_U(hand + 1 - swaps)]


@compiled
def offer_switch(s: Any, hand: Any) -> None:
    swaps = np.int64(_swapping_cards(s, hand)) >> s.second[_U(hand + 1)] & 1
    _exchange(s.second, hand, swaps)
    _exchange(s.second_card, hand, swaps)
    _exchange(s.second_hidden, hand, swaps)
    s.switched[hand] = s.switched[_U(hand + 1)] = swaps


@compiled
def switch_luck(s: Any, first: Any, other_first: Any, up: Any, card: Any) -> None:
    """Of one of the first four cards that decide the gain. Those that are not dealt yet are given as 0."""
    s.luck += surprise(s, s.switch_values[_U(first), _U(other_first), _U(up)], card)


@compiled
def last_switch_luck(s: Any, hand: Any) -> None:
    """Of the next hand's second card, for which a table would be too large. Adds the gain to `switch_gains`."""
    first, other, up, second = _U(s.first[hand]), _U(s.first[_U(hand + 1)]), _U(s.up), s.second[hand]
    by_last = subtract(values_of(s, s.switched_values[first, up]), values_of(s, s.kept_values[other, up]))
    by_second = subtract(values_of(s, s.switched_values[other, up]), values_of(s, s.kept_values[first, up]))
    gains = raised_where(by_last, lane(by_second, second), _swapping_cards(s, hand))
    s.luck += surprise_in(s, gains, s.second[_U(hand + 1)])
    s.switch_gains += lane(gains, s.second[_U(hand + 1)])
