"""What a split is worth, with resplits whenever they are allowed.

Each split hand is played as the same cards would be unsplit. Under a fixed strategy the order of the
hands does not matter, so all second cards may be thought of as drawn first. A pattern of pair and non-pair
draws then has its value by inclusion and exclusion, from one hand's value with more pair cards gone.

The dealer's odds with those cards gone are costly, and they hardly matter for a rare hand. A rare hand takes its
odds as if unsplit, moved for each further pair card by as much as the second one moved them.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import ceil, comb
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from trainer.analysis.dealer import BLACKJACK, ENDINGS
from trainer.analysis.hand_rules import bonuses, doubling, outcomes
from trainer.analysis.hands import EMPTY, PIPS, Flags, Floats, Ints
from trainer.analysis.suits import suitings
from trainer.analysis.unseen import TooFewCardsError
from trainer.analysis.values import SPLIT, TOKEN, HandRole, Stake, Upcard, dot_rows, odds_under
from trainer.game.cards import ACE, TEN

_LONGEST_HAND, _LONGEST_DEALER = 30, 26  # in pips
_Payments = tuple[Ints, Ints, Floats, Floats]


class SplitValue(NamedTuple):
    with_resplits: float
    once: float


_known: WeakKeyDictionary[Upcard, dict[tuple[int, bool, float], dict[int, SplitValue]]] = WeakKeyDictionary()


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


def split_values(upcard: Upcard, most: int, token: bool = False, rare: float = 1e-12) -> dict[int, SplitValue]:
    """Of splitting into at most `most` hands, for each pair whose single card is among the upcard's hands.

    A hand is rare if its chance is no more than `rare`.
    """
    known = _known.setdefault(upcard, {})
    if (most, token, rare) not in known:
        known[most, token, rare] = _split_values(upcard, most, token, rare)
    return known[most, token, rare]


def _split_values(upcard: Upcard, most: int, token: bool, rare: float) -> dict[int, SplitValue]:
    rules, after = upcard.rules, upcard.hands.after
    pairs = PIPS[upcard.live[after[EMPTY]]]
    patterns = [_weights(_most_hands(upcard, value, most)) for value in pairs.tolist()]
    depth = max(each.shape[2] for each in patterns)
    # By [field of a SplitValue], and then as `_worth` is.
    weights: dict[HandRole, Floats] = defaultdict(lambda: np.zeros((len(SplitValue._fields), depth, len(pairs), 2)))
    for place, (value, pattern) in enumerate(zip(pairs.tolist(), patterns, strict=True)):
        roles = (TOKEN if token else SPLIT, TOKEN if rules.splits_free(value) else SPLIT)  # the first hand's, others'
        for role, each in zip(roles, pattern, strict=True):
            with_resplits, once = weights[role.split_from(rules, value)]
            with_resplits[: each.shape[1], place] += each.T
            once[0, place] += 1
    total = np.zeros((len(SplitValue._fields), len(pairs)))
    for role, each in weights.items():
        own = each.any(axis=(0, 1, 3))
        needed = np.asarray(each[:, :, own].any(axis=0))
        total[:, own] += (each[:, :, own] * _worth(upcard, pairs[own], role, needed, rare)).sum(axis=(1, 3))
    charged_once = rules.hole_card != "none"
    total -= charged_once * upcard.blackjack[after[after[EMPTY, pairs - 1], pairs - 1]]
    return dict(zip(pairs.tolist(), map(SplitValue._make, total.T.tolist()), strict=True))


def _most_hands(upcard: Upcard, value: int, most: int) -> int:
    rules, shoe = upcard.rules, upcard.shoe
    if value == ACE and not rules.resplit_aces:
        most = 2
    if shoe.depletes:
        most = min(most, max(2, ceil(shoe.counts[value - 1])))
        each = TEN if value == ACE and not rules.hit_split_aces else _LONGEST_HAND - value
        if shoe.counts @ PIPS - 2 * value < most * each + _LONGEST_DEALER - upcard.up and shoe.whole:
            raise TooFewCardsError
    return most


def _worth(upcard: Upcard, pairs: Ints, role: HandRole, needed: Flags, rare: float) -> Floats:
    """A hand's value times its chance, wherever it is `needed`.

    By [pair cards drawn by the others][pair][its second card is no pair card, or is].
    """
    hands, shoe = upcard.hands, upcard.shoe
    kinds, rows, ways, pays = (np.concatenate(each) for each in zip(*_payments(upcard, pairs, role), strict=True))
    pair = kinds // 2
    column = pairs[pair] - 1
    single = hands.after[EMPTY, pairs - 1]
    both = hands.after[single, pairs - 1]

    # By the pair cards that the other hands draw, and then by payment.
    further = np.arange(len(needed))[:, None]
    left = shoe.counts[column] - shoe.depletes * (hands.cards[rows, column] + further)
    among = shoe.counts.sum() - shoe.depletes * (hands.size[rows] + further)
    chance = np.cumprod(np.maximum(left, 0) / np.maximum(among, 1e-9), axis=0)
    chance *= ways * upcard.chance[rows] / np.maximum(upcard.chance[both], 1e-300)[pair]

    moved = (upcard.odds[both] - upcard.odds[single]).take(pair, axis=0)
    paid = dot_rows(pays, upcard.odds.take(rows, axis=0)) + (further + 1) * dot_rows(pays, moved)
    drawn, common = np.nonzero((chance > rare) & needed.reshape(len(needed), -1).take(kinds, axis=1))
    if len(common):
        removed = hands.cards.take(rows[common], axis=0)
        removed[np.arange(len(common)), column[common]] += drawn + 1
        paid[drawn, common] = dot_rows(pays.take(common, axis=0), odds_under(upcard.rules, shoe, upcard.up, removed))
    return np.array([np.bincount(kinds, each, 2 * len(pairs)) for each in chance * paid], float).reshape(needed.shape)


def _payments(upcard: Upcard, pairs: Ints, role: HandRole) -> Iterator[_Payments]:
    """A split hand loses its stake with its second card, and may gain with its last.

    Each yield holds, for some such payments: the kind of start (twice the place of its pair, plus 1 if the second
    card pairs again), the hand's row, in how many ways it arises, and the payment at each of the dealer's endings.
    """
    rules, hands, policy = upcard.rules, upcard.hands, upcard.values(role)
    wins, pushes = outcomes(rules)
    blackjack = (np.arange(len(ENDINGS)) == BLACKJACK) * 1.0
    starts = hands.after[hands.after[EMPTY, pairs - 1]].ravel()
    kinds = (2 * np.arange(len(pairs))[:, None] + (pairs[:, None] == PIPS)).ravel()
    plays = upcard.live[starts] & ((pairs != ACE).repeat(10) | rules.hit_split_aces)

    def fixed(ways: Floats, among: Flags, payment: Floats) -> _Payments:
        kind, rows = np.nonzero((ways > 0) & among)
        return kind, rows, ways[kind, rows], np.tile(payment, (len(rows), 1))

    def gain(stake: Stake, kind: Ints, rows: Ints, ways: Floats) -> _Payments:
        pays = stake.gain(wins.take(rows, axis=0), pushes.take(rows, axis=0))
        if stake.win == 1 and role.earns_bonuses(rules):
            pays += np.outer(np.maximum(bonuses(rules)[rows] - 1, 0), 1 - blackjack)
        return kind, rows, ways, pays

    def standing(stake: Stake, ways: Floats, among: Flags) -> _Payments:
        kind, rows = np.nonzero((ways > 0) & among)
        return gain(stake, kind, rows, ways[kind, rows])

    def doubled(before: Stake, ways: Floats, times: int, free: bool) -> Iterator[_Payments]:
        """Of the hands that take this double."""
        stake = role.stake(rules, times, free)
        yield fixed(ways, upcard.live, stake.lost(blackjack) - before.lost(blackjack))
        ways = hands.one_more(ways)
        if not rules.differences.rescues:
            yield standing(stake, ways, upcard.live)
            return
        then = upcard.values(role._replace(doubled=times))
        yield standing(stake, ways, then.stands)
        yield fixed(ways, ~then.stands & ~then.doubles, stake.lose / 2 * (1 - blackjack))
        if times < rules.max_doubles:
            yield from doubled(stake, ways * then.doubles, times + 1, free)

    stake = role.stake(rules)
    by_suits = np.outer(_gains_by_suit(upcard, role)[starts], 1 - blackjack)
    yield kinds, starts, np.ones(len(starts)), stake.lost(blackjack) + by_suits
    yield gain(stake, kinds[~plays], starts[~plays], np.ones((~plays).sum()))
    if plays.any():
        ways = hands.orders(starts[plays], policy.hits & upcard.live, kinds[plays])
        yield standing(stake, ways, upcard.live & policy.stands)
        for free, may in doubling(rules).items():
            chosen = np.zeros(hands.bust, bool)
            chosen[may] = policy.doubles[may]
            yield from doubled(stake, ways * chosen, 1, free)


def _gains_by_suit(upcard: Upcard, role: HandRole) -> Floats:
    """By hand row: what its suits add on average, given no dealer blackjack."""
    gains = np.zeros(upcard.hands.bust)
    for row, draw in upcard.suited_draws(role).items():
        for suiting, (chance, _) in suitings(upcard.rules, draw).items():
            gain = upcard.values(role._replace(suiting=suiting)).hit[row] - upcard.values(role).best[row]
            gains[row] += chance * max(gain, 0) / max(1 - upcard.blackjack[row], 1e-300)
    return gains
