"""A table: the game, the way of counting, the betting plan and the timing. This is what is saved and priced."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.options import values_of
from trainer.counting.betting import Betting, within_limits
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_to_data
from trainer.counting.plan import Presence
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.library.timing import Timing
from trainer.simulation.game import COUNTS, hands_by_count

_NO_LIMITS: dict[str, Any] = {"table_min": Fraction(0), "table_max": Fraction(10**30)}
# Scores and bookmarks are stored under a table's id, so a rule that is added must not change the ids that exist.
_ADDED_RULES = ("max_doubles", "bonus_after_split", "side_bets")


@dataclass(frozen=True)
class Table:
    setup: Setup
    betting: Betting
    timing: Timing = field(default_factory=Timing)
    name: str = ""
    # Only the Lab's experiments set these.
    charted_for: Rules | None = None  # the rules that the chart goes by, where the dealing has been changed
    bad_company: bool = False

    @cached_property
    def id(self) -> str:
        """The same for two tables at which every play, every bet and every hour is the same, whatever their names."""
        betting = self.betting
        plan = str(betting.ramp), values_of(betting.options), betting.tactics.to_data()
        limits = self.setup.rules.table_min, self.setup.rules.table_max
        return content_id([self._play, plan, limits, values_of(self.timing)])

    @cached_property
    def deal_id(self) -> str:
        """The same for two tables that one run of the simulator can price. It mostly leaves out the sizes of bets."""
        betting, rules = self.betting, self.setup.rules
        covered = self.placed.steps if betting.tactics.cover else None  # cover ties each bet to the last
        # Beside other players, a round that is sat out has fewer cards in it. It may also end the user's shoe.
        sits_out = (rules.players > 1 or not rules.allows_entry) and betting.ramp.sits_out
        sat_out = [count for count in COUNTS if not betting.ramp.units(count)] if sits_out else []
        plan = hands_by_count(betting, rules), betting.tactics.to_data(), betting.options.ace_side_count
        return content_id([self._play, plan, covered, sat_out])

    @cached_property
    def _play(self) -> list[object]:
        """All that decides which cards come and how they are played."""
        setup = self.setup
        rules = [_dealing(each) for each in (setup.rules, self.charted_for or setup.rules)]
        chart = setup.chart if isinstance(setup.chart, str) else content_of(setup.chart)
        ticks = replace(setup.ticks_in_force, owner="").to_data()
        system = setup.system.name, content_of(setup.system)
        sides = [setup.sides.to_data(), setup.sides.however_little] if setup.sides != SidePlan() else []
        return [rules, values_of(setup.convention), system, chart, ticks, self.bad_company, *sides]

    @property
    def unit(self) -> Fraction:
        return self.betting.options.unit

    @cached_property
    def placed(self) -> Ramp:
        """The units that the table's limits let the user bet."""
        return within_limits(self.betting, self.setup.rules)

    @property
    def top_bet(self) -> Fraction:
        """In money, on all the user's hands together, and without any side bet."""
        rules, each = self.setup.rules, self.setup.rules.differences.hands_per_box
        return self.unit * max(units * each * self.betting.hands(rules, count) for count, units in self.placed.steps)

    def raises_at(self, level: Fraction | float) -> bool:
        """Whether the plan puts out more here than it does at its lowest step."""

        def stake(count: Fraction | float) -> Fraction:
            return self.placed.units(count) * self.betting.hands(self.setup.rules, count)

        return stake(level) > min(stake(count) for count, _ in self.placed.steps)

    @cached_property
    def deals_to_nobody(self) -> bool:
        """Whether the plan has a lone player sit out. No round would be dealt then, so it has no hourly figures."""
        rules, ramp, tactics = self.setup.rules, self.betting.ramp, self.betting.tactics
        if rules.players > 1:
            return False
        met = [(self.setup.opening_level, Presence.WATCHING)]
        if rules.carries_a_count:
            lowest = Fraction(COUNTS[0]) if tactics.leave_below is None else tactics.leave_below
            met += [(max(count, lowest), Presence.PLAYING) for count, _ in ((lowest, 0), *ramp.steps)]
        return not all(ramp.units(count) and tactics.plays_at(count, at) for count, at in met)

    @property
    def never_joins(self) -> bool:
        """Whether the plan misses the first round at a table that lets nobody in after it."""
        opening, betting = self.setup.opening_level, self.betting
        starts = betting.ramp.units(opening) and betting.tactics.plays_at(opening, Presence.WATCHING)
        return not (starts or self.setup.rules.allows_entry)

    def require_a_deal(self) -> None:
        self.setup.rules.require_dealable()
        if self.deals_to_nobody:
            raise InputError("your plan sits out, and with nobody else at the table no cards would be dealt")

    def with_rules(self, **changes: Any) -> "Table":
        return self.with_setup(replace(self.setup, rules=replace(self.setup.rules, **changes)))

    def with_setup(self, setup: Setup) -> "Table":
        return replace(self, setup=setup, timing=self.timing.moved(self.setup.rules, setup.rules))

    def dealt_with(self, **changes: Any) -> "Table":
        """Other rules of dealing, for someone who keeps the indices that they have learned."""
        return replace(self.with_rules(**changes), charted_for=self.charted_for or self.setup.rules)

    def without_limits(self) -> "Table":
        return self.with_rules(**_NO_LIMITS)

    def with_ramp(self, ramp: Ramp, unit: Fraction | None = None) -> "Table":
        options = replace(self.betting.options, unit=unit or self.unit)
        return replace(self, betting=replace(self.betting, ramp=ramp, options=options))

    def with_ace_side_count(self, is_kept: bool) -> "Table":
        options = replace(self.betting.options, ace_side_count=is_kept)
        return replace(self, betting=replace(self.betting, options=options))

    def with_tactics(self, **changes: Any) -> "Table":
        return replace(self, betting=replace(self.betting, tactics=replace(self.betting.tactics, **changes)))


def _dealing(rules: Rules) -> dict[str, Any]:
    unused = [key for key in _ADDED_RULES if getattr(rules, key) == getattr(Rules, key)]
    return {key: value for key, value in values_of(replace(rules, **_NO_LIMITS)).items() if key not in unused}


def content_of(item: Chart | System) -> str:
    """The same for two that differ only in their names, or in the order in which a chart's cells were read."""
    data = chart_to_data(item) if isinstance(item, Chart) else item.to_data()
    return content_id(data | {"name": "", "title": "", "indices": sorted(data.get("indices", []))})
