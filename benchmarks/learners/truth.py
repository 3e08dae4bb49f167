"""The share of a perfect counter's hourly win that a learner keeps, found by dealing both the same shoes."""

from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from learners.casino import Casino, Edge, Game
from learners.keeping import Arrays, kept, source_of
from learners.learner import Learner
from learners.mind import Mind
from learners.shoes import BATCHES, Shoes
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library.table import Table
from trainer.pricing.price import price
from trainer.pricing.runs import Deal

_MODULES = tuple(f"learners.{name}" for name in ("casino", "choices", "costs", "faults", "mind", "shoes", "truth"))
_KERNEL_ROUNDS = 50_000_000
_COMMON = 0.001  # of the rounds; a rarer level takes the nearest common one's figure
_FEWEST_BATCHES, _ENOUGH_BATCHES = 10, 20
_GOOD_ERROR, _FAIR_ERROR = 0.012, 0.02


class Share(NamedTuple):
    mean: float
    error: float


class _Dealer:
    def __init__(self, table: Table) -> None:
        self.table, self._game, self._shoes = table, Game(table), Shoes(table)
        key: list[object] = [table.id, source_of(*_MODULES)]
        fit = kept([*key, "edges"], self._fit_edges)
        by_level, step = dict(fit["by_level"].tolist()), float(table.setup.system.step)
        lowest, highest = min(by_level), max(by_level)
        by_level = {
            level: float(np.interp(level, *fit["by_level"].T)) for level in np.arange(lowest, highest + step, step)
        }
        self.edge: Edge = lambda level, rich: rich + by_level[min(max(level, lowest), highest)]
        self.perfect = kept([*key, "perfect"], self._deal_to_perfect)["batches"]

    def seat(self, learner: Learner) -> Casino:
        return Casino(self._game, Mind(self.table, learner.faults, Random(f"casino {learner.seed}")), self.edge)

    def deal(self, casino: Casino, batch: int) -> np.ndarray:
        """The units and the seconds."""
        shoes = self._shoes.batch(batch)
        totals: np.ndarray = np.array([shoe.weight for shoe in shoes]) @ np.array([casino.deal(each) for each in shoes])
        return totals

    def _deal_to_perfect(self) -> Arrays:
        casino = self.seat(Learner(0, self.table))
        return {"batches": np.array([self.deal(casino, batch) for batch in range(BATCHES)])}

    def _fit_edges(self) -> Arrays:
        """What the effects of removal leave out at each level: the house edge, less the gain of the chart's indices.

        It is the simulator's edge at that level less the mean richness there, smoothed.
        """
        flat = replace(self.table, betting=Betting(Ramp(), self.table.betting.options))
        sums: dict[float, list[float]] = defaultdict(lambda: [0.0, 0.0])

        def note(level: float, rich: float) -> float:
            sums[level][0] += shoe.weight
            sums[level][1] += shoe.weight * rich
            return 0

        casino = Casino(Game(flat), Mind(flat, (), Random(0)), note)
        for batch in range(BATCHES):
            for shoe in self._shoes.batch(batch):
                casino.deal(shoe)
        results, total = price(flat, Deal(_KERNEL_ROUNDS)).results, sum(rounds for rounds, _ in sums.values())
        common = sorted(level for level, (rounds, _) in sums.items() if rounds > _COMMON * total)
        rounds, rich = np.array([sums[level] for level in common]).T
        rest = np.array([results.advantage(int(np.floor(level))) / 100 for level in common]) - rich / rounds
        curve = np.polynomial.Polynomial.fit(common, rest, min(4, len(common) - 1), w=np.sqrt(rounds))
        return {"by_level": np.array([common, curve(np.array(common))]).T}


_dealers: dict[str, _Dealer] = {}


def truth(learner: Learner, table: Table | None = None) -> float:
    """1 is a perfect counter. Below 0 the learner loses, and above 1 they bet more than their ramp."""
    return share_of(learner, table or learner.table).mean


def share_of(learner: Learner, table: Table) -> Share:
    if not learner.faults:
        return Share(1.0, 0.0)
    modules = sorted({type(fault).__module__ for fault in learner.faults})
    faults = [(type(fault).__name__, vars(fault)) for fault in learner.faults]
    key: list[object] = [learner.seed, table.id, repr(faults), source_of(*_MODULES), source_of(*modules)]
    return Share(*kept(key, lambda: {"share": np.array(_deal(learner, table))})["share"].tolist())


def perfect_win(table: Table) -> float:
    """In units an hour."""
    won, seconds = _dealer_at(table).perfect.sum(axis=0)
    return float(3600 * won / seconds)


def _dealer_at(table: Table) -> _Dealer:
    if table.id not in _dealers:
        _dealers[table.id] = _Dealer(table)
    return _dealers[table.id]


def _deal(learner: Learner, table: Table) -> Share:
    dealer = _dealer_at(table)
    casino, batches = dealer.seat(learner), []
    for batch in range(BATCHES):
        batches.append(dealer.deal(casino, batch))
        if len(batches) >= _FEWEST_BATCHES:
            share = _share(np.array(batches), dealer.perfect)
            # Far below zero, a few points change nothing.
            wanted = _GOOD_ERROR if len(batches) < _ENOUGH_BATCHES else _FAIR_ERROR
            if share.error <= wanted * max(1, 1 - share.mean):
                break
    return share


def _share(own: np.ndarray, perfect: np.ndarray) -> Share:
    """The luck that is left in these batches shows in the perfect counter's, and is taken out in proportion."""
    win = perfect[:, 0].sum() / perfect[:, 1].sum()
    luck = (perfect[:, 0] - win * perfect[:, 1]) / (win * perfect[:, 1].mean())
    rough = own[:, 0].sum() / own[:, 1].sum() / win
    scatter = (own[:, 0] - rough * win * own[:, 1]) / (win * own[:, 1].mean())
    shared = luck[: len(own)]
    slope = float(np.clip(np.cov(scatter, shared)[0, 1] / shared.var(ddof=1), 0, max(rough, 1)))
    variance = (scatter - slope * shared).var(ddof=2) / len(own) + (slope - rough) ** 2 * luck.var() / len(luck)
    return Share(float(rough - slope * shared.mean()), float(np.sqrt(variance)))
