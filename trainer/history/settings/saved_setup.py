"""The rules and the way of counting that are in use, as they are saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from trainer.base.options import options_of, values_of
from trainer.counting.convention import Convention
from trainer.game.rules import Rules
from trainer.history.settings.kinds import (
    Part,
    as_mapping,
    under_current_names,
    with_changes,
    with_readable_values,
)
from trainer.history.store import Store
from trainer.library.charts import SHORT_LIST
from trainer.library.setup import Setup

# Old name to new name, for the rules and the true-count convention, wherever they are saved.
RENAMED_RULES: Mapping[str, str] = {}
FIRST_SEATING = {"seat": 4, "table_min": 10}  # the middle of the table, with chips that look like a casino's


def first_setup() -> Setup:
    return replace(Setup.default().with_values(FIRST_SEATING), chart=SHORT_LIST)


def rule_values(saved: object) -> dict[str, Any]:
    return under_current_names(saved, RENAMED_RULES)


def known_values(values: Mapping[str, Any], *kinds: type) -> dict[str, Any]:
    """Without those that only another release knows."""
    return {name: value for name, value in values.items() if any(name in options_of(kind) for kind in kinds)}


@dataclass(frozen=True)
class SavedSetup:
    values: Mapping[str, Any] = field(default_factory=dict)  # the rules and the convention
    system: str = ""
    chart: str = ""  # empty for the automatic one

    @classmethod
    def of(cls, setup: Setup) -> "SavedSetup":
        return cls(values_of(setup.rules) | values_of(setup.convention), setup.system.name, setup.chart_name)

    @classmethod
    def from_data(cls, data: object) -> "SavedSetup":
        saved = as_mapping(data)
        return cls(rule_values(saved.get("values")), str(saved.get("system", "")), str(saved.get("chart", SHORT_LIST)))

    @property
    def game(self) -> Setup:
        """With the values that read, and with neither the system nor the chart."""
        return with_readable_values(first_setup(), self.values, Setup.with_values)[0]


@dataclass(frozen=True)
class SetupSetting:
    key: str

    def read(self, store: Store) -> SavedSetup:
        saved = store.setting(self.key)
        store.note_unreadable(self.key, [] if saved is None else self.unreadable_parts(saved))
        return SavedSetup.from_data(saved)

    def write(self, store: Store, before: SavedSetup, after: SavedSetup) -> None:
        def changed(saved: object) -> dict[str, Any]:
            setup = as_mapping(saved)
            values = {**after.values, **with_changes(rule_values(setup.get("values")), before.values, after.values)}
            counting = {"system": after.system, "chart": after.chart}
            # A chart's indices belong to a system, so the two are saved as a pair.
            if (before.system, before.chart) == (after.system, after.chart):
                return {**counting, **setup, "values": values}
            return {**setup, **counting, "values": values}

        store.update_setting(self.key, changed)

    def unreadable_parts(self, saved: object) -> list[Part]:
        if not (isinstance(saved, dict) and isinstance(saved.get("values", {}), dict)):
            return [()]
        values = known_values(saved.get("values", {}), Rules, Convention)
        return [("values", name) for name in with_readable_values(first_setup(), values, Setup.with_values)[1]]
