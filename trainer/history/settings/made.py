"""The settings that hold what a user makes, with their keys and types. An import and a repair must understand them.

The groups of options are in `profile/schema.py`. To change a stored form, see `upgrade.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import Any, TypeVar

from trainer.counting.chart_data import chart_from_data, chart_to_data
from trainer.counting.code_words import CodeWords
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.history.journal.incident import Incident
from trainer.history.journal.layout import LogLayout
from trainer.history.settings.forms import Bankroll, OverDeck, Waiting, checked_table, over_deck, stored_amount
from trainer.history.settings.kinds import NamedSetting, Part, SetupSetting, WholeSetting
from trainer.history.settings.reading import as_mapping, text
from trainer.library.catalog import checked
from trainer.library.ticks import Ticks

T = TypeVar("T")


def _by_system(key: str, decode: Callable[[Any], T], encode: Callable[[T], object]) -> NamedSetting[OverDeck[T]]:
    return NamedSetting(key, partial(OverDeck.from_data, decode), lambda each: over_deck(encode(each.plan), each.deck))


SETUP = SetupSetting("setup")
CHARTS = NamedSetting("charts", chart_from_data, chart_to_data)
SYSTEMS = NamedSetting("systems", lambda data: checked(System.from_data(data)), System.to_data)
TABLES = NamedSetting("tables", checked_table, dict)
TABLE_IN_USE = WholeSetting("table_in_use", text, str)
RAMPS = _by_system("ramps", Ramp.parse, str)
TACTICS = _by_system("tactics", Tactics.from_data, Tactics.to_data)
LAST_CHARTS = NamedSetting("last_charts", text, str)  # by system
TICKS = NamedSetting("ticks", Ticks.from_data, Ticks.to_data)  # by system and chart
GAME_CHARTS = NamedSetting("game_charts", text, str)  # an own chart's name, by system and game
LEARNED = WholeSetting("learned", text, str)  # the answer to "Which strategy did you learn?"
NEW = "new"  # a newcomer's answer
CODE_WORDS = WholeSetting("code_words", CodeWords.of, CodeWords.to_data)
PRACTICE_WINNINGS = "practice_winnings"  # a numerator and a denominator; see practice_bankroll.py
BANKROLL = WholeSetting("journal_bankroll", Bankroll.from_data, Bankroll.to_data)
# The bankrolls that the Lab once kept for itself, each under its own figure. It is 0 once there is nothing to tell.
LAB_FIGURES = NamedSetting("journal_lab_figures", stored_amount, str)
WAITING = NamedSetting("journal_waiting", Waiting.from_data, Waiting.to_data)
LAYOUTS = NamedSetting("journal_layouts", LogLayout.from_data, LogLayout.to_data)
OWN_CURRENCY = WholeSetting("journal_currency", text, str)  # as an imported log named it
INCIDENTS = NamedSetting("journal_casinos", Incident.from_data, Incident.to_data)

_NAMED: tuple[NamedSetting[Any], ...] = (
    CHARTS, SYSTEMS, TABLES, RAMPS, TACTICS, LAST_CHARTS, TICKS, GAME_CHARTS, LAB_FIGURES, WAITING, INCIDENTS, LAYOUTS,
)  # fmt: skip
_WHOLE: tuple[WholeSetting[Any], ...] = (TABLE_IN_USE, LEARNED, CODE_WORDS, BANKROLL, OWN_CURRENCY)
_CHECKS = {SETUP.key: SETUP.unreadable_parts} | {each.key: each.unreadable_parts for each in _WHOLE}
_CHECKS |= {each.key: each.unreadable_parts for each in _NAMED}
KEYS = frozenset(_CHECKS)


def unreadable_parts(key: str, saved: object) -> list[Part]:
    return _CHECKS[key](saved) if key in _CHECKS and saved is not None else []


def part_of(saved: object, part: Part) -> Any:
    return reduce(lambda value, name: as_mapping(value).get(name), part, saved)


def with_part(saved: object, part: Part, value: object) -> Any:
    """A value of None takes the part out."""
    if not part:
        return value
    whole = dict(as_mapping(saved))
    whole[part[0]] = with_part(whole.get(part[0]), part[1:], value)
    if whole[part[0]] is None:
        del whole[part[0]]
    return whole


def replaced(key: str, saved: object, part: Part, copies: Iterable[object]) -> Any:
    """With that part from the first of `copies` in which it reads, or else without it."""
    for copy in copies:
        mended = with_part(saved, part, value := part_of(copy, part))
        if value is not None and part not in unreadable_parts(key, mended):
            return mended
    return with_part(saved, part, None)


def latest_that_read(versions: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Of the settings of one history, the oldest first. What reads in none of them stays as it was last."""
    latest: dict[str, Any] = {}
    for settings in versions:
        for key, saved in settings.items():
            for part in unreadable_parts(key, saved) if key in latest else ():
                if part_of(mended := replaced(key, saved, part, [latest[key]]), part) is not None:
                    saved = mended
            latest[key] = saved
    return latest
