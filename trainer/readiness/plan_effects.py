"""What a plan's hands, leaving and cover do to the surveyed game.

The survey says what a bet wins at each count. A run of the plan itself says how often each count then comes,
and how far cover keeps the average bet there from the ramp's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from trainer.analysis.hands import Floats
from trainer.counting.betting import Betting, within_limits
from trainer.counting.ramp import Ramp
from trainer.readiness.runs import Runs
from trainer.readiness.sample import Leaving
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
    """The plan and, if it leaves shoes, the same plan for someone who stays."""
    if betting.tactics.leave_below is None:
        return [betting]
    return [betting, replace(betting, tactics=replace(betting.tactics, leave_below=None))]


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
        self._walks = self._rounds_below = 0.0
        if (leave_below := betting.tactics.leave_below) is not None:
            planned, staying = self.planned.results, self.staying.results
            below = sum(each.rounds for count, each in staying.by_count.items() if count < leave_below)
            self._walks, self._rounds_below = planned.walks / planned.rounds, below / staying.rounds

    def ramp_of(self, bets: Floats) -> Ramp:
        """These bets, on the plan's hands."""
        counts = [Fraction(level) for level in self.survey.levels.tolist()]
        steps = tuple(zip(counts, map(Fraction, bets.tolist()), strict=True))
        return Ramp(steps, tuple(zip(counts, self._boxes.tolist(), strict=True)))

    def draw_staying(self, leavings: Sequence[Leaving], rng: np.random.Generator) -> float:
        """For one user who fits the answers: the share of rounds that they play like someone who never leaves."""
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
            if level in results.covered:
                held[place] = results.covered[level].bets / results.by_count[level].rounds - self.called[place]
        return Way(betting, results, self.survey.weight_in(results), held)
