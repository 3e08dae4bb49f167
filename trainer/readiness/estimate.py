"""Draws many users who fit the answers, and prices each in the surveyed game. Their spread is the likely range."""

from dataclasses import replace

import numpy as np

from trainer.counting.derived import Progress
from trainer.drills.skills import Skill
from trainer.library.table import Table
from trainer.pricing.runs import Deal
from trainer.readiness.bet_errors import BetErrors
from trainer.readiness.correction import PlanCheck
from trainer.readiness.count_errors import CountErrors
from trainer.readiness.drawn_user import DrawnUser, PricedUser, Pricing
from trainer.readiness.hand_costs import hand_costs
from trainer.readiness.plan_effects import PlanEffects, ways_of
from trainer.readiness.play_errors import PlayErrors
from trainer.readiness.result import Gain, Readiness
from trainer.readiness.runs import Runs
from trainer.readiness.sample import Sample
from trainer.readiness.survey import Survey
from trainer.simulation.game import needs_own_run

USERS = 300
RANGE = (0.05, 0.95)
_SIMULATING = 0.6  # of the time, where the game is not yet cached
# The pricing is approximate. These are its standard errors: of a perfect counter's win, and of the gap to it.
_MODEL_ERROR = 0.015
_MODEL_ERROR_OF_GAP = 0.05


class _Users:
    def __init__(self, sample: Sample, runs: Runs) -> None:
        strategy, betting = runs.strategy, runs.table.betting
        self.rng = rng = np.random.default_rng(runs.deal.seed)
        self.survey = survey = Survey(strategy, runs.flat())
        costs = hand_costs(strategy, survey)
        self._sample = sample
        self._counting = CountErrors(sample, strategy, rng)
        self._betting = BetErrors(sample.bets, strategy.rules, betting, survey.levels)
        playing = PlayErrors([*sample.plays, *sample.insurances], strategy, costs.decisions)
        self._plan = plan = PlanEffects(survey, runs, betting, self._betting.called)
        self._pricing = Pricing(survey, strategy, costs, plan)
        self._bets = [self._betting.draw(rng) for _ in range(USERS)]
        stakes = plan.hands * plan.called * np.bincount(survey.place, plan.weight(), len(survey.levels))
        self._leaks = playing.spread(rng, USERS, stakes)
        self._check = PlanCheck(plan, self._pricing, runs, np.median(self._bets, axis=0), self._counting.typical())
        self.perfect = self._pricing.perfect(survey.advantage()) + self._check.perfect
        self.perfect_squares = self._pricing.price(DrawnUser(plan.called), survey.advantage()).squares

    def draw(self, number: int) -> tuple[float, PricedUser]:
        """A perfect counter's win and a user's, in a game that fits the simulated rounds."""
        advantage = self.survey.advantage(self.rng)
        staying = self._plan.draw_staying(self._sample, self.rng)
        user = DrawnUser(self._bets[number], self._counting.draw(), *self._leaks[number], staying)
        priced = self._check.corrected(self._pricing.price(user, advantage), staying, self.rng)
        share = self._plan.pace(staying) * self._plan.draw_joining(self._sample, self.rng)
        return self._pricing.perfect(advantage) + self._check.perfect, self._in_the_plans_time(priced, share)

    def _in_the_plans_time(self, priced: PricedUser, share: float) -> PricedUser:
        """For a user who gets this share of the rounds that the plan would give in the same time."""
        mended = {skill: win * (1 if skill == Skill.LEAVE else share) for skill, win in priced.mended.items()}
        if self._plan.back_counts:
            mended[Skill.JOIN] = mended.pop(Skill.LEAVE)
        return PricedUser(priced.win * share, max(priced.squares * share, 1e-12), mended)


def estimate(about: Readiness, sample: Sample, table: Table, deal: Deal, progress: Progress) -> Readiness:
    """Fills in the figures of `about`."""
    progress(0)
    plans = sum(needs_own_run(way, table.setup.rules) for way in ways_of(table.betting))
    runs = Runs(table, deal, lambda share: progress(_SIMULATING * share), expected=1 + bool(plans) + 2 * plans)
    priced, users = runs.perfect.figures, _Users(sample, runs)
    pairs = []
    for done in range(USERS):
        progress(_SIMULATING + (1 - _SIMULATING) * done / USERS)
        pairs.append(users.draw(done))
    perfect, drawn = users.perfect, [user for _, user in pairs]
    perfects = np.array([perfect for perfect, _ in pairs])
    wins = np.array([user.win for user in drawn])
    least = np.quantile(perfects, RANGE[0])
    gap = float(np.median(wins - perfects))
    result = replace(
        about,
        rounds=priced.rounds,
        perfect=100 * priced.mean,
        unit=float(table.unit),
        rounds_per_hour=None if table.deals_to_nobody else runs.perfect.hour.rounds,
        win=100 * (priced.mean + gap),
        swings=float(np.sqrt(np.median([user.squares for user in drawn]) / users.perfect_squares)),
        table_plays=sum(play.at_table for play in sample.plays),
    )
    if min(least, perfect, priced.mean) <= 0:
        return result

    shares = wins / np.maximum(perfects, least / 2)
    kept = 1 + gap / perfect
    model_error = _MODEL_ERROR + _MODEL_ERROR_OF_GAP * abs(1 - kept)
    low, high = np.quantile(users.rng.normal(shares, model_error, (20, USERS)), RANGE)
    evidence = sample.evidence()
    gains = []
    for skill in drawn[0].mended:
        regained = (np.array([user.mended[skill] for user in drawn]) - wins) / perfect
        at_least, usual = np.quantile(regained, (RANGE[0], 0.5)).tolist()
        gains.append(Gain(str(skill), usual, usual - at_least, evidence[skill]))
    gains.sort(key=lambda gain: (not gain.is_clear, -gain.share))
    low, high = min(float(low), kept), max(float(high), kept)
    return replace(result, win=kept * result.perfect, kept=kept, low=low, high=high, gains=gains)
