"""Every setting that is saved, with its key and its type.

A released key never changes. To rename an option, add its old name to `renamed` here. A name that is no longer
declared stays in the history and is passed over.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from trainer.counting.betting import BetOptions
from trainer.counting.chart_data import chart_from_data, chart_to_data
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency
from trainer.counting.system import System
from trainer.history import merging
from trainer.history.store import Store
from trainer.library.charts import SHORT_LIST
from trainer.library.ticks import Ticks
from trainer.profile.appearance import Appearance
from trainer.profile.lab_options import LabOptions
from trainer.profile.setting_kinds import (
    NamedSetting,
    OptionsSetting,
    WholeSetting,
    as_mapping,
    under_current_names,
    with_changes,
)
from trainer.profile.sound import SoundOptions
from trainer.profile.system_checks import checked

if TYPE_CHECKING:  # the first frame needs no drill
    from _typeshed import DataclassInstance

    from trainer.drills.script import Drill, Options

Record = TypeVar("Record", bound="DataclassInstance")

# Old name to new name, for the rules and the true-count convention, in the setup and in saved rule sets.
RENAMED_RULES: Mapping[str, str] = {}
# The same for each drill's options, by the drill's name.
RENAMED_DRILL_OPTIONS: Mapping[str, Mapping[str, str]] = {}


@dataclass(frozen=True)
class SavedSetup:
    values: Mapping[str, Any] = field(default_factory=dict)  # the rules and the convention
    system: str = ""
    chart: str = ""  # empty for the automatic one


@dataclass(frozen=True)
class SetupSetting:
    key: str

    def read(self, store: Store) -> SavedSetup:
        saved = as_mapping(store.setting(self.key))
        values = under_current_names(saved.get("values"), RENAMED_RULES)
        return SavedSetup(values, str(saved.get("system", "")), str(saved.get("chart", SHORT_LIST)))

    def write(self, store: Store, before: SavedSetup, after: SavedSetup) -> None:
        def changed(saved: object) -> dict[str, Any]:
            setup = as_mapping(saved)
            values = with_changes(under_current_names(setup.get("values"), RENAMED_RULES), before.values, after.values)
            counting = {"system": after.system, "chart": after.chart}
            # A chart's indices belong to a system, so the two are saved as a pair.
            if (before.system, before.chart) == (after.system, after.chart):
                return {**counting, **setup, "values": values}
            return {**setup, **counting, "values": values}

        store.update_setting(self.key, changed)


def _text(saved: object) -> str:
    if not isinstance(saved, str):
        raise TypeError(f"expected text, not {saved!r}")
    return saved


def _rule_values(saved: Any) -> dict[str, Any]:
    return under_current_names(dict(saved.items()), RENAMED_RULES)


SETUP = SetupSetting("setup")
APPEARANCE = OptionsSetting("appearance", Appearance())
SOUND = OptionsSetting("sound", SoundOptions())
TOLD_OF_NO_SOUND = WholeSetting(merging.NO_SOUND, bool, bool)  # until a device is found again
LENIENCY = OptionsSetting("leniency", Leniency())
BETS = OptionsSetting("bets", BetOptions())
LAB = OptionsSetting("lab", LabOptions())
PRACTICE_WINNINGS = "practice_winnings"  # a numerator and a denominator; see practice_bankroll.py

OWN_CHARTS = NamedSetting("charts", chart_from_data, chart_to_data)
OWN_SYSTEMS = NamedSetting("systems", lambda data: checked(System.from_data(data)), System.to_data)
RULE_SETS = NamedSetting("rule-sets", _rule_values, dict)
TABLES: NamedSetting[dict[str, Any]] = NamedSetting("tables", dict, dict)  # see `SavedTable`
TABLE_IN_USE = WholeSetting("table_in_use", _text, str)
RAMPS = NamedSetting("ramps", Ramp.parse, str)  # by system
# A copy of each ramp whose counts need no moving. A ramp that differs from its copy is moved: see `moved_starts.py`.
CURRENT_RAMPS = NamedSetting("current_ramps", Ramp.parse, str)
TACTICS = NamedSetting("tactics", Tactics.from_data, Tactics.to_data)  # by system
LAST_CHARTS = NamedSetting("last_charts", _text, str)  # by system
TICKS = NamedSetting("ticks", Ticks.from_data, Ticks.to_data)  # by system and chart
GAME_CHARTS = NamedSetting("game_charts", _text, str)  # an own chart's name, by system and game
LEARNED = WholeSetting("learned", _text, str)  # the answer to "Which strategy did you learn?"
# The marks of the course that hold for every system. An import joins the two computers' lists.
COURSE: WholeSetting[list[str]] = WholeSetting(
    f"{merging.TODAY}any-system", lambda saved: sorted(map(_text, saved["passed"])), lambda marks: {"passed": marks}
)

WINDOW_GEOMETRY = WholeSetting(merging.WINDOW, bytes.fromhex, bytes.hex)
DAMAGED_FOLDER = WholeSetting(merging.SET_ASIDE, _text, str)


def drill_options(drill: Drill[Options]) -> OptionsSetting[Options]:
    return OptionsSetting(f"drill.{drill.name}", drill.options, RENAMED_DRILL_OPTIONS.get(drill.name, {}))


def daily_plan(system: str, decode: Callable[[Any], Record]) -> WholeSetting[Record]:
    """The coach declares its type, `SavedPlan`."""
    return WholeSetting(f"{merging.TODAY}{system}", decode, asdict)


def last_readiness(system: str, decode: Callable[[Any], Record]) -> WholeSetting[Record]:
    """The coach declares its type, `Readiness`."""
    return WholeSetting(f"{merging.READINESS}{system}", decode, asdict)
