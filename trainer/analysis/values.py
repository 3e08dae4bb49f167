"""What each play is worth against one upcard, for every hand at once.

Values take no regard of the peek: a dealer blackjack is one more ending, and `given_no_blackjack`
conditions on it once, at the end. The sweep works in gains over a hand that has already lost, so that a
bust is worth 0 and busted hands need no rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trainer.analysis.dealer import BLACKJACK, ENDINGS, dealer_odds
from trainer.analysis.hand_rules import bonuses, doubling, finished, outcomes
from trainer.analysis.hands import EMPTY, Flags, Floats, Ints, hands
from trainer.analysis.suits import suitings
from trainer.analysis.unseen import Unseen
from trainer.game.bonuses import BONUS_DRAWS, Suiting
from trainer.game.cards import ACE, TEN
from trainer.game.hand import Action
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


class HandRole(NamedTuple):
    """What kind of hand is being played."""

    split: bool = False
    token: bool = False
    doubled: int = 0  # times, where a doubled hand is asked again
    suiting: Suiting = Suiting.MIXED  # of two cards that draw to a bonus
    barred_ace: bool = False  # a split ace that may hit but not double

    def stake(self, rules: Rules, doubles: int = 0, free: bool = False) -> Stake:
        at_risk = (not self.token) + (2**doubles - 1) * (not free)
        # Where a blackjack takes one bet in all, a split charges that once, and not to each hand.
        return Stake(2**doubles, at_risk, at_risk if rules.hole_card == "none" else not self.split)

    def earns_bonuses(self, rules: Rules) -> bool:
        return bool(rules.bonuses) and not self.doubled and (not self.split or rules.split_hands_earn_bonuses)

    def may_double(self, rules: Rules) -> bool:
        return not self.barred_ace and (rules.double_after_split or not self.split)

    def split_from(self, rules: Rules, value: int) -> "HandRole":
        barred = value == ACE and rules.hit_split_aces and rules.double_after_split and not rules.double_split_aces
        return self._replace(split=True, barred_ace=barred)


FIRST, SPLIT, TOKEN = HandRole(), HandRole(split=True), HandRole(split=True, token=True)


@dataclass(frozen=True)
class Values:
    """By hand row."""

    stand: Floats
    hit: Floats
    double: Floats
    rescue: Floats | float = BARRED

    @cached_property
    def best(self) -> Floats:
        return np.maximum(np.maximum(self.stand, self.hit), np.maximum(self.double, self.rescue))

    @cached_property
    def stands(self) -> Flags:
        return np.asarray(self.stand == self.best)

    @cached_property
    def hits(self) -> Flags:
        return np.asarray((self.hit == self.best) & ~self.stands)

    @cached_property
    def doubles(self) -> Flags:
        return np.asarray((self.double == self.best) & ~self.stands & ~self.hits)


def dot_rows(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second))


def odds_under(rules: Rules, unseen: Unseen, up: int, removed: Ints) -> Floats:
    return dealer_odds(unseen, up, rules.hit_soft_17, removed, with_22=rules.differences.dealer_22_pushes)


class Upcard:
    """One upcard on one shoe. `shoe` lacks the upcard but still holds the player's cards.

    It is rough but quick if it is `like` another of the same size, whose cards move the dealer's odds by as much.
    """

    def __init__(
        self, rules: Rules, shoe: Unseen, up: int, starts: Sequence[int] | Ints = (EMPTY,), like: "Upcard | None" = None
    ) -> None:
        self.rules, self.shoe, self.up = rules, shoe, up
        all_hands = self.hands = hands()
        self.finished: Flags = finished(rules)
        rows = np.flatnonzero(like.live if like else all_hands.reached(np.array(starts), ~self.finished))
        self.chance = np.zeros(all_hands.bust)  # of a hand's cards in one given order
        self.chance[rows] = shoe.chance(all_hands.cards.take(rows, axis=0))
        self.live: Flags = self.chance > 0
        self.choosing: Flags = self.live & ~self.finished & (all_hands.size >= 2)
        rows = np.flatnonzero(self.live)
        self.odds: Floats = np.zeros((all_hands.bust, len(ENDINGS)))
        if like:
            odds = like.odds[rows] - like.odds[EMPTY] + odds_under(rules, shoe, up, all_hands.cards[[EMPTY]])
        else:
            odds = odds_under(rules, shoe, up, all_hands.cards.take(rows, axis=0))
        self.wins, self.pushes, self.blackjack = np.zeros((3, all_hands.bust))
        self.odds[rows], self.blackjack[rows] = odds, odds[:, BLACKJACK]
        self.wins[rows], self.pushes[rows] = (dot_rows(odds, each.take(rows, axis=0)) for each in outcomes(rules))
        self._values: dict[HandRole, Values] = {}
        self._plays: dict[HandRole, tuple[tuple[Action, ...], Floats]] = {}
        self._hit_gains: dict[tuple[bool, ...], Floats] = {}

    def values(self, role: HandRole = FIRST) -> Values:
        if role not in self._values:
            self._values[role] = self._sweep(role)
        return self._values[role]

    def plays(self, role: HandRole) -> tuple[tuple[Action, ...], Floats]:
        """The plays, but for a split, and their values by hand row and by play."""
        if role not in self._plays:
            own = self.values(role)
            if role.doubled:
                columns = {Action.STAND: own.stand, Action.DOUBLE: own.double, Action.RESCUE: np.asarray(own.rescue)}
            else:
                columns = {Action.STAND: own.stand, Action.HIT: own.hit, Action.DOUBLE: own.double}
                columns |= {} if role.split else {Action.SURRENDER: self.surrender}
            self._plays[role] = tuple(columns), np.stack(list(columns.values()), axis=1)
        return self._plays[role]

    @cached_property
    def surrender(self) -> Floats:
        if not self.rules.may_surrender(self.up):
            return np.full(self.hands.bust, BARRED)
        to_blackjack = self.blackjack / 2 * (not self.rules.surrenders_early)
        return np.where((self.hands.size == 2) & ~self.finished, -0.5 - to_blackjack, BARRED)

    def natural(self) -> float:
        """The value of a blackjack."""
        pushes = 0 if self.rules.differences.every_21_wins else float(self.blackjack[self.hands.row((ACE, TEN))])
        return float(self.rules.blackjack_pays) * (1 - pushes)

    def given_no_blackjack(self, value: float, row: int) -> float:
        chance = float(self.blackjack[row])
        return (value + chance) / (1 - chance)

    def chance_of_21(self, row: int) -> float:
        """That the next card makes a hard 21 of this hand, and the dealer has no blackjack."""
        place = 20 - self.hands.hard[row]
        drawn = self.shoe.next_card(self.hands.cards[[row]])[0, place]
        return float(drawn * (1 - self.blackjack[self.hands.after[row, place]]))

    def suited_draws(self, role: HandRole) -> dict[int, tuple[int, int]]:
        """The hands whose suits matter, by row."""
        if not (self.rules.bonuses.go_by_suit and role.earns_bonuses(self.rules)):
            return {}
        return {row: draw for draw in BONUS_DRAWS if self.live[row := self.hands.row(draw)]}

    def _sweep(self, role: HandRole) -> Values:
        if role.suiting is not Suiting.MIXED:
            return self._with_suits(role)
        rules = self.rules
        stake = role.stake(rules, role.doubled)
        lost, stand = stake.lost(self.blackjack), stake.gain(self.wins, self.pushes)
        double = self._doubling(role)
        if role.doubled:
            rescue = np.where(self.finished, BARRED, lost + stake.lose / 2 * (1 - self.blackjack))
            return Values(lost + stand, np.full_like(stand, BARRED), double, rescue)
        if with_bonus := role.earns_bonuses(rules):
            # Without a peek a bonus is paid before the dealer can draw a blackjack.
            missed = self.blackjack * rules.peeks
            paid = bonuses(rules) * (1 - missed) - missed * stake.to_blackjack
            stand = np.where(bonuses(rules) > 0, paid - lost, stand)
        doubles_later = rules.differences.doubles_any_cards and role.may_double(rules)
        gaining = (with_bonus, role.token, doubles_later)  # all that a role's gains depend on
        if gaining not in self._hit_gains:
            self._hit_gains[gaining] = self._hitting(np.maximum(stand, double - lost) if doubles_later else stand)
        return Values(lost + stand, lost + self._hit_gains[gaining], double)

    def _with_suits(self, role: HandRole) -> Values:
        mixed = self.values(role._replace(suiting=Suiting.MIXED))
        hit = mixed.hit.copy()
        for row, draw in self.suited_draws(role).items():
            _, extra = suitings(self.rules, draw).get(role.suiting, (0, 0))
            hit[row] += extra * self.chance_of_21(row)
        return Values(mixed.stand, hit, mixed.double)

    def _doubling(self, role: HandRole) -> Floats:
        rules, all_hands = self.rules, self.hands
        double = np.full(all_hands.bust, BARRED)
        if not role.may_double(rules) or role.doubled >= rules.max_doubles:
            return double
        for free, rows in doubling(rules).items():
            stake = role.stake(rules, role.doubled + 1, free)
            lost = stake.lost(self.blackjack)
            if rules.differences.rescues:
                gains = self.values(role._replace(doubled=role.doubled + 1)).best - lost
            else:
                gains = stake.gain(self.wins, self.pushes)
            rows = rows[self.live[rows]]
            draws = self.shoe.next_card(all_hands.cards.take(rows, axis=0))
            double[rows] = lost[rows] + dot_rows(draws, np.append(gains, 0.0)[all_hands.after[rows]])
        return double

    def _hitting(self, stopping: Floats) -> Floats:
        """The gain of a hit with the best play after it, from the longest hands down."""
        all_hands = self.hands
        hit, best = np.full(all_hands.bust, BARRED), np.append(stopping, 0.0)
        drawing = np.flatnonzero(self.choosing)
        draws = self.shoe.next_card(all_hands.cards.take(drawing, axis=0))
        after = all_hands.after.take(drawing, axis=0)
        bounds = np.searchsorted(all_hands.size[drawing], np.arange(len(all_hands.by_size) + 1)).tolist()
        for first, last in reversed(list(pairwise(bounds))):
            if first < last:
                rows = drawing[first:last]
                hit[rows] = gains = dot_rows(draws[first:last], best.take(after[first:last]))
                best[rows] = np.maximum(stopping[rows], gains)
        return hit
