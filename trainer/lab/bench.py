"""The Lab's bench: its options, the ramp on trial, and the last run of the user's own game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.options import Amount, Choice, Flag, Whole, option, values_of, with_values
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.profile.profile import Profile
from trainer.simulation.proposal import Terms, walk_of
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk

_KEY = "lab"
_LENGTHS = {millions: f"{millions} million" for millions in (2, 20, 100, 500)}


@dataclass(frozen=True)
class LabOptions:
    # fmt: off
    millions: int = option(100, Choice(_LENGTHS), "Rounds", "Four times the rounds halve the error.")
    rounds_per_hour: int = option(80, Whole(10, 500, step=10), "Rounds an hour",
        "About 60 at a full table, and 200 alone with the dealer.")
    bankroll: Fraction = option(Fraction(20_000), Amount(Fraction(1), Fraction(10**9)), "Bankroll",
        "All the money that you have set aside for the game.")
    trip_bankroll: Fraction = option(Fraction(2000), Amount(Fraction(1), Fraction(10**9)), "Trip money",
        "What you take along on one trip.")
    trip_hours: int = option(16, Whole(1, 1000, "hours"), "Trip length", "Hours at the table on one trip.")
    hours: int = option(500, Whole(10, 10_000, "hours", step=50), "Look ahead", "How far the picture goes.")
    risk: Fraction = option(Fraction(1, 20), Amount(Fraction(1, 10_000), Fraction(1, 2), share=True),
        "Tolerable risk", "The chance of ever losing the whole bankroll.")
    spread: int = option(12, Whole(1, 100, "units"), "Top bet",
        "At most. A wider spread wins more, and is noticed sooner.")
    sit_out: bool = option(False, Flag(), "I can sit out bad counts", "Rounds sat out still take their time.")
    # fmt: on


def within_limits(betting: Betting, rules: Rules) -> Ramp:
    """The units that the table lets the user bet."""
    low, high = rules.table_min / betting.options.unit, rules.table_max / betting.options.unit
    return Ramp(tuple((count, units and min(max(units, low), high)) for count, units in betting.ramp.steps))


class Lab:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.options = profile, LabOptions()
        self.betting = self._own = profile.betting
        self.results: Results | None = None
        self._system, self._ran_for = profile.setup.system, self.conditions()
        saved = profile.store.setting(_KEY)
        for key, value in saved.items() if isinstance(saved, dict) else ():
            with suppress(InputError):
                self.options = with_values(self.options, {key: value})

    def set_options(self, options: LabOptions) -> None:
        self.options = options
        self.profile.store.set_setting(_KEY, values_of(options))

    def follow_profile(self) -> None:
        """The ramp on trial gives way when the user's own has changed."""
        if (self._own, self._system) != (self.profile.betting, self.profile.setup.system):
            self.revert()

    def revert(self) -> None:
        self.betting = self._own = self.profile.betting
        self._system = self.profile.setup.system

    def try_out(self, ramp: Ramp, unit: Fraction) -> None:
        self.betting = Betting(ramp, replace(self.betting.options, unit=unit))

    def adopt(self) -> None:
        betting = self.betting
        self.profile.set_ramp(betting.ramp)
        self.profile.set_bet_options(betting.options)
        self.revert()

    def conditions(self) -> tuple[Setup, bool]:
        """What a run depends on. The limits only price it."""
        setup = self.profile.setup
        rules = replace(setup.rules, table_min=Rules().table_min, table_max=Rules().table_max)
        return replace(setup, rules=rules), self.betting.options.ace_side_count

    def begin(self) -> None:
        self.results, self._ran_for = None, self.conditions()

    @property
    def stale(self) -> bool:
        return self._ran_for != self.conditions()

    @property
    def placed(self) -> Ramp:
        return within_limits(self.betting, self.profile.setup.rules)

    @property
    def own_placed(self) -> Ramp:
        return within_limits(self.profile.betting, self.profile.setup.rules)

    @property
    def rounds(self) -> int:
        return self.options.millions * 1_000_000

    @property
    def terms(self) -> Terms:
        options, rules = self.options, self.profile.setup.rules
        limits = rules.table_min, rules.table_max
        return Terms(float(options.bankroll), float(options.risk), *limits, options.spread, options.sit_out)

    def walk(self, figures: Figures) -> Walk:
        return walk_of(figures, self.betting.options.unit, float(self.options.bankroll))
