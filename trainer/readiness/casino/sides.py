"""The side bets that a table offers, and insurance by a second count: what the plan stakes, and what that is worth."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats, Ints
from trainer.counting.count import Reading
from trainer.counting.side_verdict import wager_on
from trainer.counting.sides import INSURANCE_BET, Trigger, bet_title
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.cards import ACE
from trainer.library.sides import outlook
from trainer.library.table import Table
from trainer.readiness.casino.shoes import Shoes, read_levels

_VARIANCE_OF_A_HAND = 1.3


class Counts(NamedTuple):
    """The levels that side bets go by in each round."""

    main: Ints  # with no adjustment for aces
    second: Ints
    second_at_play: Ints


@dataclass(frozen=True)
class Side:
    name: str
    system: System  # that it goes by
    by_second: bool
    trigger: Trigger  # it is never met where the plan leaves the bet alone
    stake: Fraction  # in money: the plan's, or else what someone would be tempted to bet
    opening: int  # the level off the top
    met: Flags  # by level, as are the next two
    means: Floats
    mean_squares: Floats

    @property
    def title(self) -> str:
        return bet_title(self.name)

    @property
    def is_insurance(self) -> bool:
        return self.name == INSURANCE_BET

    def levels(self, counts: Counts) -> Ints:
        return counts.second_at_play if self.is_insurance else counts.second if self.by_second else counts.main


class SideBets:
    def __init__(self, table: Table, strategy: Strategy, shoes: Shoes) -> None:
        self._table, self._strategy = table, strategy
        met = np.array(self.real_counts(shoes))[:, shoes.dealt]
        lowest, highest = np.quantile(met, (1e-5, 1 - 1e-5), axis=1).round().astype(int)
        self.levels = np.arange(lowest.min() - 1, highest.max() + 2)
        self.bets: list[Side] = []
        for name in strategy.rules.side_offers:
            wager = wager_on(strategy, name)
            self._add(name, wager.by_second, wager.trigger, wager.stake)
        if index := strategy.sides.insurance:
            trigger = Trigger(int(index.value)) if index.upward else Trigger(None, int(index.value) - 1)
            self._add(INSURANCE_BET, True, trigger, Fraction(1))

    def places(self, levels: Ints) -> Ints:
        return np.asarray(np.clip(levels - self.levels[0], 0, len(self.levels) - 1))

    def real_counts(self, shoes: Shoes) -> Counts:
        strategy, second = self._strategy, self._strategy.sides.second
        return Counts(
            read_levels(strategy, shoes.running, shoes.decks),
            read_levels(strategy, shoes.second, shoes.decks, second),
            read_levels(strategy, shoes.second_at_play, shoes.decks_at_play, second),
        )

    def takings(
        self, extras: Floats | None, shoes: Shoes, believed: Counts, boxes: Floats, bets: Floats
    ) -> tuple[Floats, Floats]:
        """Each round's win in units, and its variance in hands. `bets` are the units on each of the `boxes`."""
        rules, win, squares = self._strategy.rules, np.zeros(boxes.shape), np.zeros(boxes.shape)
        real = self.real_counts(shoes)
        for row, side in enumerate(self.bets):
            made = side.met if extras is None else np.maximum(side.met + extras[row], 0)
            made, places = made[self.places(side.levels(believed))], self.places(side.levels(real))
            if side.is_insurance:  # its swings are mostly those of the hand, turned round
                insured = rules.deck.share(ACE) * rules.differences.hands_per_box * bets / 2
                win += boxes * made * insured * (3 * shoes.tens_at_play - 1)
            else:
                units = float(side.stake / self._table.unit)
                win += boxes * made * units * side.means[places]
                # Less than the stake is taken for the stake now and then, and more for a bigger one.
                squares += boxes * np.maximum(made, made**2) * units**2 * side.mean_squares[places]
        return win, squares / _VARIANCE_OF_A_HAND

    def _add(self, name: str, by_second: bool, trigger: Trigger, stake: Fraction) -> None:
        strategy, levels = self._strategy, self.levels.tolist()
        system = (by_second and strategy.sides.second) or strategy.system
        known = outlook(self._table.setup, name, system).by_level
        _, means, squares = (np.interp(levels, list(known), each) for each in np.array(list(known.values())).T)
        opening = Reading.off_the_top(strategy.rules.decks, system, strategy.convention).level
        met = np.array([trigger.met(level) for level in levels])
        self.bets.append(Side(name, system, by_second, trigger, stake, int(opening), met, means, squares))
