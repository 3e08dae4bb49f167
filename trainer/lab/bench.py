"""The Lab's bench: the table on trial, and what has been found for it."""

from dataclasses import replace
from fractions import Fraction

from trainer.base.money import to_the_cent
from trainer.base.words import sentences
from trainer.counting.betting import Betting
from trainer.counting.sides import SidePlan
from trainer.game.rules import Rules
from trainer.history.store import Store
from trainer.library.carrying import is_same_count, plan_from_deck
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.table_words import new_start
from trainer.pricing.price import Priced
from trainer.profile import game_charts
from trainer.profile.options import LabOptions
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables
from trainer.simulation.proposal import Terms
from trainer.simulation.results import Results


def _plan_at(table: Table, setup: Setup) -> Betting:
    """Its plan in another game, with the same system. The usual ramp becomes that game's usual one."""
    betting = plan_from_deck(table.betting, table.setup.rules.deck, setup)
    return replace(betting, ramp=usual_ramp(setup)) if table.betting.ramp == usual_ramp(table.setup) else betting


def as_built_in(setup: Setup, preset: str) -> Setup:
    """A side bet belongs to the user's own table, and would flatter a game that is named without it."""
    return setup.with_game(preset, {"side_bets": "none"})


class Lab:
    """The user's settings change only with `adopt`, and their books only with `keep_bankroll`."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store = settings, store
        self.tables = SavedTables(settings, store)
        self._dealt: dict[str, Results] = {}  # by deal id
        self.trial: Table  # it has the name of the saved table that it began from, if it did
        self.preset: str  # the built-in game that was picked for it
        self.tried_bankroll: Fraction | None = None  # it is the same at every table, so it outlasts their trials
        self._real = settings.bankroll.amount if settings.bankroll.catch_up() else None
        self.revert()

    @property
    def bankroll(self) -> Fraction:
        return self.settings.bankroll.to_go_by(self.tried_bankroll)

    @property
    def has_example_bankroll(self) -> bool:
        return self.tried_bankroll is None and self.settings.bankroll.amount is None

    def try_bankroll(self, amount: Fraction | None) -> None:
        real = self.settings.bankroll.amount
        self.tried_bankroll = None if real is not None and amount == to_the_cent(real) else amount

    def keep_bankroll(self) -> None:
        """Makes the one on trial the real one."""
        if self.tried_bankroll is not None:
            self.settings.bankroll.set_today(self.tried_bankroll)
            self.tried_bankroll = None

    def go_back(self) -> None:
        self.tried_bankroll = None
        self.revert()

    @property
    def options(self) -> LabOptions:
        return self.settings.lab_options

    @property
    def on_trial(self) -> bool:
        """Whether anything differs from what the user trains."""
        return self.trial.id != self.settings.table.id

    def follow_settings(self) -> None:
        """The rules, plan, timing or bankroll on trial give way when the user's own have changed. Else they stay."""
        if (real := self.settings.bankroll).is_known and real.amount != self._real:
            self._real, self.tried_bankroll = real.amount, None
        was, own, trial, preset = self._own, self.settings.table, self.trial, self.preset
        if was == own:
            return
        self.revert()
        if trial.name or not is_same_count(was.setup.system, own.setup.system):
            return
        if _plan_at(was, own.setup) == own.betting != _plan_at(trial, own.setup):
            self.trial = trial
        self.try_sides((trial if was.setup.sides == own.setup.sides else own).setup.sides)
        if was.setup.rules == own.setup.rules:
            self.try_rules(trial.setup.rules)
            self.preset = preset
        else:
            self.try_rules(own.setup.rules)
        timed = trial if was.timing == own.timing else own
        self.trial = replace(self.trial, timing=timed.with_setup(self.trial.setup).timing.as_typed())

    def revert(self) -> None:
        self.trial = self._start = self._timed = self._planned = self._own = self.settings.table
        self.preset = ""

    def try_table(self, name: str) -> None:
        self.trial = self._start = self._timed = self._planned = self.tables.opened(name)
        self.preset = ""

    def try_preset(self, name: str) -> str:
        """With the user's own way of counting, and the seat, limits and plan on trial, but with no side bets."""
        if self.trial.name:
            self.revert()
        news = self.try_rules(as_built_in(self.trial.setup, name).rules)
        self.preset = name
        return news

    def try_rules(self, rules: Rules) -> str:
        """The chart and the plan's counts follow the rules, just as in Settings. Returns what the user must be told."""
        start, trial = self._start.setup, self.trial
        setup = game_charts.following_the_game(self.store, start, replace(start, rules=rules, sides=trial.setup.sides))
        if setup.chart != start.chart:
            setup = self.settings.with_saved_ticks(setup)
        # A plan and a pace go by the table that they were typed for, so that many small changes round them only once.
        if _plan_at(self._planned, trial.setup) != trial.betting:
            self._planned = trial
        trial = replace(trial, betting=_plan_at(self._planned, setup))
        if self._timed.with_setup(trial.setup).timing.as_typed() != trial.timing:
            self._timed = trial
        before, self.trial = (
            self.trial,
            replace(trial, setup=setup, timing=self._timed.with_setup(setup).timing.as_typed()),
        )
        news = sentences(game_charts.swap_in_words(trial.setup, setup), new_start(before, self.trial))
        return news and f"{news} This is only in the Lab's trial."

    def try_sides(self, sides: SidePlan) -> None:
        self.trial = replace(self.trial, setup=replace(self.trial.setup, sides=sides))

    def plan_to_keep(self) -> Betting | None:
        """The plan on trial, if a change of tables would lose it."""
        self.follow_settings()
        trial, own = self.trial, self.settings.setup
        if trial.betting == _plan_at(self._start, trial.setup) or not is_same_count(trial.setup.system, own.system):
            return None
        return plan_from_deck(trial.betting, trial.setup.rules.deck, own)

    def adopt(self) -> str:
        """Makes the trial what the user trains. Returns what they must be told."""
        settings, trial, start, news = self.settings, self.trial, self._start, ""
        if trial.name:
            self._start = trial  # so that the plan is not also kept as one that would be lost
            try:
                news = self.tables.choose(trial.name)
            finally:
                self._start = start
        if (setup := replace(settings.setup, rules=trial.setup.rules, sides=trial.setup.sides)) != settings.setup:
            settings.set_setup(setup)
        if trial.betting != settings.betting:
            settings.set_betting(trial.betting)
        if trial.timing != settings.table.timing:
            settings.set_timing(trial.timing)
        self.revert()
        return news

    def priced(self, table: Table) -> Priced | None:
        """The best so far for the trial or for the user's own table, and never the figures of another."""
        results = self._dealt.get(table.deal_id)
        return Priced(table, results) if results else None

    def take(self, found: Priced) -> None:
        """A run that starts again does not replace a sharper one, until it is complete."""
        known, wanted = self.priced(found.table), (self.trial.deal_id, self.settings.table.deal_id)
        if not known or known.results.rounds <= found.results.rounds or found.results.rounds == self.options.rounds:
            self._dealt[found.table.deal_id] = found.results
        self._dealt = {deal: results for deal, results in self._dealt.items() if deal in wanted}

    @property
    def terms(self) -> Terms:
        options = self.options
        top_bet = options.top_bet or self.trial.top_bet
        return Terms(float(self.bankroll), float(options.risk), top_bet, options.sit_out, options.may_leave)
