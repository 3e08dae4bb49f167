"""Side bets in the kernel: which are made, what they pay, and their luck, which is measured as in `../luck.py`.

A bet pays its net, and its gap too if the dealer's event happens. `tables.py` lays out both.
"""

from typing import Any

import numpy as np

from trainer.simulation.compiling import called, compiled, summing
from trainer.simulation.dealing import level, second_level
from trainer.simulation.lanes import dot, lane, load
from trainer.simulation.luck import blackjack_card, hole_surprise, surprise, values_of, weigh_hole_cards
from trainer.simulation.state import ALL_CARDS, BLACKJACK, BUST, KIND_LANES, KINDS, UPCARD, VALUE_SCALE


@called
def place_side_bets(s: Any) -> None:
    """`placed` gets a bit for each."""
    main, second = level(s, False), second_level(s)
    for wager in range(s.wagers):
        count = second if s.wager_by_second[wager] else main
        if count >= s.wager_above[wager] or count <= s.wager_below[wager]:
            s.placed |= 1 << wager
            s.on_bust |= s.wager_event[wager] == BUST


@summing
def _over_the_pool(s: Any, values: Any) -> Any:
    total = np.float32(0)
    for kind in range(KIND_LANES):
        total += values[kind] * s.kind_pool[kind]
    return total


@called
def _kind_surprise(s: Any, tree: Any, node: Any, place: Any, branches: Any) -> Any:
    """With `branches`, the next rows are the last, and their means over these very cards take the place of this row."""
    cards = s.pools[place, ALL_CARDS]
    for kind in range(KINDS):
        s.kind_pool[kind], s.kind_values[kind] = s.kind_pools[place, kind], s.side_rows[tree + node, kind]
    for first in range(branches):
        last = s.side_rows[tree + node * branches + 1 + first]
        mean = (_over_the_pool(s, last) - last[first]) / max(cards - 1, 1)
        for kind in range(first, KINDS, branches):
            s.kind_values[kind] = mean
    return s.kind_values[s.kind[s.cards[place]]] - _over_the_pool(s, s.kind_values[:]) / cards


@compiled
def _read_box(s: Any, wager: Any, hand: Any, hands: Any) -> Any:
    """Returns its gap."""
    node = row = kind = 0
    for step in range(s.wager_cards[wager]):
        read = s.wager_reads[wager, step]
        place = s.start + (hand + read if read < UPCARD else hands + (read > UPCARD) * (hand + read - UPCARD))
        row, kind = node, s.kind[s.cards[place]]
        node = node * s.wager_kinds[wager] + 1 + kind % s.wager_kinds[wager]
        if s.ran_out:  # the pools are gone. It was bound to happen in this deal, so leaving the luck in is no bias
            continue
        branches = s.wager_kinds[wager] * (step == s.wager_cards[wager] - 2)
        s.side_luck[wager] += _kind_surprise(s, s.wager_nets[wager], row, place, branches)
        if s.wager_event[wager] == BLACKJACK:
            pool = s.pools[place]
            chance = 2 * pool[1] * pool[10] / pool[ALL_CARDS] ** 2
            if read > UPCARD:
                chance = pool[blackjack_card(s)] / pool[ALL_CARDS]
            s.side_luck[wager] += chance * _kind_surprise(s, s.wager_gaps[wager], row, place, branches)
            s.square_luck[wager] += _kind_surprise(s, s.wager_squares[wager], row, place, branches)
            s.square_luck[wager] += chance * _kind_surprise(s, s.wager_square_gaps[wager], row, place, branches)
    s.side_net[wager] += s.side_rows[s.wager_nets[wager] + row, kind]
    return s.side_rows[s.wager_gaps[wager] + row, kind] if s.wager_event[wager] else 0.0


@called
def read_side_bets(s: Any, hands: Any, user_first: Any, user_end: Any) -> Any:
    """Straight after the deal. Says whether a bet hangs on the dealer's blackjack."""
    waits = False
    for wager in range(s.wagers):
        s.side_net[wager] = s.side_gap[wager] = s.side_luck[wager] = s.square_luck[wager] = 0.0
        if s.placed >> wager & 1:
            for hand in range(user_first, user_end, 1 + s.switches):
                gap = _read_box(s, wager, hand, hands)
                s.side_gap[wager] += gap
                waits |= gap != 0 and s.wager_event[wager] == BLACKJACK
    s.happened[BUST] = s.event_luck[BUST] = s.event_luck[BLACKJACK] = 0.0
    if s.on_bust and not s.ran_out:
        values, pool = values_of(s, s.bust_chances[0, 0]), s.pools[s.start + hands]
        s.event_luck[BUST] = (lane(values, s.up) - dot(values, load(pool)) / pool[ALL_CARDS]) / VALUE_SCALE
    return waits and (s.up == 1 or s.up == 10)


@called
def bust_card_luck(s: Any, ace: Any, hard: Any, card: Any) -> None:
    """Of a card that the dealer draws face up."""
    s.event_luck[BUST] += surprise(s, s.bust_chances[int(ace), hard], card) / VALUE_SCALE


@called
def bust_hole_luck(s: Any, hole: Any, blackjack: Any) -> None:
    """Of the peek, and then of the hole card as it is turned over."""
    without_blackjack = s.bust_chances[0, 0, s.band, s.up] / s.no_blackjack[s.up]
    luck = -s.event_luck[BLACKJACK] * without_blackjack
    if not blackjack and not s.ran_out:
        if s.continuous:
            weigh_hole_cards(s, hole)
        luck += hole_surprise(s, s.bust_chances[int(s.up == 1), s.up], hole)
    s.event_luck[BUST] += luck / VALUE_SCALE


@called
def tally_side_bets(s: Any, count: Any, main: Any) -> None:
    """`main` is what the main bet made."""
    boxes, together = (s.user_end - s.user_first) // (1 + s.switches), 0.0
    for wager in range(s.wagers):
        if s.placed >> wager & 1 and not s.void:
            stake, event, gap = s.wager_stake[wager], s.wager_event[wager], s.side_gap[wager]
            net = stake * (s.side_net[wager] + gap * s.happened[event])
            luck = stake * (s.side_luck[wager] + gap * s.event_luck[event])
            sums = s.sides[count, wager]
            sums[0] += 1
            sums[1] += stake * boxes
            sums[2] += net
            sums[3] += net * net
            sums[4] += luck
            s.group_sides[count, wager, s.group] += net - luck
            together += net
            if event == BLACKJACK:  # its top prizes are so rare that the deviation would hang on how many came
                jackpot = gap * (gap + 2 * s.side_net[wager])
                s.side_products[count, 2] += stake * stake * (s.square_luck[wager] + jackpot * s.event_luck[event])
    s.side_products[count, 0] += together * together
    s.side_products[count, 1] += together * main
    s.placed, s.on_bust = 0, False
