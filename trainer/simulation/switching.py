"""Blackjack Switch in the kernel: the swap of two second cards, and the luck of being dealt a good one."""

from typing import Any

from trainer.simulation.compiling import called, compiled
from trainer.simulation.luck import surprise
from trainer.simulation.state import VALUE_SCALE


@compiled
def _as_dealt(values: Any, first: Any, second: Any) -> Any:
    return values[0, 0] if first * second == 10 and first + second == 11 else values[first, second]


@called
def switch_gain(s: Any, hand: Any, last_card: Any) -> Any:
    """For this hand and the next, whose second card is `last_card`. It is 0 where they are better left alone."""
    values, first, other_first, second = s.swap[s.up], s.first[hand], s.first[hand + 1], s.second[hand]
    kept = _as_dealt(values, first, second) + _as_dealt(values, other_first, last_card)
    return max(0.0, values[first, last_card] + values[other_first, second] - kept)


@compiled
def offer_switch(s: Any, hand: Any) -> None:
    other = hand + 1
    if switch_gain(s, hand, s.second[other]) > 0:
        s.second[hand], s.second[other] = s.second[other], s.second[hand]
        s.second_card[hand], s.second_card[other] = s.second_card[other], s.second_card[hand]
        s.second_hidden[hand], s.second_hidden[other] = s.second_hidden[other], s.second_hidden[hand]
        s.switched[hand] = s.switched[other] = True


@called
def switch_luck(s: Any, hand: Any, first: Any, other_first: Any, up: Any, card: Any) -> None:
    """Of one of the five cards that decide the gain. Those that are not dealt yet are given as 0."""
    if up and hand % 2:  # the last card, for which a table would be too large
        for value in range(1, 11):
            s.last_switch_values[value] = VALUE_SCALE * s.no_blackjack[up] * switch_gain(s, hand - 1, value)
        s.luck += surprise(s, s.last_switch_values, card)
    else:
        s.luck += surprise(s, s.switch_values[first, other_first, up], card)
