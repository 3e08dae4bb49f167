"""The Lab's bench: the table and the plan on trial, and what has been found for them."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import Betting, within_limits
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.history.store import Store
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.pricing.pace import rounds_per_hour
from trainer.profile import game_charts
from trainer.profile.options import LabOptions
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables
from trainer.simulation.game import COUNTS, hands_by_count
from trainer.simulation.proposal import Terms, walk_of
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk


def plan_as_dealt(betting: Betting, rules: Rules) -> object:
    """What of a plan a run depends on. The units and the limits only price it, unless cover ties a bet to the last."""
    covered_steps = within_limits(betting, rules).steps if betting.tactics.cover else None
    # Beside other players, a round that is sat out has fewer cards in it.
    sits_out = rules.players > 1 and not all(units for _, units in betting.ramp.steps)
    sat_out = [count for count in COUNTS if not betting.ramp.units(count)] if sits_out else []
    tactics = betting.tactics.to_data()
    return hands_by_count(betting, rules), tactics, covered_steps, sat_out, betting.options.ace_side_count


def without_limits(rules: Rules) -> Rules:
    return replace(rules, table_min=Rules().table_min, table_max=Rules().table_max)


def _conditions_of(setup: Setup, betting: Betting) -> object:
    return replace(setup, rules=without_limits(setup.rules)), plan_as_dealt(betting, setup.rules)


class Lab:
    """`setup` and `betting` are on trial: the user's settings change only with `adopt`."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self._store = settings, store
        self.tables = SavedTables(settings, store)
        self._found: tuple[object, Results] | None = None
        self._found_for_own: tuple[object, Results] | None = None
        self._own: tuple[Setup, Betting]
        self.preset: str
        self.setup: Setup
        self.betting: Betting
        self.revert()

    @property
    def options(self) -> LabOptions:
        return self.settings.lab_options

    @property
    def pace(self) -> int:
        """In rounds an hour."""
        return rounds_per_hour(self.options, self.setup, self.betting)

    @property
    def on_trial(self) -> bool:
        """Whether anything differs from what the user trains."""
        return (self.setup, self.betting) != (self.settings.setup, self.settings.betting)

    def follow_settings(self) -> None:
        """The rules or the plan on trial give way when the user's own have changed. Otherwise they stay."""
        (setup, betting), settings = self._own, self.settings
        if (setup, betting) == (settings.setup, settings.betting):
            return
        table, preset, trial, plan = self.table, self.preset, self.setup, self.betting
        self.revert()
        if table or setup.system != settings.setup.system:
            return
        if betting == settings.betting != plan:
            self.setup, self.betting = trial, plan
        if setup.rules == settings.setup.rules:
            self.try_rules(trial.rules)
            self.preset = preset
        else:
            self.try_rules(settings.setup.rules)

    def revert(self) -> None:
        self.table = ""  # the saved table that the trial began from, if not from the user's settings
        self.preset = ""  # the built-in game that was picked for it
        self._own = self._start = self.settings.setup, self.settings.betting
        self.setup, self.betting = self._own

    def try_table(self, name: str) -> None:
        self._start = self.tables.opened(name)
        self.setup, self.betting = self._start
        self.table, self.preset = name, ""

    def try_preset(self, name: str) -> None:
        """With the user's own way of counting, and the seat, limits and plan on trial."""
        if self.table:
            self.revert()
        self.try_rules(self.setup.with_game(name).rules)
        self.preset = name

    def try_rules(self, rules: Rules) -> None:
        """The chart and the usual ramp follow the rules, just as they would in Settings."""
        start = self._start[0]
        setup = game_charts.following_the_game(self._store, start, replace(start, rules=rules))
        if setup.chart != start.chart:
            setup = self.settings.with_saved_ticks(setup)
        if self.betting.ramp == usual_ramp(self.setup):
            self.betting = replace(self.betting, ramp=usual_ramp(setup))
        self.setup = setup

    def try_out(self, ramp: Ramp, unit: Fraction) -> None:
        self.betting = replace(self.betting, ramp=ramp, options=replace(self.betting.options, unit=unit))

    def try_tactics(self, tactics: Tactics) -> None:
        self.betting = replace(self.betting, tactics=tactics)

    def plan_to_keep(self) -> Betting | None:
        """The plan on trial, if a change of tables would lose it."""
        self.follow_settings()
        edited = self.betting != self._start[1] and self.setup.system == self.settings.setup.system
        return self.betting if edited else None

    def adopt(self) -> str:
        """Makes the trial what the user trains. Returns what they must be told."""
        settings, table, rules, betting = self.settings, self.table, self.setup.rules, self.betting
        news, start = "", self._start
        if table:
            self._start = self.setup, betting  # so that the plan is not also kept as one that would be lost
            try:
                news = self.tables.choose(table)
            finally:
                self._start = start
        if rules != settings.setup.rules:
            settings.set_setup(replace(settings.setup, rules=rules))
        if betting != settings.betting:
            settings.adopt_ramp(betting.ramp)
            settings.set_bet_options(betting.options)
            settings.set_tactics(betting.tactics)
        self.revert()
        return news

    def conditions(self) -> object:
        """What a run of the trial depends on."""
        return _conditions_of(self.setup, self.betting)

    def own_conditions(self) -> object:
        return _conditions_of(self.settings.setup, self.settings.betting)

    @property
    def results(self) -> Results | None:
        """The best so far for what is on trial, and never those of another game."""
        return self._found[1] if self._found and self._found[0] == self.conditions() else None

    @results.setter
    def results(self, results: Results | None) -> None:
        self._found = (self.conditions(), results) if results else None
        if self.prices_own_plan:
            self._found_for_own = self._found

    @property
    def own_results(self) -> Results | None:
        """For what the user trains, if that has been dealt."""
        found = self._found_for_own
        return found[1] if found and found[0] == self.own_conditions() else None

    @own_results.setter
    def own_results(self, results: Results | None) -> None:
        self._found_for_own = (self.own_conditions(), results) if results else None

    @property
    def prices_own_plan(self) -> bool:
        """Whether the run can price the plan that the user trains, as well as the one on trial."""
        return self.conditions() == self.own_conditions()

    @property
    def placed(self) -> Ramp:
        return within_limits(self.betting, self.setup.rules)

    @property
    def own_placed(self) -> Ramp:
        return within_limits(self.settings.betting, self.settings.setup.rules)

    @property
    def rounds(self) -> int:
        return self.options.millions * 1_000_000

    @property
    def terms(self) -> Terms:
        options, rules = self.options, self.setup.rules
        limits = rules.table_min, rules.table_max
        return Terms(float(options.bankroll), float(options.risk), *limits, options.spread, options.sit_out)

    def walk(self, figures: Figures) -> Walk:
        return walk_of(figures, self.betting.options.unit, float(self.options.bankroll))
