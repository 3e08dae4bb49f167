"""The bet that the user gives against the bet that is called for, count by count.

A habit, such as a cap or a shift, speaks for every count. The bets at one count then correct it there, and a little at
the counts nearby.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.counting.betting import Betting
from trainer.game.rules import Rules
from trainer.readiness.logged_bets import LoggedBet

_NO_HABIT_ODDS = 20  # against any one shift, and against any one cap
_LARGEST_SHIFT = 3  # steps of the ramp
_NEIGHBOUR_BETS = 2  # the most that the next count's bets weigh, in bets
_DRILL_BETS = 2  # the most that a drill's bets weigh at a count that was also met at the table
_TIMID_BETS = 0.1  # every count starts as if this much of a minimum bet had been seen there


class BetErrors:
    """Bets are in units, within the table's limits. A rung is a count, but the lowest and highest hold all beyond.

    A bet on the wrong number of hands stands for the same money spread over the hands that were called for.
    """

    def __init__(self, bets: Sequence[LoggedBet], rules: Rules, betting: Betting, levels: Ints) -> None:
        self._ramp = betting.ramp
        self._limits = float(rules.table_min / betting.options.unit), float(rules.table_max / betting.options.unit)
        rises = [math.ceil(count) for count, _ in betting.ramp.steps[1:]] or [0]
        self._stride = max(1, round((rises[-1] - rises[0]) / max(len(rises) - 1, 1)))
        reach = _LARGEST_SHIFT * self._stride
        # Bets at counts that never come would only add rungs.
        ends = np.clip([rises[0] - reach - 1, rises[-1] + reach], levels[0], levels[-1])
        self._rungs = np.arange(ends[0], ends[1] + 1)
        self._rung_of_level = self._rung(levels)
        self.called = self._called(levels)
        self._at, self._given, self._weights = self._tally(bets)
        self._habits, self._habit_odds = self._weigh_habits()

    def draw(self, rng: np.random.Generator) -> Floats:
        """The average bet at each level, of one user who fits the answers."""
        habit = self._habits[rng.choice(len(self._habits), p=self._habit_odds)]
        weights = rng.gamma(self._weights)
        seen = np.bincount(self._at, self._weights, len(self._rungs))[self._at]
        distance = np.abs(self._at[:, None] - np.arange(len(self._rungs)))
        nearness = np.exp((1 - distance) / (2 * self._stride))
        reach = np.where(distance == 0, 1, nearness * np.minimum(1, _NEIGHBOUR_BETS / seen)[:, None])
        weighed = weights[:, None] * reach
        timid = rng.gamma(_TIMID_BETS, size=len(self._rungs))
        # The habit itself weighs one bet.
        total = (weighed * self._carried_over(habit, distance)).sum(axis=0) + habit + timid * self.called.min()
        return np.asarray((total / (weighed.sum(axis=0) + 1 + timid))[self._rung_of_level])

    def _carried_over(self, habit: Floats, distance: Ints) -> Floats:
        """What each kind of bet that was seen would be at each rung."""
        given = self._given[:, None]
        excess = given - habit[self._at, None]
        elsewhere = np.where(excess < -1e-9, np.minimum(given, habit), np.minimum(habit + excess, self._limits[1]))
        return np.asarray(np.where(distance == 0, given, elsewhere))

    def _rung(self, levels: Ints) -> Ints:
        return np.asarray(np.clip(levels - self._rungs[0], 0, len(self._rungs) - 1))

    def _allowed(self, units: float) -> float:
        return min(max(units, self._limits[0]), self._limits[1]) if units else 0

    def _called(self, levels: Ints) -> Floats:
        return np.array([self._allowed(float(self._ramp.units(level))) for level in levels.tolist()], float)

    def _tally(self, bets: Sequence[LoggedBet]) -> tuple[Ints, Floats, Floats]:
        """Each kind of bet that was seen: its rung, its size and its weight. The table is the better witness."""
        called = self._called(self._rungs)
        lowest, highest = self._rungs[[0, -1]].tolist()
        rungs = [min(max(bet.level, lowest), highest) - lowest for bet in bets]
        witnessed = Counter((rung, bet.at_table) for rung, bet in zip(rungs, bets, strict=True))
        weights: dict[tuple[int, float], float] = {}
        for rung, bet in zip(rungs, bets, strict=True):
            outweighed = not bet.at_table and witnessed[rung, True]
            weight = min(1, _DRILL_BETS / witnessed[rung, False]) if outweighed else 1
            kind = rung, called[rung] if bet.units is None else self._allowed(bet.units) * bet.hands_share
            weights[kind] = weights.get(kind, 0) + weight
        at = np.array([rung for rung, _ in weights], np.intp)
        return at, np.array([units for _, units in weights], float), np.array(list(weights.values()), float)

    def _weigh_habits(self) -> tuple[Floats, Floats]:
        """Each shift with each cap, and how well it accounts for the bets that were seen."""
        reach = _LARGEST_SHIFT * self._stride
        sizes = {*self._called(self._rungs).tolist(), *self._given.tolist()}
        caps = [math.inf, *sorted(size for size in sizes if 0 < size < self.called.max())]
        habits = []
        log_odds = []
        for shift, cap in product(range(-reach, reach + 1), caps):
            habit = np.minimum(self._called(self._rungs + shift), cap)
            fits = np.isclose(habit[self._at], self._given)
            kept, strayed = self._weights[fits].sum(), self._weights[~fits].sum()
            # The rate of straying is unknown, and a stray bet could be of any size.
            fit = math.lgamma(kept + 2) + math.lgamma(strayed + 0.5) - strayed * math.log(len(sizes) + 1)
            oddities = bool(shift) + math.isfinite(cap)
            habits.append(habit)
            log_odds.append(fit - oddities * math.log(_NO_HABIT_ODDS))
        odds = np.exp(np.array(log_odds) - max(log_odds))
        return np.array(habits), odds / odds.sum()
