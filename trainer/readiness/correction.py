"""Holds the pricing of a plan to the simulator.

Cover and leaving hang on what went before, which the pricing of single moments only comes near. So the simulator also
deals the plan to a counter who bets and miscounts as the user typically does, and the difference corrects every user.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from trainer.analysis.hands import Floats
from trainer.drills.skills import Skill
from trainer.readiness.beliefs import Miscounts
from trainer.readiness.drawn_user import DrawnUser, PricedUser, Pricing
from trainer.readiness.plan_effects import PlanEffects, Way
from trainer.readiness.runs import Runs
from trainer.simulation.game import Errors

_DEALT_SKILLS = (Skill.RUNNING_COUNT, Skill.TRAY, Skill.TRUE_COUNT, Skill.BET)


@dataclass(frozen=True)
class _Correction:
    """What the simulator found, less what the pricing said, in units a round."""

    perfect: float = 0.0
    faults: float = 0.0
    faults_error: float = 0.0


class PlanCheck:
    def __init__(
        self, plan: PlanEffects, pricing: Pricing, runs: Runs, bets: Floats, typical: tuple[Errors, Miscounts]
    ) -> None:
        errors, miscounts = typical
        advantage = plan.survey.advantage()

        def correction(way: Way, staying: float) -> _Correction:
            if way.results is plan.survey.results:
                return _Correction()
            perfect = pricing.perfect(advantage, staying)
            said = pricing.price(DrawnUser(bets, miscounts, staying=staying), advantage).win - perfect
            ramp = plan.ramp_of(bets)
            found = runs.of(replace(way.betting, ramp=ramp), errors).beats(ramp, way.results, way.betting.ramp)
            dealt = way.results.priced(way.betting.ramp).mean
            return _Correction(dealt - perfect, found.mean - said, found.standard_error)

        self._planned = correction(plan.planned, 0.0)
        self._staying = correction(plan.staying, 1.0) if plan.leaves else self._planned
        self.perfect = self._planned.perfect

    def corrected(self, priced: PricedUser, staying: float, rng: np.random.Generator) -> PricedUser:
        """A mended skill sheds its part of the correction for faults, by how much of their cost it is."""
        luck = rng.standard_normal()
        planned, stayed = (each.faults + luck * each.faults_error for each in (self._planned, self._staying))
        faults = (1 - staying) * planned + staying * stayed
        shift = (1 - staying) * self._planned.perfect + staying * self._staying.perfect + faults
        sizes = {skill: abs(win - priced.win) for skill, win in priced.mended.items() if skill in _DEALT_SKILLS}
        whole = max(math.fsum(sizes.values()), abs(faults), 1e-12)
        mended = {skill: win + shift - faults * sizes.get(skill, 0) / whole for skill, win in priced.mended.items()}
        if Skill.LEAVE in mended:
            mended[Skill.LEAVE] = priced.mended[Skill.LEAVE] + self._planned.perfect + planned
        return PricedUser(priced.win + shift, priced.squares, mended)
