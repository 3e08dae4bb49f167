"""Draws many users who fit the answers, and prices each in the surveyed game. Their spread is the likely range."""

from dataclasses import dataclass, replace

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.coach.readiness.bet_errors import BetErrors
from trainer.coach.readiness.count_errors import CountErrors
from trainer.coach.readiness.hand_costs import hand_costs
from trainer.coach.readiness.measuring import Sample
from trainer.coach.readiness.plan_effects import PlanEffects
from trainer.coach.readiness.play_errors import PlayErrors
from trainer.coach.readiness.result import Gain, Readiness
from trainer.coach.readiness.survey import perfect_results, survey_of
from trainer.counting.betting import Betting
from trainer.counting.derived import Progress
from trainer.counting.strategy import Strategy
from trainer.drills.skills import Skill

USERS = 300
RANGE = (0.05, 0.95)
_SIMULATING = 0.8  # of the time, where the game is not yet cached
# The pricing is approximate. These are its standard errors: of a perfect counter's win, and of the gap to it.
_MODEL_ERROR = 0.015
_MODEL_ERROR_OF_GAP = 0.05


@dataclass(frozen=True)
class _Priced:
    """One drawn user, in units a round."""

    perfect: float
    win: float
    swings: float
    mended: dict[str, float]  # the win with each skill made perfect


class _Users:
    def __init__(self, sample: Sample, strategy: Strategy, betting: Betting, progress: Progress, rounds: int | None):
        results = perfect_results(strategy, betting.options.ace_side_count, rounds, progress)
        self.rng = np.random.default_rng(0)
        self.survey = survey = survey_of(strategy, results)
        costs = hand_costs(strategy, survey)
        self._moments = np.arange(len(survey.place))
        self._play_by_level = costs.worth - costs.worth[survey.place, self._moments]
        self._counting = CountErrors(sample, strategy, self.rng)
        self._betting = BetErrors(sample.bets, strategy.rules, betting, survey.levels)
        self._playing = PlayErrors([*sample.plays, *sample.insurances], strategy, costs.decisions)
        self._plan = PlanEffects(survey, strategy, betting, self._betting.called, lambda _: progress(1))
        self._leavings = None if betting.tactics.leave_below is None else sample.leavings
        self._count_skills = [Skill.RUNNING_COUNT]
        if strategy.system.divisor:
            self._count_skills += [Skill.TRAY, Skill.TRUE_COUNT]

    def perfect(self, advantage: Floats) -> float:
        stakes = self._plan.hands * self._plan.covered(self._betting.called)
        return float(self._plan.weight() @ (stakes[self.survey.place] * advantage))

    def _squares(self, believed: Ints, bets: Floats, staying: float) -> float:
        squares = self._plan.variance * self._plan.covered(bets, staying) ** 2
        return max(float(self._plan.weight(staying) @ squares[believed]), 1e-12)

    def draw(self) -> _Priced:
        survey, called = self.survey, self._betting.called
        advantage = survey.advantage(self.rng)
        miscounts = self._counting.draw(survey)
        believed = self._counting.believed(survey, miscounts)
        bets = self._betting.draw(self.rng)
        misplays, wrong_insurance = self._playing.draw(self.rng)
        leaks = misplays + wrong_insurance
        staying = self._plan.draw_staying(self._leavings or (), self.rng)

        def win(believed: Ints, bets: Floats, leaks: Floats, staying: float = staying) -> float:
            for_a_unit = advantage + self._play_by_level[believed, self._moments] - leaks[survey.place]
            stakes = self._plan.hands * self._plan.covered(bets, staying)
            return float(self._plan.weight(staying) @ (stakes[believed] * for_a_unit))

        mended: dict[str, float] = {
            skill: win(self._counting.believed(survey, miscounts, skill), bets, leaks) for skill in self._count_skills
        }
        mended[Skill.PLAY] = win(believed, bets, wrong_insurance)
        mended[Skill.INSURANCE] = win(believed, bets, misplays)
        mended[Skill.BET] = win(believed, called, leaks)
        if self._leavings is not None:
            mended[Skill.LEAVE] = win(believed, bets, leaks, staying=0.0)
        swings = np.sqrt(self._squares(believed, bets, staying) / self._squares(survey.place, called, 0.0))
        return _Priced(self.perfect(advantage), win(believed, bets, leaks), float(swings), mended)


def estimate(
    about: Readiness, sample: Sample, strategy: Strategy, betting: Betting, progress: Progress, rounds: int | None
) -> Readiness:
    """Fills in the figures of `about`."""
    progress(0)
    users = _Users(sample, strategy, betting, lambda share: progress(_SIMULATING * share), rounds)
    drawn = []
    for done in range(USERS):
        progress(_SIMULATING + (1 - _SIMULATING) * done / USERS)
        drawn.append(users.draw())
    perfect = users.perfect(users.survey.advantage())
    perfects = np.array([user.perfect for user in drawn])
    wins = np.array([user.win for user in drawn])
    least, most = np.quantile(perfects, RANGE)
    result = replace(
        about,
        rounds=users.survey.results.rounds,
        perfect=100 * perfect,
        perfect_margin=100 * float(most - least) / 2,
        unit=float(betting.options.unit),
        win=100 * (perfect + float(np.median(wins - perfects))),
        swings=float(np.median([user.swings for user in drawn])),
        table_plays=sum(play.at_table for play in sample.plays),
    )
    if least <= 0 or perfect <= 0:
        return result

    shares = wins / np.maximum(perfects, least / 2)
    kept = result.win / result.perfect
    model_error = _MODEL_ERROR + _MODEL_ERROR_OF_GAP * abs(1 - kept)
    low, high = np.quantile(users.rng.normal(shares, model_error, (20, USERS)), RANGE)
    evidence = sample.evidence()
    gains = []
    for skill in drawn[0].mended:
        regained = (np.array([user.mended[skill] for user in drawn]) - wins) / perfect
        at_least, usual = np.quantile(regained, (RANGE[0], 0.5)).tolist()
        gains.append(Gain(str(skill), usual, usual - at_least, evidence[skill]))
    gains.sort(key=lambda gain: (not gain.is_clear, -gain.share))
    return replace(result, kept=kept, low=min(float(low), kept), high=max(float(high), kept), gains=gains)
