"""The Lab's bench: its options, the ramp on trial, and the last run of the user's own game."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.profile.lab_options import LabOptions
from trainer.profile.rule_sets import RuleSets
from trainer.profile.settings import Settings
from trainer.simulation.proposal import Terms, walk_of
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk


def within_limits(betting: Betting, rules: Rules) -> Ramp:
    """The units that the table lets the user bet."""
    low, high = rules.table_min / betting.options.unit, rules.table_max / betting.options.unit
    return Ramp(tuple((count, units and min(max(units, low), high)) for count, units in betting.ramp.steps))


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
        self.betting = Betting(ramp, replace(self.betting.options, unit=unit))

    def adopt(self) -> None:
        betting = self.betting
        self.settings.set_ramp(betting.ramp)
        self.settings.set_bet_options(betting.options)
        self.revert()

    def conditions(self) -> tuple[Setup, bool]:
        """What a run depends on. The limits only price it."""
        setup = self.settings.setup
        rules = replace(setup.rules, table_min=Rules().table_min, table_max=Rules().table_max)
        return replace(setup, rules=rules), self.betting.options.ace_side_count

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
        return Terms(float(options.bankroll), float(options.risk), *limits, options.spread, options.sit_out)

    def walk(self, figures: Figures) -> Walk:
        return walk_of(figures, self.betting.options.unit, float(self.options.bankroll))
