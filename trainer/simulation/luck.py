"""The luck of the cards: what the round is worth after each one, less the mean over the cards that could have come.

That difference averages exactly zero, so a result less its luck has the same mean and far less scatter. Each function
adds to `s.luck`, in units times `VALUE_SCALE`, and is called straight after the draw that it speaks of.
"""

from typing import Any

import numpy as np

from trainer.simulation.compiling import called, compiled
from trainer.simulation.lanes import add, along_slopes, dot, lane, load
from trainer.simulation.state import (
    ALL_CARDS,
    BAND_WIDTH,
    BANDS,
    BLACKJACK,
    FIRST_SLOPED_BAND,
    LANES,
    LOWEST_BAND,
    NET,
    SLOPE_SCALE,
    VALUE_MASK,
    VALUE_SCALE,
    WON,
)

_U = np.uint64
_NO_CARD = 11  # a lane that is always empty
_STEP_SCALE, _LONGEST_STEP = 65_536 * VALUE_SCALE // SLOPE_SCALE, 32_000


@compiled
def begin_luck(s: Any) -> None:
    """Takes the values that suit the cards that are left."""
    pool = s.pools[_U(s.place)]
    true_count = dot(load(s.richness), load(pool)) / max(pool[ALL_CARDS], 1)
    s.band = min(max(int((true_count - LOWEST_BAND) / BAND_WIDTH + 0.5), 0), BANDS - 1)
    s.luck, s.switch_gains, s.ran_out = 0.0, 0.0, False
    follow_the_cards(s)


@compiled
def follow_the_cards(s: Any) -> None:
    """Moves the values from the band's shoe to the very cards that are left."""
    if s.band >= FIRST_SLOPED_BAND:
        _take_steps(s)


@called
def _take_steps(s: Any) -> None:
    pool, chances = s.pools[_U(s.place)], s.band_chances[_U(s.band)]
    each = np.float32(1) / np.float32(max(pool[ALL_CARDS], 1))
    for value in range(LANES):
        step = np.int32((pool[value] * each - chances[value]) * np.float32(_STEP_SCALE))
        s.steps[value] = min(max(step, np.int32(-_LONGEST_STEP)), np.int32(_LONGEST_STEP))


@compiled
def values_of(s: Any, row: Any) -> Any:
    values = load(row[_U(s.band)])
    return add(values, along_slopes(row, s.steps)) if s.band >= FIRST_SLOPED_BAND else values


@compiled
def surprise_in(s: Any, values: Any, card: Any) -> Any:
    pool = s.pools[_U(s.place - 1)]
    return lane(values, card) - dot(values, load(pool)) / pool[ALL_CARDS]


@compiled
def surprise(s: Any, row: Any, card: Any) -> Any:
    return surprise_in(s, values_of(s, row), card)


@called
def _rare_surprise(s: Any, row: Any, card: Any) -> Any:
    return surprise(s, row, card)


@compiled
def _staked_luck(s: Any, general_rules: bool, table: Any, at: Any, card: Any, win: Any, risk: Any) -> None:
    s.luck += risk * surprise(s, table[NET][at], card)
    if general_rules and win != risk:
        s.luck += (win - risk) * _rare_surprise(s, table[WON][at], card)


@compiled
def first_card_luck(s: Any, card: Any) -> None:
    s.luck += surprise(s, s.first_values, card)


@compiled
def upcard_luck(s: Any, first: Any) -> None:
    s.luck += surprise(s, s.up_values[_U(first)], s.up)


@compiled
def second_card_luck(s: Any, first: Any, card: Any) -> None:
    s.luck += surprise(s, s.second_values[_U(first), _U(s.up)], card)


@compiled
def split_card_luck(s: Any, general_rules: bool, first: Any, card: Any, risk: Any) -> None:
    _staked_luck(s, general_rules, s.split_values, (_U(first), _U(s.up)), card, np.int64(1), risk)


@compiled
def player_card_luck(
    s: Any, general_rules: bool, stage: Any, ace: Any, hard: Any, card: Any, win: Any, risk: Any
) -> None:
    _staked_luck(s, general_rules, s.draw_values, (_U(stage), _U(ace), _U(hard), _U(s.up)), card, win, risk)


@compiled
def _live_total(s: Any, hand: Any) -> Any:
    return _U(max(s.live_total[hand] - 16, 0))


@compiled
def dealer_card_luck(s: Any, general_rules: bool, ace: Any, hard: Any, card: Any) -> None:
    for hand in range(s.live):
        at = _U(ace), _U(hard), _live_total(s, hand)
        _staked_luck(s, general_rules, s.dealer_values, at, card, s.live_win[hand], s.live_risk[hand])


@compiled
def blackjack_card(s: Any) -> Any:
    return _U(10 if s.up == 1 else 1 if s.up == 10 else _NO_CARD)


@compiled
def _blackjack_surprise(s: Any, blackjack: Any) -> Any:
    pool = s.pools[_U(s.place - 1)]
    s.event_luck[BLACKJACK] = blackjack - pool[blackjack_card(s)] / pool[ALL_CARDS]
    return s.event_luck[BLACKJACK]


@compiled
def late_hole_card_luck(s: Any, general_rules: bool, card: Any, blackjack: Any) -> None:
    """The dealer's second card, where it is drawn after the players'."""
    for hand in range(s.live):
        at = _U(s.up), _live_total(s, hand)
        _staked_luck(s, general_rules, s.hole_values, at, card, s.live_win[hand], s.live_risk[hand])
    s.luck += _blackjack_surprise(s, blackjack) * (s.to_blackjack - s.settled) * VALUE_SCALE


@compiled
def peek_luck(s: Any, first: Any, end: Any, blackjack: Any) -> None:
    """Only whether the hole card makes a blackjack. Insurance has been taken by now, without sight of it."""
    at_stake = (s.to_blackjack - s.settled) * VALUE_SCALE - s.switch_gains / s.no_blackjack[_U(s.up)]
    for hand in range(first, end):
        if not s.done[hand]:
            at_stake += s.blackjack_gaps[_U(s.first[hand]), _U(s.up), _U(s.band), _U(s.second[hand])]
    s.luck += _blackjack_surprise(s, blackjack) * at_stake


@called
def weigh_hole_cards(s: Any, hole: Any) -> None:
    """In a shuffler, cards come back while the hole card lies on the felt, so its chances need Bayes's rule."""
    for value in range(1, 11):
        s.hole_weights[value] = s.pools[s.hole_place, value]
    for place in range(s.hole_place + 1, s.place):
        value = s.cards[place] & VALUE_MASK
        s.hole_weights[value] *= 1 - 1 / (s.pools[place, value] + (value == hole))
    s.hole_weights[blackjack_card(s)] = 0.0


@compiled
def hole_surprise(s: Any, row: Any, hole: Any) -> Any:
    values = values_of(s, row)
    if s.continuous:
        weighed = weight = 0.0
        for value in range(1, 11):
            weighed, weight = weighed + s.hole_weights[value] * lane(values, value), weight + s.hole_weights[value]
        return lane(values, hole) - weighed / weight
    pool = s.pools[_U(s.place)]
    could_be = pool[ALL_CARDS] + 1 - pool[blackjack_card(s)]
    return lane(values, hole) - (dot(values, load(pool)) + lane(values, hole)) / could_be


@compiled
def hole_card_luck(s: Any, general_rules: bool, hole: Any) -> None:
    """As it is turned over. No play depended on it, so it might be any unseen card that makes no blackjack."""
    if s.ran_out:  # the unseen cards were the discards since then, and it is none of those
        return
    if s.continuous:
        weigh_hole_cards(s, hole)
    for hand in range(s.live):
        total, win, risk = _live_total(s, hand), s.live_win[hand], s.live_risk[hand]
        s.luck += risk * hole_surprise(s, s.hole_values[NET, _U(s.up), total], hole)
        if general_rules and win != risk:
            s.luck += (win - risk) * hole_surprise(s, s.hole_values[WON, _U(s.up), total], hole)
