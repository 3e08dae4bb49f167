"""The pricing of known faults, beside the simulator playing with them."""

from functools import cache

import numpy as np
import pytest

from tests.readiness.learners import FEW_ROUNDS, learner, logged
from trainer.counting.betting import Betting
from trainer.counting.derived import silently
from trainer.counting.ramp import Ramp
from trainer.game.hand import total
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.runs import Deal
from trainer.readiness.beliefs import Beliefs, Miscounts
from trainer.readiness.drawn_user import DrawnUser, Pricing
from trainer.readiness.hand_costs import hand_costs
from trainer.readiness.measuring import measure
from trainer.readiness.plan_effects import PlanEffects
from trainer.readiness.play_errors import PlayErrors
from trainer.readiness.runs import Runs
from trainer.readiness.survey import Survey
from trainer.simulation.game import Errors


class Surveyed:
    def __init__(self, setup):
        self.strategy = strategy_for(setup)
        self.runs = Runs(Table(setup, Betting(Ramp())), Deal(FEW_ROUNDS), silently)
        self.survey = Survey(self.strategy, self.runs.flat())
        self.costs = hand_costs(self.strategy, self.survey)
        self.ramp = Ramp.usual(setup.system, setup.rules.decks)
        self.bets = np.array([float(self.ramp.units(level)) for level in self.survey.levels.tolist()])
        plan = PlanEffects(self.survey, self.runs, Betting(self.ramp), self.bets)
        self.pricing = Pricing(self.survey, self.strategy, self.costs, plan)
        self.perfect = self.survey.results.priced(self.ramp).mean

    def win(self, miscounts):
        return self.pricing.price(DrawnUser(self.bets, miscounts), self.survey.advantage()).win


@cache
def surveyed(game="shoe-s17"):
    return Surveyed(Setup.default().with_game(game))


@pytest.mark.parametrize("name", ["shoe-s17", "single-deck"])
def test_a_faultless_user_wins_what_was_dealt_and_a_wrong_count_never_pays(name):
    game = surveyed(name)
    assert game.win(Miscounts()) == pytest.approx(game.perfect, rel=1e-3)
    survey, costs = game.survey, game.costs
    believed = [survey.places(survey.levels[survey.place] + off) for off in (-2, 0, 2)]
    by_error = [survey.weight @ (costs.worth[each] * costs.blends).sum(axis=1) for each in believed]
    assert by_error[0] < by_error[1] > by_error[2]


@pytest.mark.parametrize(
    ("errors", "miscounts"),
    [
        (Errors(slip_rate=0.02, slips=(-2, 1)), Miscounts(0.02, {-2: 0.5, 1: 0.5})),
        (Errors(tray_bias=52), Miscounts(extra_decks={1: 1})),
        (Errors(division_rate=0.5), Miscounts(off_by={-1: 0.25, 1: 0.25})),
    ],
    ids=["slips", "tray", "division"],
)
def test_miscounts_cost_what_they_cost_the_simulator(errors, miscounts):
    game = surveyed()
    dealt = game.survey.results.beats(game.ramp, game.runs.of(Betting(Ramp()), errors), game.ramp)
    allowed = 3 * dealt.standard_error + 0.02 * game.perfect
    assert game.perfect - game.win(miscounts) == pytest.approx(dealt.mean, abs=allowed)


def test_a_rare_slip_costs_in_proportion_to_its_rate():
    game = surveyed()
    once, twice = (game.win(Miscounts()) - game.win(Miscounts(rate, {-1: 0.5, 1: 0.5})) for rate in (1e-5, 2e-5))
    assert 0 < once < 0.001 * game.perfect
    assert twice == pytest.approx(2 * once, rel=0.01)


@pytest.mark.parametrize("miscounts", [Miscounts(0.3, {8: 1}, {-2: 1}, {1: 0.9}), Miscounts(0.01, {0.3: 0.5, -7: 0.5})])
def test_however_lost_the_user_is_each_round_is_bet_once(miscounts):
    game = surveyed()
    for shares in Beliefs(game.survey, game.strategy).regroup(game.survey.weight, miscounts).values():
        assert (shares.sum(), shares.min() > -1e-9) == (pytest.approx(1), True)


def test_misses_that_keep_to_one_family_cast_little_doubt_on_the_others():
    game, setup = surveyed(), Setup.default()
    plain = [each for each in game.costs.decisions if total(each.situation.cards) == (19, False)]
    rng = np.random.default_rng(0)

    def feared(rows):
        plays = PlayErrors(measure(logged(rows), Table(setup, Betting(game.ramp))).plays, game.strategy, plain)
        return np.mean([plays.draw(rng)[0].sum() for _ in range(1000)])

    right = learner()
    others = [place for place, row in enumerate(right) if row[0] == "play"][::41]
    scattered = [
        (*row[:3], "surrender", *row[4:]) if place in others and row[2] != "stand" else row
        for place, row in enumerate(right)
    ]
    assert feared(learner(swap_every=31)) < 0.5 * feared(scattered)
