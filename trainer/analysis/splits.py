"""What a split is worth, with resplits whenever they are allowed.

Each split hand is played as the same cards would be unsplit. Under a fixed strategy the order of the
hands does not matter, so all second cards may be thought of as drawn first. A pattern of pair and non-pair
draws then has its value by inclusion and exclusion, from one hand's value with more pair cards gone.
"""

from functools import cache
from math import comb

import numpy as np

from trainer.analysis.dealer import BLACKJACK
from trainer.analysis.hands import PIPS, Floats, one_card
from trainer.analysis.unseen import TooFewCardsError
from trainer.analysis.values import SPLIT, TOKEN, Role, Upcard, doubling, odds_under, outcomes
from trainer.game.cards import ACE, TEN

_LONGEST_HAND, _LONGEST_DEALER = 30, 26  # in pips


@cache
def _weights(most: int) -> Floats:
    """By [first hand or another][its second card is no pair card, or is][pair cards drawn by the others]."""
    weights = np.zeros((2, 2, 2 * most))

    def add(hand: int, paired: bool, pairs: int, others: int) -> None:
        for flipped in range(others + 1):
            weights[int(hand > 0), int(paired), pairs + flipped] += comb(others, flipped) * (-1) ** flipped

    def draw(made: int, done: int) -> None:
        if made < most and done < made:
            draw(made + 1, done)
            draw(made, done + 1)
            return
        for hand in range(made):
            add(hand, False, made - 2, done - (hand < done))
            if hand >= done:  # the limit is reached, so it keeps whatever comes
                add(hand, True, made - 2, done)

    draw(2, 0)
    return weights[:, :, : np.flatnonzero(weights.any(axis=(0, 1))).max() + 1]


def split_value(upcard: Upcard, value: int, most: int, token: bool = False, rarest: float = 1e-12) -> float:
    """Of splitting into at most `most` hands. A final hand rarer than `rarest` is counted as lost."""
    rules, shoe = upcard.rules, upcard.shoe.less(value, 2)
    if value == ACE and not rules.resplit_aces:
        most = 2
    if shoe.depletes:
        most = min(most, 2 + max(0, int(np.ceil(shoe.counts[value - 1]))))
        each = TEN if value == ACE and not rules.hit_split_aces else _LONGEST_HAND - value
        if shoe.whole and shoe.counts @ PIPS < most * each + _LONGEST_DEALER - upcard.up:
            raise TooFewCardsError
    weights = _weights(most)
    roles = (TOKEN if token else SPLIT, TOKEN if rules.splits_free(value) else SPLIT)  # the first hand's, the others'
    worth = {role: _one_hand(upcard, value, role, weights.shape[2], rarest) for role in set(roles)}
    total = float(sum((each * worth[role]).sum() for each, role in zip(weights, roles, strict=True)))
    charged_once = rules.hole_card != "none"
    return total - charged_once * float(upcard.blackjack[upcard.hands.row((value, value))])


def _one_hand(upcard: Upcard, value: int, role: Role, depth: int, rarest: float) -> Floats:
    """By [its second card is no pair card, or is][k]: its value, times the chance of that card and k pair cards."""
    rules, hands = upcard.rules, upcard.hands
    policy, one = upcard.values(role), one_card(value)
    plays = upcard.live & (value != ACE or rules.hit_split_aces)
    doubles = policy.doubles & plays & (value != ACE or rules.double_split_aces)
    hits = (policy.hit > policy.stand) & plays & ~doubles
    seconds = hands.after[hands.row((value,))]

    # For each stake, in how many ways a hand is the first two cards and the last; by kind of second card.
    starts = np.zeros((2, hands.bust))
    starts[one, seconds] = 1
    stood = np.array([hands.orders(each, hits) * ~hits * ~doubles for each in starts])
    doubled = {}
    for free, may in doubling(rules).items():
        first = starts * doubles * np.bincount(may, minlength=hands.bust)
        kind, row = np.nonzero(first)
        ways = np.zeros((2, hands.bust + 1))
        np.add.at(ways, (kind[:, None], hands.after[row]), 1)
        doubled[role.stake(rules, True, free)] = first, ways[:, :-1]
    played = {role.stake(rules): (starts * ~doubles, stood), **doubled}
    reached = np.sum(list(played.values()), axis=(0, 1, 2))
    rows = np.flatnonzero(reached)

    # With k more pair cards gone, for each k in one batch.
    shoe = upcard.shoe.less(value, 2)
    drawn = (hands.cards[rows] - one + np.arange(depth)[:, None, None] * one).reshape(-1, 10)
    chance = shoe.chance(drawn)
    possible = np.flatnonzero(chance * np.tile(reached[rows], depth) > rarest)
    odds = odds_under(rules, shoe, upcard.up, drawn[possible])
    wins, pushes, blackjack = np.zeros((3, len(drawn)))
    blackjack[possible] = odds[:, BLACKJACK]
    wins[possible], pushes[possible] = outcomes(rules, odds, np.tile(rows, depth)[possible])
    parts = [(first, stake.lost(blackjack)) for stake, (first, _) in played.items()]
    parts += [(last, stake.gain(wins, pushes)) for stake, (_, last) in played.items()]
    return np.asarray(sum(ways[:, rows] @ (chance * worth).reshape(depth, -1).T for ways, worth in parts))
