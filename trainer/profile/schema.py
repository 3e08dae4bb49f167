"""The groups of options that are saved, and what the program notes for itself, each with its key and its type.

What a user makes is in `history/settings/made.py`. To rename an option, see `upgrade.py` beside it.
A name that is no longer declared stays in the history and is passed over.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

from trainer.counting.betting import BetOptions
from trainer.counting.strategy import Leniency
from trainer.history.settings import keys
from trainer.history.settings.kinds import NamedSetting, OptionsSetting, WholeSetting
from trainer.history.settings.reading import text
from trainer.library.timing import Timing
from trainer.profile.options import Appearance, LabOptions, SoundOptions

if TYPE_CHECKING:  # the first frame needs no drill
    from _typeshed import DataclassInstance

    from trainer.drills.script import Drill, Options

Record = TypeVar("Record", bound="DataclassInstance")

APPEARANCE = OptionsSetting("appearance", Appearance())
SOUND = OptionsSetting("sound", SoundOptions())
TOLD_OF_NO_SOUND = WholeSetting(keys.NO_SOUND, bool, bool)  # until a device is found again
LENIENCY = OptionsSetting("leniency", Leniency())
BETS = OptionsSetting(keys.BETS, BetOptions())
TIMING = OptionsSetting(keys.TIMING, Timing())
LAB = OptionsSetting(keys.LAB, LabOptions())
# The marks of the course that hold for every system. An import joins the two computers' lists.
COURSE: WholeSetting[list[str]] = WholeSetting(
    f"{keys.TODAY}any-system", lambda saved: sorted(map(text, saved["passed"])), lambda marks: {"passed": marks}
)

WINDOW_GEOMETRY = WholeSetting(keys.WINDOW, bytes.fromhex, bytes.hex)
DAMAGED_FOLDER = WholeSetting(keys.SET_ASIDE, text, str)


def drill_options(drill: Drill[Options]) -> OptionsSetting[Options]:
    return OptionsSetting(f"{keys.DRILL}{drill.name}", drill.options)


def daily_plan(system: str, decode: Callable[[Any], Record]) -> WholeSetting[Record]:
    """The coach declares its type, `SavedPlan`."""
    return WholeSetting(f"{keys.TODAY}{system}", decode, asdict)


def bookmarks(system: str, decode: Callable[[Any], Record], encode: Callable[[Record], object]) -> NamedSetting[Record]:
    """By lesson. The coach declares their type, `Bookmark`."""
    return NamedSetting(f"{keys.BOOKMARKS}{system}", decode, encode)


def last_readiness(table_id: str, decode: Callable[[Any], Record]) -> WholeSetting[Record]:
    """Its type, `Readiness`, is declared in a package above."""
    return WholeSetting(f"{keys.READINESS}{table_id}", decode, asdict)
