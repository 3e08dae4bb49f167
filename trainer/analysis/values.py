"""What each play is worth against one upcard, for every hand at once.

Values take no regard of the peek: a dealer blackjack is one more ending, and `given_no_blackjack`
conditions on it once, at the end. The sweep works in gains over a hand that has already lost, so that a
bust is worth 0 and busted hands need no rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from trainer.analysis.dealer import BLACKJACK, BUST, ENDINGS, TWENTY_TWO, dealer_odds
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
class HandRole:
    """What kind of hand is being played."""

    split: bool = False
    token: bool = False

    def stake(self, rules: Rules, doubled: bool = False, free: bool = False) -> Stake:
        at_risk = (not self.token) + (doubled and not free)
        # Where a blackjack takes one bet in all, a split charges that once, and not to each hand.
        return Stake(1 + doubled, at_risk, at_risk if rules.hole_card == "none" else not self.split)


FIRST, SPLIT, TOKEN = HandRole(), HandRole(split=True), HandRole(split=True, token=True)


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


@lru_cache(8)
def outcomes(rules: Rules) -> tuple[Floats, Floats]:
    """By hand row and by the dealer's ending: 1 where the hand wins, and 1 where it pushes."""
    ending, place = np.arange(len(ENDINGS)), hands().total[:, None] - 17
    charlie = is_charlie(rules)[:, None]
    wins = np.where(charlie, ending != BLACKJACK, (ending < place) | (ending == BUST))
    pushes = ~charlie & ((ending == place) | (ending == TWENTY_TWO))
    return wins.astype(float), pushes.astype(float)


def dot_rows(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second))


def is_charlie(rules: Rules) -> Flags:
    return hands().size >= (rules.charlie or len(hands().by_size))


def odds_under(rules: Rules, unseen: Unseen, up: int, removed: Ints) -> Floats:
    return dealer_odds(unseen, up, rules.hit_soft_17, removed, with_22=rules.differences.dealer_22_pushes)


@lru_cache(8)
def bonuses(rules: Rules) -> Floats:
    """By hand row; 0 for none."""
    paid = np.zeros(hands().bust)
    for row in np.flatnonzero(hands().total == 21) if rules.bonuses else ():
        paid[row] = rules.bonuses.for_values(np.repeat(PIPS, hands().cards[row]).tolist()) or 0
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
        rows = np.flatnonzero(all_hands.reached(np.array(starts), ~self.finished))
        self.chance = np.zeros(all_hands.bust)  # of a hand's cards in one given order
        self.chance[rows] = shoe.chance(all_hands.cards.take(rows, axis=0))
        self.live: Flags = self.chance > 0
        rows = np.flatnonzero(self.live)
        self.odds = np.zeros((all_hands.bust, len(ENDINGS)))
        self.odds[rows] = odds_under(rules, shoe, up, all_hands.cards.take(rows, axis=0))
        self.wins, self.pushes = (dot_rows(self.odds, each) for each in outcomes(rules))
        self.blackjack = self.odds[:, BLACKJACK].copy()
        self._values: dict[HandRole, Values] = {}
        self._hit_gains: dict[tuple[bool, bool], Floats] = {}

    def values(self, role: HandRole = FIRST) -> Values:
        if role not in self._values:
            self._values[role] = self._sweep(role)
        return self._values[role]

    @cached_property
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

    def _sweep(self, role: HandRole) -> Values:
        rules, all_hands = self.rules, self.hands
        stake = role.stake(rules)
        lost, stand = stake.lost(self.blackjack), stake.gain(self.wins, self.pushes)
        with_bonus = bool(rules.bonuses) and not role.split
        if with_bonus:
            # Without a peek a bonus is paid before the dealer can draw a blackjack.
            missed = self.blackjack * rules.peeks
            stand = np.where(bonuses(rules) > 0, bonuses(rules) * (1 - missed) - missed - lost, stand)
        gaining = (with_bonus, role.token)  # all that a role's gains depend on
        if gaining not in self._hit_gains:
            self._hit_gains[gaining] = self._hitting(stand)
        double = np.full(all_hands.bust, BARRED)
        for free, rows in doubling(rules).items() if rules.double_after_split or not role.split else ():
            doubled = role.stake(rules, True, free)
            gains = np.append(doubled.gain(self.wins, self.pushes), 0.0)[all_hands.after[rows]]
            draws = self.shoe.next_card(all_hands.cards[rows]) * self.live[rows, None]
            double[rows] = doubled.lost(self.blackjack[rows]) + dot_rows(draws, gains)
        return Values(lost + stand, lost + self._hit_gains[gaining], double)

    def _hitting(self, stand: Floats) -> Floats:
        """The gain of a hit with the best play after it, from the longest hands down."""
        all_hands = self.hands
        hit, best = np.full(all_hands.bust, BARRED), np.append(stand, 0.0)
        drawing = np.flatnonzero(self.live & ~self.finished & (all_hands.size >= 2))
        draws = self.shoe.next_card(all_hands.cards.take(drawing, axis=0))
        after = all_hands.after.take(drawing, axis=0)
        bounds = np.searchsorted(all_hands.size[drawing], np.arange(len(all_hands.by_size) + 1)).tolist()
        for first, last in reversed(list(pairwise(bounds))):
            if first < last:
                rows = drawing[first:last]
                hit[rows] = gains = dot_rows(draws[first:last], best.take(after[first:last]))
                best[rows] = np.maximum(stand[rows], gains)
        return hit
