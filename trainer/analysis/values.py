"""What each play is worth against one upcard, for every hand at once.

Values take no regard of the peek: a dealer blackjack is one more ending, and `given_no_blackjack`
conditions on it once, at the end. The sweep works in gains over a hand that has already lost, so that a
bust is worth 0 and busted hands need no rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from trainer.analysis.dealer import BLACKJACK, BUST, TWENTY_TWO, dealer_odds
from trainer.analysis.hands import EMPTY, PIPS, Flags, Floats, Ints, hands
from trainer.analysis.unseen import Unseen
from trainer.game.cards import ACE, TEN
from trainer.game.rules import Rules

BARRED = -1e9  # the value of a play that is not allowed


@dataclass(frozen=True)
class Stake:
    """What a hand wins, what it loses, and what it loses to a dealer blackjack."""

    win: float
    lose: float
    to_blackjack: float

    def lost(self, blackjack: Floats) -> Floats:
        return -self.lose * (1 - blackjack) - self.to_blackjack * blackjack

    def gain(self, wins: Floats, pushes: Floats) -> Floats:
        return (self.win + self.lose) * wins + self.lose * pushes


@dataclass(frozen=True)
class Role:
    """What kind of hand is being played."""

    split: bool = False
    token: bool = False

    def stake(self, rules: Rules, doubled: bool = False, free: bool = False) -> Stake:
        at_risk = (not self.token) + (doubled and not free)
        # Where a blackjack takes one bet in all, a split charges that once, and not to each hand.
        return Stake(1 + doubled, at_risk, at_risk if rules.hole_card == "none" else not self.split)


FIRST, SPLIT, TOKEN = Role(), Role(split=True), Role(split=True, token=True)


@dataclass(frozen=True)
class Values:
    """By hand row."""

    stand: Floats
    hit: Floats
    double: Floats

    @cached_property
    def best(self) -> Floats:
        return np.maximum(self.stand, np.maximum(self.hit, self.double))

    @cached_property
    def hits(self) -> Flags:
        return (self.hit > self.stand) & (self.hit >= self.double)

    @cached_property
    def doubles(self) -> Flags:
        return self.double > np.maximum(self.stand, self.hit)


def outcomes(rules: Rules, odds: Floats, hand_rows: Ints) -> tuple[Floats, Floats]:
    """The chances that these hands win and push, each against its own row of odds."""
    totals = hands().total[hand_rows]
    beaten = np.cumsum(odds[:, :TWENTY_TWO], axis=1) - odds[:, :TWENTY_TWO]
    rows, place = np.arange(len(totals)), np.maximum(totals - 17, 0)
    wins = odds[:, BUST] + beaten[rows, place]
    pushes = odds[:, TWENTY_TWO] + np.where(totals >= 17, odds[rows, place], 0)
    charlie = is_charlie(rules)[hand_rows]
    return np.where(charlie, 1 - odds[:, BLACKJACK], wins), np.where(charlie, 0, pushes)


def is_charlie(rules: Rules) -> Flags:
    return hands().size >= (rules.charlie or len(hands().by_size))


def odds_under(rules: Rules, unseen: Unseen, up: int, removed: Ints) -> Floats:
    return dealer_odds(unseen, up, rules.hit_soft_17, removed, with_22=rules.differences.dealer_22_pushes)


@lru_cache(8)
def bonuses(rules: Rules) -> Floats:
    """By hand row; 0 for none."""
    paid = np.zeros(hands().bust)
    for row in np.flatnonzero(hands().total == 21) if rules.has_bonus else ():
        paid[row] = rules.bonus(np.repeat(PIPS, hands().cards[row]).tolist(), 21) or 0
    return paid


@lru_cache(8)
def doubling(rules: Rules) -> dict[bool, Ints]:
    """The rows of the hands that may double, by whether it is free."""
    rows: dict[bool, list[int]] = {False: [], True: []}
    for row in hands().by_size[2]:
        total, soft = int(hands().total[row]), bool(hands().soft[row])
        if total < 21 and rules.may_double(total, soft):
            rows[rules.doubles_free(total, soft)].append(row)
    return {free: np.array(each) for free, each in rows.items() if each}


class Upcard:
    """One upcard on one shoe. `shoe` lacks the upcard but still holds the player's cards."""

    def __init__(self, rules: Rules, shoe: Unseen, up: int, starts: Sequence[int] | Ints = (EMPTY,)) -> None:
        self.rules, self.shoe, self.up = rules, shoe, up
        all_hands = self.hands = hands()
        self.finished: Flags = (all_hands.total == 21) | is_charlie(rules)  # it stands by itself
        first = np.bincount(starts, minlength=all_hands.bust).astype(float)
        self.live: Flags = (all_hands.orders(first, ~self.finished) > 0) & shoe.holds(all_hands.cards)
        rows = np.flatnonzero(self.live)
        odds = odds_under(rules, shoe, up, all_hands.cards[rows])
        self.wins, self.pushes, self.blackjack = np.zeros((3, all_hands.bust))
        self.wins[rows], self.pushes[rows] = outcomes(rules, odds, rows)
        self.blackjack[rows] = odds[:, BLACKJACK]
        self._draws = np.zeros((all_hands.bust, 10))
        self._draws[rows] = shoe.next_card(all_hands.cards[rows])
        self._values: dict[Role, Values] = {}

    def values(self, role: Role = FIRST) -> Values:
        if role not in self._values:
            self._values[role] = self._sweep(role)
        return self._values[role]

    def surrender(self) -> Floats:
        if not self.rules.may_surrender(self.up):
            return np.full(self.hands.bust, BARRED)
        to_blackjack = self.blackjack / 2 * (not self.rules.surrenders_early)
        return np.where((self.hands.size == 2) & ~self.finished, -0.5 - to_blackjack, BARRED)

    def natural(self) -> float:
        """The value of a blackjack."""
        return float(self.rules.blackjack_pays) * (1 - float(self.blackjack[self.hands.row((ACE, TEN))]))

    def given_no_blackjack(self, value: float, row: int) -> float:
        chance = float(self.blackjack[row])
        return (value + chance) / (1 - chance)

    def _sweep(self, role: Role) -> Values:
        rules, all_hands = self.rules, self.hands
        stake = role.stake(rules)
        lost, stand = stake.lost(self.blackjack), stake.gain(self.wins, self.pushes)
        if not role.split:
            # Without a peek a bonus is paid before the dealer can draw a blackjack.
            missed = self.blackjack * rules.peeks
            stand = np.where(bonuses(rules) > 0, bonuses(rules) * (1 - missed) - missed - lost, stand)
        hit, best = np.full(all_hands.bust, BARRED), np.append(stand, 0.0)
        drawing = self.live & ~self.finished
        for rows in reversed(all_hands.by_size[2:]):
            rows = rows[drawing[rows]]
            if len(rows):
                hit[rows] = (self._draws[rows] * best[all_hands.after[rows]]).sum(axis=1)
                best[rows] = np.maximum(stand[rows], hit[rows])
        double = np.full(all_hands.bust, BARRED)
        for free, rows in doubling(rules).items() if rules.double_after_split or not role.split else ():
            doubled = role.stake(rules, True, free)
            gains = np.append(doubled.gain(self.wins, self.pushes), 0.0)[all_hands.after[rows]]
            double[rows] = doubled.lost(self.blackjack[rows]) + (self._draws[rows] * gains).sum(axis=1)
        return Values(lost + stand, lost + hit, double)
