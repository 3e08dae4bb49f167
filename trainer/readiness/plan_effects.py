"""What a plan's hands, joining, leaving and cover do to the surveyed game.

The survey says what a bet wins at each count. A run of the plan itself says how often each count then comes,
and how far cover keeps the average bet there from the ramp's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from trainer.analysis.hands import Floats
from trainer.counting.betting import Betting, within_limits
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.pricing.price import Priced
from trainer.readiness.runs import Runs
from trainer.readiness.sample import Joining, Leaving, Sample
from trainer.readiness.survey import Survey
from trainer.simulation.game import needs_own_run
from trainer.simulation.results import Results

_DOUBT = 0.4  # a clean sheet counts as this much of a wrong stay
_HANDS_IN_STEP = 0.37  # the covariance of two hands in one round, over a hand's variance (Wizard of Odds, appendix 4)


@dataclass(frozen=True)
class Way:
    """One way of playing the shoes, as a perfect counter played it."""

    betting: Betting
    results: Results
    weight: Floats  # of each moment
    held_by_cover: Floats  # at each level: the average bet, less the ramp's


def ways_of(betting: Betting) -> list[Betting]:
    """The plan and, if it leaves shoes or back-counts, the same plan for someone who stays in every round."""
    if not betting.tactics.counts:
        return [betting]
    return [betting, replace(betting, tactics=Tactics(cover=betting.tactics.cover))]


class PlanEffects:
    def __init__(self, survey: Survey, runs: Runs, betting: Betting, called: Floats) -> None:
        rules = runs.strategy.rules
        self.survey, self.called = survey, called
        self._boxes = boxes = np.array([betting.hands(rules, level) for level in survey.levels.tolist()])
        self.hands = boxes / rules.boxes  # the survey is of the rules' boxes
        self.variance = boxes * (1 + _HANDS_IN_STEP * (boxes - 1))
        ways = [
            self._way(each, runs.of(each) if needs_own_run(each, rules) else survey.results)
            for each in ways_of(replace(betting, ramp=within_limits(betting, rules)))
        ]
        self.planned, self.staying = ways[0], ways[-1]
        self.leaves = len(ways) > 1
        self.back_counts, self._shuts_out = betting.tactics.enter_at is not None, not rules.allows_entry
        dealt = [Priced(replace(runs.table, betting=way.betting), way.results) for way in (self.planned, self.staying)]
        is_timed = not any(each.table.deals_to_nobody for each in dealt)
        self._stayers_time = dealt[0].hour.rounds / dealt[1].hour.rounds if is_timed else 1.0  # for a round
        self._walks = self._rounds_below = 0.0
        if (leave_below := betting.tactics.leave_below) is not None:
            planned, staying = self.planned.results, self.staying.results
            below = sum(each.rounds for count, each in staying.by_count.items() if count < leave_below)
            self._walks, self._rounds_below = planned.walks / planned.rounds, below / staying.rounds

    def ramp_of(self, bets: Floats) -> Ramp:
        """These bets, on the plan's hands."""
        counts = [Fraction(level) for level in self.survey.levels.tolist()]
        if self._shuts_out:  # a trace of a bet would keep the seat that sitting out loses
            bets = np.where((self.called == 0) & (bets < 0.5), 0, bets)
        steps = tuple(zip(counts, map(Fraction, bets.tolist()), strict=True))
        return Ramp(steps, tuple(zip(counts, self._boxes.tolist(), strict=True)))

    def draw_staying(self, sample: Sample, rng: np.random.Generator) -> float:
        """For one user who fits the answers: the share of rounds that they play like someone who stays in every one."""
        staying = self._draw_not_leaving(sample.leavings, rng)
        if not self.back_counts:
            return staying
        outs = [each for each in sample.joinings if not each.should_play]
        # Watching is easy and common, so it must not hide a failure to drop out.
        return max(
            staying, *(_draw_misses([each for each in outs if each.was_playing is was], rng) for was in (True, False))
        )

    def draw_joining(self, sample: Sample, rng: np.random.Generator) -> float:
        """The share of the plan's rounds that the user gets in for. Playing on is easy, so it earns no credit."""
        ins = [each for each in sample.joinings if each.should_play and not (each.was_playing and each.played)]
        return 1 - _draw_misses(ins, rng) if self.back_counts else 1.0

    def pace(self, staying: float) -> float:
        """The user's rounds an hour, over the plan's. Someone who stays spends no time on moves."""
        return 1 / (1 - staying + staying * self._stayers_time)

    def _draw_not_leaving(self, leavings: Sequence[Leaving], rng: np.random.Generator) -> float:
        if not self._walks:
            return 0.0
        left = [leaving.left for leaving in leavings if leaving.should_leave]
        if not any(left):
            return 1.0  # nobody is credited with leaving before they have done it
        stays = rng.beta(left.count(False) + _DOUBT, left.count(True) + 1)
        # Staying is asked again in each round below the count, but leaving only once in a shoe.
        return float(stays * self._walks / (stays * self._walks + (1 - stays) * self._rounds_below))

    def weight(self, staying: float = 0.0) -> Floats:
        return (1 - staying) * self.planned.weight + staying * self.staying.weight

    def covered(self, bets: Floats, staying: float = 0.0) -> Floats:
        """Cover moves a bet only so far as the user spreads: it does nothing to one who never raises."""
        held = (1 - staying) * self.planned.held_by_cover + staying * self.staying.held_by_cover
        if not held.any():
            return bets
        least, weight, place = self.called.min(), self.weight(staying), self.survey.place
        raised, called_raise = np.maximum(bets - least, 0), self.called - least
        overall = weight @ raised[place] / max(float(weight @ called_raise[place]), 1e-12)
        spread = np.where(called_raise > 0, raised / np.maximum(called_raise, 1e-12), overall)
        return np.asarray(bets + held * spread)

    def _way(self, betting: Betting, results: Results) -> Way:
        held = np.zeros(len(self.survey.levels))
        for place, level in enumerate(self.survey.levels.tolist()):
            if level in results.covered and (rounds := results.in_game(level).rounds):
                held[place] = results.covered[level].bets / rounds - self.called[place]
        return Way(betting, results, self.survey.weight_in(results), held)


def _draw_misses(choices: Sequence[Joining], rng: np.random.Generator) -> float:
    right = sum(each.played == each.should_play for each in choices)
    return float(rng.beta(len(choices) - right + _DOUBT, right + 1)) if right else 1.0
