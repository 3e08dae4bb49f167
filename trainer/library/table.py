"""A table: the game, the way of counting, the betting plan and the pace. This is what is saved and priced."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from trainer.base.json_data import content_id
from trainer.base.options import values_of
from trainer.counting.betting import Betting, within_limits
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_to_data
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.simulation.game import COUNTS, hands_by_count

_NO_LIMITS: dict[str, Any] = {"table_min": Fraction(0), "table_max": Fraction(10**30)}


@dataclass(frozen=True)
class Table:
    setup: Setup
    betting: Betting
    pace: int = 0  # rounds an hour, or 0 to go by the hands on the table
    name: str = ""
    # Only the Lab's experiments set these.
    charted_for: Rules | None = None  # the rules that the chart goes by, where the dealing has been changed
    bad_company: bool = False

    @cached_property
    def id(self) -> str:
        """The same for two tables at which every play and every bet is the same, whatever their names and paces."""
        betting = self.betting
        plan = str(betting.ramp), values_of(betting.options), betting.tactics.to_data()
        return content_id([self._play, plan, self.setup.rules.table_min, self.setup.rules.table_max])

    @cached_property
    def deal_id(self) -> str:
        """The same for two tables that one run of the simulator can price. It mostly leaves out the sizes of bets."""
        betting, rules = self.betting, self.setup.rules
        covered = self.placed.steps if betting.tactics.cover else None  # cover ties each bet to the last
        # Beside other players, a round that is sat out has fewer cards in it.
        sits_out = rules.players > 1 and not all(units for _, units in betting.ramp.steps)
        sat_out = [count for count in COUNTS if not betting.ramp.units(count)] if sits_out else []
        plan = hands_by_count(betting, rules), betting.tactics.to_data(), betting.options.ace_side_count
        return content_id([self._play, plan, covered, sat_out])

    @cached_property
    def _play(self) -> list[object]:
        """All that decides which cards come and how they are played."""
        setup = self.setup
        rules = [values_of(replace(each, **_NO_LIMITS)) for each in (setup.rules, self.charted_for or setup.rules)]
        chart = setup.chart if isinstance(setup.chart, str) else content_of(setup.chart)
        ticks = replace(setup.ticks_in_force, owner="").to_data()
        system = setup.system.name, content_of(setup.system)
        return [rules, values_of(setup.convention), system, chart, ticks, self.bad_company]

    @property
    def unit(self) -> Fraction:
        return self.betting.options.unit

    @cached_property
    def placed(self) -> Ramp:
        """The units that the table's limits let the user bet."""
        return within_limits(self.betting, self.setup.rules)

    def with_rules(self, **changes: Any) -> "Table":
        return replace(self, setup=replace(self.setup, rules=replace(self.setup.rules, **changes)))

    def dealt_with(self, **changes: Any) -> "Table":
        """Other rules of dealing, for someone who keeps the indices that they have learned."""
        return replace(self.with_rules(**changes), charted_for=self.charted_for or self.setup.rules)

    def without_limits(self) -> "Table":
        return self.with_rules(**_NO_LIMITS)

    def with_ramp(self, ramp: Ramp, unit: Fraction | None = None) -> "Table":
        options = replace(self.betting.options, unit=unit or self.unit)
        return replace(self, betting=replace(self.betting, ramp=ramp, options=options))

    def with_tactics(self, **changes: Any) -> "Table":
        return replace(self, betting=replace(self.betting, tactics=replace(self.betting.tactics, **changes)))


def content_of(item: Chart | System) -> str:
    """The same for two that differ only in their names, or in the order in which a chart's cells were read."""
    data = chart_to_data(item) if isinstance(item, Chart) else item.to_data()
    return content_id(data | {"name": "", "title": "", "indices": sorted(data.get("indices", []))})
