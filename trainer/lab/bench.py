"""The Lab's bench: its options, the ramp on trial, and the last run of the user's own game."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.profile.lab_options import LabOptions
from trainer.profile.rule_sets import RuleSets
from trainer.profile.settings import Settings
from trainer.simulation.game import hands_by_count
from trainer.simulation.proposal import Terms, walk_of
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk


def within_limits(betting: Betting, rules: Rules) -> Ramp:
    """The units that the table lets the user bet."""
    low, high = rules.table_min / betting.options.unit, rules.table_max / betting.options.unit
    steps = tuple((count, units and min(max(units, low), high)) for count, units in betting.ramp.steps)
    return replace(betting.ramp, steps=steps)


class Lab:
    def __init__(self, settings: Settings, rule_sets: RuleSets) -> None:
        self.settings, self.rule_sets = settings, rule_sets
        self.betting = self._own = settings.betting
        self.results: Results | None = None
        self._system, self._ran_for = settings.setup.system, self.conditions()

    @property
    def options(self) -> LabOptions:
        return self.settings.lab_options

    def follow_settings(self) -> None:
        """The ramp on trial gives way when the user's own has changed."""
        if (self._own, self._system) != (self.settings.betting, self.settings.setup.system):
            self.revert()

    def revert(self) -> None:
        self.betting = self._own = self.settings.betting
        self._system = self.settings.setup.system

    def try_out(self, ramp: Ramp, unit: Fraction) -> None:
        self.betting = replace(self.betting, ramp=ramp, options=replace(self.betting.options, unit=unit))

    def try_tactics(self, tactics: Tactics) -> None:
        self.betting = replace(self.betting, tactics=tactics)

    def adopt(self) -> None:
        betting = self.betting
        self.settings.set_ramp(betting.ramp)
        self.settings.set_bet_options(betting.options)
        self.settings.set_tactics(betting.tactics)
        self.revert()

    def conditions(self) -> object:
        return self._conditions_of(self.betting)

    def _conditions_of(self, betting: Betting) -> object:
        """What a run depends on. The units and the limits only price it, unless cover ties each bet to the last."""
        setup = self.settings.setup
        rules = replace(setup.rules, table_min=Rules().table_min, table_max=Rules().table_max)
        covered_steps = within_limits(betting, setup.rules).steps if betting.tactics.cover else None
        plan = hands_by_count(betting, rules), betting.tactics, covered_steps
        return replace(setup, rules=rules), betting.options.ace_side_count, plan

    @property
    def prices_own_plan(self) -> bool:
        """Whether the run can price the plan that the user trains, as well as the one on trial."""
        return self._ran_for == self._conditions_of(self.settings.betting)

    def begin(self) -> None:
        self.results, self._ran_for = None, self.conditions()

    @property
    def stale(self) -> bool:
        return self._ran_for != self.conditions()

    @property
    def placed(self) -> Ramp:
        return within_limits(self.betting, self.settings.setup.rules)

    @property
    def own_placed(self) -> Ramp:
        return within_limits(self.settings.betting, self.settings.setup.rules)

    @property
    def rounds(self) -> int:
        return self.options.millions * 1_000_000

    @property
    def terms(self) -> Terms:
        options, rules = self.options, self.settings.setup.rules
        limits = rules.table_min, rules.table_max
        hands_of = self.betting.ramp if self.betting.ramp.hands else None
        return Terms(float(options.bankroll), float(options.risk), *limits, options.spread, options.sit_out, hands_of)

    def walk(self, figures: Figures) -> Walk:
        return walk_of(figures, self.betting.options.unit, float(self.options.bankroll))
