"""Rounds, as `game/round.py` plays them. A test holds the two together, card by card.

Money is in units. `settled` is what the recorded hands have made if the dealer has no blackjack, and
`to_blackjack` what they make against one.
"""

from typing import Any

import numba
import numpy as np

from trainer.simulation.dealing import bet_level, chance, compiled, draw, draw_seen, err, index_met, reload, shuffle
from trainer.simulation.state import (
    ACTION_BITS,
    DOUBLE,
    END,
    FIRST,
    HIT,
    LONGER,
    OTHER,
    SPLIT,
    SPLIT_HAND,
    STAND,
    SURRENDER,
    TOKEN,
    USER,
    VALUE_MASK,
)

_U = np.uint64
SECOND_CARD, WHOLE_HAND = 1, 2


@compiled
def _decide(s: Any, player: Any, role: Any, key: Any, allowed: Any) -> Any:
    """`allowed` has a bit for each action."""
    tests = s.tests[_U(player), _U(role), _U(s.up), _U(key)]
    if s.erring and player == USER and s.miss_rate[role, s.up, key]:
        slip = np.int64(s.miss[role, s.up, key])
        if chance(s) < s.miss_rate[role, s.up, key] and allowed >> slip & 1:
            return slip
    for test in tests:
        action, index = np.int64(test) & (1 << ACTION_BITS) - 1, _U(test >> ACTION_BITS)
        if action == END:
            break
        if allowed >> action & 1 and (not index or index_met(s, index)):
            return action
    return HIT if allowed >> HIT & 1 else STAND


@compiled
def _first_choices(s: Any, first: Any, second: Any, made: Any) -> Any:
    hard = first + second
    soft = (first == 1 or second == 1) and hard <= 11
    split_ace = made > 1 and first == 1
    allowed = 1 << STAND
    if not split_ace or s.hit_split_aces:
        allowed |= 1 << HIT
        if s.may_double[_U(hard + 32 * soft)] and (made == 1 or s.das) and (not split_ace or s.double_split_aces):
            allowed |= 1 << DOUBLE
    if first == second and made < s.max_hands and (not split_ace or s.resplit_aces):
        allowed |= 1 << SPLIT
    if made == 1 and s.may_surrender[_U(s.up)]:
        allowed |= 1 << SURRENDER
    return allowed


@compiled
def _show(s: Any, hand: Any) -> None:
    if s.face_down:
        hidden = s.first_hidden[hand] + s.second_hidden[hand]
        s.count += hidden
        s.hidden -= hidden
        s.first_hidden[hand] = s.second_hidden[hand] = 0


@compiled
def _decided(s: Any, recorded: Any, own: Any, to_blackjack: Any) -> Any:
    """A hand that only a dealer blackjack could change. Says whether it has to wait for that."""
    waits = not s.peeks and own != to_blackjack and (s.up == 1 or s.up == 10)
    if waits:
        s.need = max(s.need, SECOND_CARD)
    if recorded:
        s.settled += own
        s.to_blackjack += to_blackjack
    return waits


@compiled
def _bonus(s: Any, first: Any, second: Any, size: Any) -> Any:
    """For an unsplit 21 that was reached by hitting."""
    if size >= 5:
        return s.five_card_21
    if size > 3 or min(first, second) < 6 or max(first, second) > 8 or not 13 <= first + second <= 15:
        return 0.0
    return s.triple_seven if first == second else s.six_seven_eight


@compiled
def _play(s: Any, hand: Any, player: Any, recorded: Any) -> None:
    """A first hand, and all that are split from it."""
    first, second = s.first[hand], s.second[hand]
    made, finished = 1, 0
    while finished < made:
        if made > 1:
            second = draw_seen(s)
        token = finished > 0 and s.tokens and first != 10
        role = FIRST if made == 1 else TOKEN if token else SPLIT_HAND
        hard, ace, size = first + second, first == 1 or second == 1, 2
        total = hard + 10 * (ace and hard <= 11)
        action, win, risk = STAND, 1, 0 if token else 1
        if total < 21:
            allowed = _first_choices(s, first, second, made)
            if s.early and (s.up == 1 or s.up == 10):
                allowed &= ~(1 << SURRENDER)
            action = _decide(s, player, role, 11 * first + second, allowed)
        if action > STAND:
            _show(s, hand)
        if action == SPLIT:
            made += 1
            continue
        if action == DOUBLE:
            win, risk = 2, risk + (not (s.tokens and total == hard and 9 <= total <= 11))
            card = draw(s)
            s.count += 0 if s.face_down else s.tally[card]
            s.hidden += s.tally[card] if s.face_down else 0
            value = np.int64(card) & VALUE_MASK
            hard, ace = hard + value, ace or value == 1
            total = hard + 10 * (ace and hard <= 11)
        while action == HIT:
            value = draw_seen(s)
            hard, ace, size = hard + value, ace or value == 1, size + 1
            soft = ace and hard <= 11
            total = hard + 10 * soft
            if total >= 21 or size == s.charlie:
                break
            action = _decide(
                s, player, role, LONGER + 44 * (min(size, 6) - 3) + 22 * soft + total, 1 << HIT | 1 << STAND
            )

        lost = -1.0 * ((finished == 0) if s.original_only else risk)
        finished += 1
        bonus = _bonus(s, first, second, size) if total == 21 and size > 2 and made == 1 else 0.0
        if total > 21:
            _decided(s, recorded, -1.0 * risk, lost)
            _show(s, hand)
        elif action == SURRENDER:
            _decided(s, recorded, -0.5, -0.5 if s.early else lost)
        elif bonus or size == s.charlie:
            if not _decided(s, recorded, bonus or 1.0, bonus or lost):
                _show(s, hand)
        else:
            s.need = WHOLE_HAND
            if recorded:
                s.live_total[_U(s.live)], s.live_win[_U(s.live)], s.live_risk[_U(s.live)] = total, win, risk
                s.live += 1
                s.to_blackjack += lost


@compiled
def _is_blackjack(s: Any, hand: Any) -> Any:
    return s.first[hand] * s.second[hand] == 10 and s.first[hand] + s.second[hand] == 11 and not s.switched[hand]


@compiled
def _offer_switch(s: Any, hand: Any) -> None:
    other, values = hand + 1, s.swap[s.up]
    kept = 0.0
    for each in (hand, other):
        kept += values[0, 0] if _is_blackjack(s, each) else values[s.first[each], s.second[each]]
    if values[s.first[hand], s.second[other]] + values[s.first[other], s.second[hand]] > kept:
        s.second[hand], s.second[other] = s.second[other], s.second[hand]
        s.second_hidden[hand], s.second_hidden[other] = s.second_hidden[other], s.second_hidden[hand]
        s.switched[hand] = s.switched[other] = True


@compiled
def _deal(s: Any, hands: Any, user_first: Any, user_end: Any) -> None:
    for cards, hidden, second in ((s.first, s.first_hidden, False), (s.second, s.second_hidden, True)):
        for hand in range(hands):
            if s.face_down and not user_first <= hand < user_end:
                card = draw(s)
                cards[hand], hidden[hand] = np.int64(card) & VALUE_MASK, s.tally[card]
                s.hidden += s.tally[card]
            else:
                cards[hand], hidden[hand] = draw_seen(s), 0
            s.switched[hand] = s.done[hand] = False
        if not second:
            s.up = draw_seen(s)
        elif s.peeks:
            s.hole = draw(s)


@compiled
def _round(s: Any, sits_out: Any) -> Any:
    """What the user's hands make or, if they sit out beside others, as many of those players' hands."""
    hands, user_first, user_end = s.hands, s.user_first, s.user_end
    width = user_end - user_first
    first, end = user_first, user_end
    if sits_out and hands > width:
        hands, user_first, user_end, first, end = hands - width, 0, 0, 0, min(width, hands - width)
    s.start, s.count_at_start, s.hidden, s.need, s.live, s.settled, s.to_blackjack = s.place, s.count, 0, 0, 0, 0.0, 0.0
    _deal(s, hands, user_first, user_end)
    up = s.up

    if s.early and (up == 1 or up == 10) and s.may_surrender[up]:
        for hand in range(hands):
            player, key = USER if user_first <= hand < user_end else OTHER, 11 * s.first[hand] + s.second[hand]
            allowed = _first_choices(s, s.first[hand], s.second[hand], 1)
            if not _is_blackjack(s, hand) and _decide(s, player, FIRST, key, allowed) == SURRENDER:
                s.done[hand] = True
                _show(s, hand)
                _decided(s, first <= hand < end, -0.5, -0.5)
    if up == 1 and user_end:
        insures = s.insurance > 0 and index_met(s, s.insurance)
        if insures != (s.erring and chance(s) < s.insurance_rate):
            for hand in range(user_first, user_end):
                if not s.done[hand]:
                    _decided(s, True, -0.5, 1.0)

    hole = np.int64(s.hole) & VALUE_MASK
    blackjack = s.peeks and up * hole == 10 and up + hole == 11
    if s.switches and not blackjack:
        for hand in range(0, hands, 2):
            _offer_switch(s, hand)
    for hand in range(hands):
        if _is_blackjack(s, hand):
            s.done[hand] = True
            _show(s, hand)
            _decided(s, first <= hand < end, s.blackjack_pays, 0.0)
    for hand in range(hands):
        if s.done[hand]:
            continue
        if blackjack:
            _decided(s, first <= hand < end, 0.0, -1.0)
        else:
            _play(s, hand, USER if user_first <= hand < user_end else OTHER, first <= hand < end)

    if not s.peeks and s.need:
        hole = draw_seen(s)
        blackjack = up * hole == 10 and up + hole == 11
    elif s.peeks and (s.need or s.shows_always or blackjack):
        s.count += s.tally[_U(s.hole)]
    net = s.to_blackjack if blackjack else s.settled
    if s.need == WHOLE_HAND and not blackjack:
        hard, ace = up + hole, up == 1 or hole == 1
        total = hard + 10 * (ace and hard <= 11)
        while total < 17 or (total == 17 and hard == 7 and s.hit_soft_17):
            value = draw_seen(s)
            hard, ace = hard + value, ace or value == 1
            total = hard + 10 * (ace and hard <= 11)
        if total != 22 or not s.pushes_22:
            total *= total <= 21
            for place in range(s.live):
                net += s.live_win[place] * (s.live_total[place] > total) - s.live_risk[place] * (
                    s.live_total[place] < total
                )
    s.count += s.hidden
    return 0.0 if s.void else net * width / (end - first)


@numba.njit(cache=True, nogil=True, _nrt=False, error_model="numpy")  # type: ignore[untyped-decorator]
def play_rounds(records: Any, rounds: int) -> None:
    s = records[0]
    for _ in range(rounds):
        # The machine is reloaded, and the shoe shuffled, only now, so that a test can see the last round's cards.
        if s.due or (not s.continuous and s.place > s.cut):
            shuffle(s)
        elif s.continuous and s.place >= s.reload:
            reload(s)
        count, s.void = bet_level(s), False
        if s.erring and chance(s) < s.bet_rate:
            count = s.last_level
        s.last_level = count
        net = _round(s, s.sits_out[count])
        results = s.results[_U(count)]
        results[0] += 1
        results[1] += net
        results[2] += net * net
        if s.erring:
            err(s, s.place - s.start)
