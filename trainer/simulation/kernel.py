"""Rounds, as `game/round.py` plays them. A test holds the two together, card by card.

Money is in units. `settled` is what the recorded hands have made if the dealer has no blackjack, and
`to_blackjack` what they make against one.

`general_rules` is a constant, so the one source compiles twice. Without it, all that a lone player in a plain game
with a peek cannot meet folds away, which makes that case half again as fast.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from trainer.simulation.compiling import called, compiled
from trainer.simulation.dealing import (
    bet_level,
    chance,
    draw,
    draw_seen,
    err,
    index_met,
    reload,
    second_level,
    shuffle,
)
from trainer.simulation.luck import (
    begin_luck,
    dealer_card_luck,
    first_card_luck,
    follow_the_cards,
    hole_card_luck,
    late_hole_card_luck,
    peek_luck,
    player_card_luck,
    second_card_luck,
    split_card_luck,
    upcard_luck,
)
from trainer.simulation.sides.dealing import (
    bust_card_luck,
    bust_hole_luck,
    place_side_bets,
    read_side_bets,
    tally_side_bets,
)
from trainer.simulation.state import (
    ACTION_BITS,
    ANY_SIZE,
    BLACKJACK,
    BUST,
    DOUBLE,
    DOUBLED,
    END,
    FIRST,
    GROUPS,
    HIT,
    LAST_DOUBLE,
    LONGER,
    MIXED,
    ONE_SUIT,
    OTHER,
    SPADES,
    SPLIT,
    SPLIT_HAND,
    STAND,
    SUIT_MASK,
    SUITED,
    SURRENDER,
    TOKEN,
    TWO_CARDS,
    USER,
    VALUE_MASK,
    VALUE_SCALE,
)
from trainer.simulation.switching import last_switch_luck, offer_switch, switch_luck
from trainer.simulation.tactics import leave_if_low, planned_bet, tally_covered

_U = np.uint64
SECOND_CARD, WHOLE_HAND = 1, 2
_ROUNDS_A_GROUP = 64  # a shuffler has no shoes, but forgets its past long before this


@compiled
def _decide(s: Any, general_rules: bool, player: Any, role: Any, key: Any, allowed: Any) -> Any:
    """`allowed` has a bit for each action."""
    tests = s.tests[_U(player), _U(role), _U(s.up), _U(key)]
    if general_rules and s.erring and player == USER and s.miss_rate[role, s.up, key]:
        slip = np.int64(s.miss[role, s.up, key])
        if chance(s) < s.miss_rate[role, s.up, key] and allowed >> slip & 1:
            return slip
    if allowed == 1 << STAND | 1 << SPLIT:  # a split ace that cannot draw
        return SPLIT
    for test in tests:
        action, index = np.int64(test) & (1 << ACTION_BITS) - 1, _U(test >> ACTION_BITS)
        if action == END:
            break
        if allowed >> action & 1 and (not index or index_met(s, index)):
            return action
    return HIT if allowed >> HIT & 1 else STAND


@compiled
def _show(s: Any, general_rules: bool, hand: Any) -> None:
    if general_rules and s.face_down:
        hidden = s.first_hidden[hand] + s.second_hidden[hand]
        s.count += hidden
        s.hidden -= hidden
        s.first_hidden[hand] = s.second_hidden[hand] = 0


@compiled
def _decided(s: Any, general_rules: bool, recorded: Any, own: Any, to_blackjack: Any) -> Any:
    """A hand that only a dealer blackjack could change. Says whether it has to wait for that."""
    waits = general_rules and not s.peeks and own != to_blackjack and (s.up == 1 or s.up == 10)
    if waits:
        s.need = max(s.need, SECOND_CARD)
    if recorded:
        s.settled += own
        s.to_blackjack += to_blackjack
    return waits


@called
def _after_a_double(s: Any, player: Any, role: Any, doubled: Any, soft: Any, total: Any) -> Any:
    allowed = 1 << STAND | 1 << SURRENDER | (doubled < s.max_doubles) << DOUBLE
    return _decide(s, True, player, role, DOUBLED + 44 * (doubled - 1) + 22 * soft + total, allowed)


@compiled
def _suiting(card: Any, other: Any) -> Any:
    return MIXED if (card ^ other) & SUIT_MASK else SUITED if card & SUIT_MASK else SPADES


@compiled
def _key_by_suit(first: Any, second: Any, suiting: Any) -> Any:
    if (suiting != MIXED) & (_U(first - 6) < _U(3)) & (_U(second - 6) < _U(3)):
        return ONE_SUIT + 9 * (suiting - 1) + 3 * (first - 6) + second - 6
    return 11 * first + second


@compiled
def _play(s: Any, general_rules: bool, hand: Any, player: Any, recorded: Any) -> None:
    """A first hand, and all that are split from it."""
    first, second = s.first[hand], s.second[hand]
    made, finished = 1, 0
    own_card, second_card = s.first_card[hand], s.second_card[hand]
    while finished < made:
        token = general_rules and finished > 0 and s.splits_free[_U(first)] != 0
        if made > 1:
            second = draw_seen(s)
            own_card, second_card = s.pair_cards[_U(made - finished - 1)], s.cards[_U(s.place - 1)]
            if recorded:
                split_card_luck(s, general_rules, first, second, 0 if token else 1)
        role = FIRST if made == 1 else TOKEN if token else SPLIT_HAND
        hard, ace, size, pair = first + second, (first == 1) | (second == 1), 2, _U(11 * first + second)
        total = hard + 10 * (ace & (hard <= 11))
        action, win, risk = STAND, 1, 0 if token else 1
        if total < 21:
            allowed, key = s.choices[_U((made > 1) * (1 + (made == s.max_hands))), _U(s.up), pair], 11 * first + second
            if general_rules and s.early and (s.up == 1 or s.up == 10):
                allowed &= ~(1 << SURRENDER)
            if general_rules and s.by_suit:
                key = _key_by_suit(first, second, _suiting(own_card, second_card))
            action = _decide(s, general_rules, player, role, key, allowed)
        if general_rules and action > DOUBLE:
            _show(s, general_rules, hand)
        if action == SPLIT:
            if general_rules:
                s.pair_cards[_U(made - finished - 1)], s.pair_cards[_U(made - finished)] = second_card, own_card
            made += 1
            continue
        earns = general_rules and s.sized and (made == 1 or s.split_bonus)
        while action == HIT:
            value = draw_seen(s)
            if recorded:
                stage = ANY_SIZE if not earns else s.first_stage[pair] if size == 2 else TWO_CARDS + min(size, 6) - 2
                player_card_luck(s, general_rules, stage, ace, hard, value, win, risk)
            hard, ace, size = hard + value, ace | (value == 1), size + 1
            soft = ace & (hard <= 11)
            total = hard + 10 * soft
            if total >= 21 or (general_rules and size == s.charlie):
                break
            allowed = 1 << HIT | 1 << STAND
            if general_rules:
                allowed = s.later_choices[_U((made > 1) * (1 + (first == 1))), _U(22 * soft + total)]
            key = LONGER + 44 * (min(size, 6) - 3) + 22 * soft + total
            action = _decide(s, general_rules, player, role, key, allowed)
        doubled = 0
        while action == DOUBLE:
            _show(s, general_rules, hand)
            free = general_rules and total == hard and s.doubles_free[_U(total)] != 0
            win, risk, doubled, action = 2 * win, risk + win * (not free), doubled + 1, STAND
            card = draw(s)
            if general_rules and s.face_down and not s.rescues:
                s.hidden += s.tally[card]
            else:
                s.count += s.tally[card]
            value = np.int64(card) & VALUE_MASK
            if recorded:
                stage = LAST_DOUBLE + (s.max_doubles - doubled if general_rules else 0)
                player_card_luck(s, general_rules, stage, ace, hard, value, win, risk)
            hard, ace = hard + value, ace | (value == 1)
            total = hard + 10 * (ace & (hard <= 11))
            if general_rules and s.rescues and total < 21:
                action = _after_a_double(s, player, role, doubled, np.int64(total != hard), total)

        lost = -1.0 * ((finished == 0) if general_rules and s.original_only else risk)
        finished += 1
        at_once = 0.0
        if general_rules and (s.has_bonus or s.wins_on_21) and total == 21:
            if earns and not doubled:
                suiting = min(_suiting(own_card, second_card), _suiting(own_card, s.cards[_U(s.place - 1)]))
                at_once = s.short_bonus[pair, _U(suiting)] if size == 3 else s.long_bonus[_U(size)]
            at_once = at_once or 1.0 * win * s.wins_on_21
        if total > 21:
            _decided(s, general_rules, recorded, -1.0 * risk, lost)
            _show(s, general_rules, hand)
        elif action == SURRENDER:
            _decided(s, general_rules, recorded, -0.5 * win, -0.5 if general_rules and s.early else lost)
        elif general_rules and (at_once or size == s.charlie):
            if not _decided(s, general_rules, recorded, at_once or 1.0, at_once or lost):
                _show(s, general_rules, hand)
        else:
            s.need = WHOLE_HAND
            if recorded:
                s.live_total[_U(s.live)], s.live_win[_U(s.live)], s.live_risk[_U(s.live)] = total, win, risk
                s.live += 1
                s.to_blackjack += lost


@compiled
def _is_blackjack(s: Any, general_rules: bool, hand: Any) -> Any:
    ace_and_ten = (s.first[hand] * s.second[hand] == 10) & (s.first[hand] + s.second[hand] == 11)
    return ace_and_ten and not (general_rules and s.switched[hand])


@compiled
def _dealt_luck(s: Any, general_rules: bool, hand: Any, second: Any) -> None:
    is_right = hand & 1  # of a pair of hands in Switch
    if second:
        second_card_luck(s, s.first[hand], s.second[hand])
        if general_rules and s.switches and is_right:
            last_switch_luck(s, hand - 1)
        elif general_rules and s.switches:
            switch_luck(s, s.first[hand], s.first[hand + 1], s.up, s.second[hand])
    else:
        first_card_luck(s, s.first[hand])
        if general_rules and s.switches:
            switch_luck(s, s.first[hand - is_right] * is_right, 0, 0, s.first[hand])


@compiled
def _deal(s: Any, general_rules: bool, hands: Any, user_first: Any, user_end: Any, first: Any, end: Any) -> None:
    """The hands from `first` to `end` are the recorded ones."""
    for cards, hidden, second in ((s.first, s.first_hidden, False), (s.second, s.second_hidden, True)):
        for hand in range(hands):
            if general_rules and s.face_down and not user_first <= hand < user_end:
                card = draw(s)
                cards[hand], hidden[hand] = np.int64(card) & VALUE_MASK, s.tally[card]
                s.hidden += s.tally[card]
            else:
                cards[hand], hidden[hand] = draw_seen(s), 0
            if general_rules:
                (s.second_card if second else s.first_card)[hand] = s.cards[_U(s.place - 1)]
            s.switched[hand] = s.done[hand] = False
            if first <= hand < end:
                _dealt_luck(s, general_rules, hand, second)
        if not second:
            s.up = draw_seen(s)
            for hand in range(first, end):
                upcard_luck(s, cards[hand])
                if general_rules and s.switches and hand % 2:
                    switch_luck(s, cards[hand - 1], cards[hand], 0, s.up)
    follow_the_cards(s)  # before the hole card, whose luck is measured by these values
    if not general_rules or s.peeks:
        s.hole = draw(s)
        s.hole_place = s.place - 1


@compiled
def _round(s: Any, general_rules: bool, sits_out: Any) -> Any:
    """What the user's hands make or, if they sit out beside others, as many of those players' hands; and its luck."""
    hands, user_first, user_end = (s.hands, s.user_first, s.user_end) if general_rules else (1, 0, 1)
    width = user_end - user_first
    first, end = user_first, user_end
    if hands > width and sits_out:
        hands, user_first, user_end, first, end = hands - width, 0, 0, 0, min(width, hands - width)
    s.start, s.count_at_start = s.place, s.count
    s.hidden = s.need = s.live = 0
    s.settled = s.to_blackjack = 0.0
    begin_luck(s)
    _deal(s, general_rules, hands, user_first, user_end, first, end)
    up = s.up
    if general_rules and s.placed:
        waits = read_side_bets(s, hands, user_first, user_end)
        s.need = WHOLE_HAND if s.on_bust else SECOND_CARD * (waits and not s.peeks)

    if general_rules and s.early and (up == 1 or up == 10) and s.may_surrender[up]:
        for hand in range(hands):
            player, key = USER if user_first <= hand < user_end else OTHER, 11 * s.first[hand] + s.second[hand]
            if _is_blackjack(s, general_rules, hand):
                continue
            by_suit = _key_by_suit(s.first[hand], s.second[hand], _suiting(s.first_card[hand], s.second_card[hand]))
            if _decide(s, general_rules, player, FIRST, by_suit, s.choices[0, up, key]) == SURRENDER:
                s.done[hand] = True
                _show(s, general_rules, hand)
                _decided(s, general_rules, first <= hand < end, -0.5, -0.5)
    if up == 1 and user_end:
        if general_rules and s.insures_by_second:
            insures = s.low[s.insurance] <= second_level(s) <= s.high[s.insurance]
        else:
            insures = s.insurance > 0 and index_met(s, s.insurance)
        if insures != (general_rules and s.erring and chance(s) < s.insurance_rate):
            for hand in range(user_first, user_end):
                if not s.done[hand]:
                    _decided(s, general_rules, True, -0.5, 1.0)

    hole = np.int64(s.hole) & VALUE_MASK
    blackjack = (not general_rules or s.peeks) & (up * hole == 10) & (up + hole == 11)
    if not general_rules or s.peeks:
        peek_luck(s, first, end, blackjack)
    if general_rules and s.switches and not blackjack:
        for hand in range(0, hands, 2):
            offer_switch(s, hand)
    for hand in range(hands):
        if _is_blackjack(s, general_rules, hand):
            s.done[hand] = True
            _show(s, general_rules, hand)
            _decided(s, general_rules, first <= hand < end, s.blackjack_pays, s.blackjacks_pay)
    for hand in range(hands):
        if s.done[hand]:
            continue
        if blackjack:
            _decided(s, general_rules, first <= hand < end, 0.0, -1.0)
        else:
            _play(s, general_rules, hand, USER if user_first <= hand < user_end else OTHER, first <= hand < end)

    if general_rules and not s.peeks and s.need:
        hole = draw_seen(s)
        blackjack = up * hole == 10 and up + hole == 11
        late_hole_card_luck(s, general_rules, hole, blackjack)
        if s.on_bust:
            bust_card_luck(s, up == 1, up, hole)
    elif (not general_rules or s.peeks) and (s.shows_always or s.need or blackjack):
        s.count += s.tally[_U(s.hole)]
        if general_rules and s.on_bust:
            bust_hole_luck(s, hole, blackjack)
    s.happened[BLACKJACK] = blackjack
    net = s.to_blackjack if blackjack else s.settled
    if s.need == WHOLE_HAND and not blackjack:
        if not general_rules or s.peeks:
            hole_card_luck(s, general_rules, hole)
        hard, ace = up + hole, (up == 1) | (hole == 1)
        total = hard + 10 * (ace & (hard <= 11))
        while total - ((hard == 7) & s.hit_soft_17) < 17:
            value = draw_seen(s)
            dealer_card_luck(s, general_rules, ace, hard, value)
            if general_rules and s.on_bust:
                bust_card_luck(s, ace, hard, value)
            hard, ace = hard + value, ace | (value == 1)
            total = hard + 10 * (ace & (hard <= 11))
        s.happened[BUST] = total > 21
        if not (general_rules and s.pushes_22 and total == 22):
            total *= total <= 21
            while s.live:
                s.live -= 1
                own = s.live_total[_U(s.live)]
                net += s.live_win[_U(s.live)] * (own > total) - s.live_risk[_U(s.live)] * (own < total)
    s.count += s.hidden
    scale = width / (end - first)
    return 0.0 if s.void else net * scale, s.luck * scale / VALUE_SCALE


@compiled
def _tally(sums: Any, net: Any, luck: Any) -> None:
    sums[0] += 1
    sums[1] += net
    sums[2] += net * net
    sums[3] += luck


def rounds_function(general_rules: bool) -> Callable[[Any, int], None]:
    """One form of the kernel, to be compiled."""

    def deal_rounds(s: Any, rounds: int) -> None:
        for dealt in range(rounds):
            # The machine is reloaded, and the shoe shuffled, only now, so that a test can see a round's cards.
            if s.due or (not s.continuous and s.place > s.cut):
                shuffle(s)
            else:
                if s.continuous and s.place >= s.reload:
                    reload(s)
                if general_rules and s.planned:
                    leave_if_low(s)
            count, s.void = bet_level(s), False
            if general_rules and s.erring:
                count = s.last_level = s.last_level if chance(s) < s.bet_rate else count
            sits_out, bet = s.sits_out[_U(count)] != 0, 0.0
            if general_rules and s.planned:
                seating = s.seating[_U(count)]
                s.hands, s.user_first, s.user_end = seating[0], seating[1], seating[2]
                bet = planned_bet(s, _U(count))
                sits_out = bet == 0
            # A lone player is dealt to even where the ramp sits out, so that the run can price any other ramp.
            if general_rules and s.wagers and (s.joined or not s.planned):
                is_alone = s.hands == s.user_end - s.user_first
                if not sits_out or (is_alone and not s.covers):
                    place_side_bets(s)
            net, luck = _round(s, general_rules, sits_out)
            s.group = (s.shoes + s.continuous * dealt // _ROUNDS_A_GROUP) % GROUPS
            if general_rules and s.covers:
                tally_covered(s, _U(count), bet, net, luck)
            if general_rules and s.placed:
                tally_side_bets(s, count, net * bet if s.covers else net)
            s.group_rounds[_U(s.group)] += 1
            _tally(s.results[_U(count)], net, luck)
            s.group_won[_U(count), _U(s.group)] += net - luck
            if general_rules and s.planned and not s.joined:
                _tally(s.watched[_U(count)], net, luck)
                s.group_watched[_U(count), _U(s.group)] += net - luck
            if general_rules and s.erring:
                err(s, s.place - s.start)

    return deal_rounds
