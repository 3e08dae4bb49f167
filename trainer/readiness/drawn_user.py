"""What one user, whose every fault is known, wins in the surveyed game."""

from dataclasses import dataclass, field, replace

import numpy as np

from trainer.analysis.hands import Floats
from trainer.counting.strategy import Strategy
from trainer.drills.skills import Skill
from trainer.readiness.beliefs import Beliefs, Miscounts
from trainer.readiness.hand_costs import HandCosts
from trainer.readiness.plan_effects import PlanEffects
from trainer.readiness.survey import Survey

_ADVANTAGE, _MISPLAYS, _INSURANCE, _RICHNESS = 0, 1, 2, slice(3, None)  # the columns that are carried to each level


@dataclass(frozen=True)
class DrawnUser:
    """The arrays go by level."""

    bets: Floats
    miscounts: Miscounts = field(default_factory=Miscounts)
    misplays: Floats | None = None  # their cost, in first bets a round
    wrong_insurance: Floats | None = None
    staying: float = 0.0  # the share of rounds that they play like someone who never leaves


@dataclass(frozen=True)
class PricedUser:
    """In units a round."""

    win: float
    squares: float  # in proportion to the variance
    mended: dict[str, float]  # the win with each skill made perfect


class Pricing:
    def __init__(self, survey: Survey, strategy: Strategy, costs: HandCosts, plan: PlanEffects) -> None:
        self._survey, self._costs, self._plan = survey, costs, plan
        self._beliefs = Beliefs(survey, strategy)
        self._right_play = (costs.worth[survey.place] * costs.blends).sum(axis=1)
        self._count_skills = [Skill.RUNNING_COUNT]
        if strategy.system.divisor:
            self._count_skills += [Skill.TRAY, Skill.TRUE_COUNT]

    def perfect(self, advantage: Floats, staying: float = 0.0) -> float:
        plan = self._plan
        stakes = plan.hands * plan.covered(plan.called, staying)
        return float(plan.weight(staying) @ (stakes[self._survey.place] * advantage))

    def price(self, user: DrawnUser, advantage: Floats) -> PricedUser:
        plan, place = self._plan, self._survey.place
        leaks = [
            np.zeros(len(place)) if each is None else each[place] for each in (user.misplays, user.wrong_insurance)
        ]
        columns = np.column_stack([advantage - self._right_play, *leaks, self._costs.blends])
        by_belief = self._beliefs.regroup(plan.weight(user.staying)[:, None] * columns, user.miscounts)
        own, bets = by_belief[""], plan.covered(user.bets, user.staying)

        win = self._win(own, bets)
        mended: dict[str, float] = {skill: self._win(by_belief[skill], bets) for skill in self._count_skills}
        mended[Skill.PLAY] = win + float(plan.hands * bets @ own[:, _MISPLAYS])
        mended[Skill.INSURANCE] = win + float(plan.hands * bets @ own[:, _INSURANCE])
        mended[Skill.BET] = self._win(own, plan.covered(plan.called, user.staying))
        if plan.leaves:
            mended[Skill.LEAVE] = self.price(replace(user, staying=0.0), advantage).win if user.staying else win
        return PricedUser(win, max(float(plan.variance * bets**2 @ own[:, _RICHNESS].sum(axis=1)), 1e-12), mended)

    def _win(self, by_level: Floats, bets: Floats) -> float:
        plays = (self._costs.worth * by_level[:, _RICHNESS]).sum(axis=1)
        for_a_unit = by_level[:, _ADVANTAGE] + plays - by_level[:, _MISPLAYS] - by_level[:, _INSURANCE]
        return float(self._plan.hands * bets @ for_a_unit)
