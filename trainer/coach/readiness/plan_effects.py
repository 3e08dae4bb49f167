"""What a plan's hands, leaving and cover do to the surveyed game.

The survey says what a bet wins at each count. A shorter run of the plan itself says how often each count then comes,
and how far cover keeps the average bet there from the ramp's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from trainer.analysis.hands import Floats
from trainer.coach.readiness.measuring import Leaving
from trainer.coach.readiness.survey import Survey, simulated
from trainer.counting.betting import Betting, within_limits
from trainer.counting.derived import Progress
from trainer.counting.strategy import Strategy
from trainer.simulation.game import Game, needs_own_run
from trainer.simulation.results import Results

_SHORTER = 10  # frequencies need far fewer rounds than wins do
_DOUBT = 0.4  # a clean sheet counts as this much of a wrong stay
_HANDS_IN_STEP = 0.37  # the covariance of two hands in one round, over a hand's variance (Wizard of Odds, appendix 4)


@dataclass(frozen=True)
class _Shoes:
    """The rounds of one way of playing."""

    weight: Floats  # of each moment
    held_by_cover: Floats  # at each level: the average bet, less the ramp's


class PlanEffects:
    def __init__(self, survey: Survey, strategy: Strategy, betting: Betting, called: Floats, progress: Progress):
        rules = strategy.rules
        self._survey, self._called = survey, called
        boxes = np.array([betting.hands(rules, level) for level in survey.levels.tolist()])
        self.hands = boxes / rules.boxes  # the survey is of the rules' boxes
        self.variance = boxes * (1 + _HANDS_IN_STEP * (boxes - 1))
        self._walks = self._rounds_below = 0.0

        def run(plan: Betting) -> Results:
            if not needs_own_run(plan, rules):
                return survey.results
            game = Game(strategy, replace(plan, ramp=within_limits(plan, rules)))
            return simulated(game, max(1, survey.results.rounds // _SHORTER), progress)

        planned = run(betting)
        self._planned = self._staying = self._shoes(planned)
        if (leave_below := betting.tactics.leave_below) is not None:
            staying = run(replace(betting, tactics=replace(betting.tactics, leave_below=None)))
            self._staying = self._shoes(staying)
            below = sum(each.rounds for count, each in staying.by_count.items() if count < leave_below)
            self._walks, self._rounds_below = planned.walks / planned.rounds, below / staying.rounds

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
        return (1 - staying) * self._planned.weight + staying * self._staying.weight

    def covered(self, bets: Floats, staying: float = 0.0) -> Floats:
        """Cover moves a bet only so far as the user spreads: it does nothing to one who never raises."""
        held = (1 - staying) * self._planned.held_by_cover + staying * self._staying.held_by_cover
        if not held.any():
            return bets
        least, weight, place = self._called.min(), self.weight(staying), self._survey.place
        raised, called_raise = np.maximum(bets - least, 0), self._called - least
        overall = weight @ raised[place] / max(float(weight @ called_raise[place]), 1e-12)
        spread = np.where(called_raise > 0, raised / np.maximum(called_raise, 1e-12), overall)
        return np.asarray(bets + held * spread)

    def _shoes(self, results: Results) -> _Shoes:
        survey = self._survey
        held = np.zeros(len(survey.levels))
        for place, level in enumerate(survey.levels.tolist()):
            if level in results.covered:
                held[place] = results.covered[level].bets / results.by_count[level].rounds - self._called[place]
        return _Shoes(survey.weight_in(results), held)
