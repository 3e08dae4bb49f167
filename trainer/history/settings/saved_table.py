"""A table as it is saved: its rules, its way of counting and its betting plan."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from trainer.base.json_data import content_id
from trainer.base.options import values_of, with_values
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.convention import Convention
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.game.rules import Rules
from trainer.history.settings.saved_setup import known_values, rule_values
from trainer.library.setup import Setup
from trainer.library.ticks import Ticks


@dataclass(frozen=True)
class SavedTable:
    rules: Rules
    convention: Convention
    system: str
    chart: str
    ticks: Ticks
    betting: Betting

    @classmethod
    def of_game(cls, setup: Setup, betting: Betting) -> "SavedTable":
        ticks = replace(setup.ticks_in_force, owner="")
        return cls(setup.rules, setup.convention, setup.system.name, setup.chart_name, ticks, betting)

    def to_data(self) -> dict[str, Any]:
        return {
            "values": values_of(self.rules) | values_of(self.convention),
            "system": self.system,
            "chart": self.chart,
            "ticks": self.ticks.to_data(),
            "ramp": str(self.betting.ramp),
            "bets": values_of(self.betting.options),
            "tactics": self.betting.tactics.to_data(),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "SavedTable":
        """One value that does not read fails the whole table, which would otherwise be priced as another game."""
        setup = Setup.default().with_values(known_values(rule_values({**data["values"]}), Rules, Convention))
        setup.rules.require_dealable()
        options = with_values(BetOptions(), known_values(data["bets"], BetOptions))
        betting = Betting(Ramp.parse(data["ramp"]), options, Tactics.from_data(data["tactics"]))
        ticks = Ticks.from_data(data["ticks"])
        return cls(setup.rules, setup.convention, str(data["system"]), str(data["chart"]), ticks, betting)


@dataclass(frozen=True)
class Waiting:
    """Journal entries that wait for their expectation, with a copy of the table that they were played at."""

    name: str
    table: SavedTable
    pace: int
    ids: frozenset[str] = frozenset()

    @property
    def key(self) -> str:
        return content_id([self.name, self.table.to_data(), self.pace])

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "table": self.table.to_data(), "pace": self.pace, "ids": sorted(self.ids)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Waiting":
        ids = frozenset(map(str, data["ids"]))
        return cls(str(data["name"]), SavedTable.from_data(data["table"]), int(data["pace"]), ids)
