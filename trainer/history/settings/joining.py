"""Joining the settings of another computer, or of a backup, with those here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from trainer.history.settings import keys, made, renaming
from trainer.history.settings.forms import SIDES, SavedSetup, over_deck
from trainer.history.settings.made import part_of, with_part
from trainer.history.settings.names import called
from trainer.history.settings.newcomers import leave_out_newcomers_start, without_newcomers_start
from trainer.history.settings.reading import as_mapping
from trainer.library.ticks import Ticks

# They only remember an earlier choice, so a difference is not worth telling.
_REMINDERS = (made.LAST_CHARTS.key, made.GAME_CHARTS.key, made.TABLE_IN_USE.key, made.LAB_FIGURES.key)


@dataclass(frozen=True)
class Manner:
    label: str = renaming.RESTORED  # is added to the name of an item whose name is taken
    overwrites: bool = False  # the offered settings and items replace those of their names
    offers_own: bool = False  # the offered settings are those that the user has been working with
    undeletes: bool = False  # journal entries


@dataclass
class Joined:
    changed: dict[str, Any] = field(default_factory=dict)  # the settings to write
    systems: Mapping[str, str] = field(default_factory=dict)  # those that have another name here
    # The rest are in words.
    kept: list[str] = field(default_factory=list)  # where the two differ, and the history's own stay
    copies: list[str] = field(default_factory=list)  # where the two differ, and both are kept
    replaced: list[str] = field(default_factory=list)  # on request
    unreadable: list[str] = field(default_factory=list)


def join(stored: Mapping[str, Any], offered: Mapping[str, Any], manner: Manner) -> Joined:
    sound, unreadable = _that_read(keys.portable(offered))
    overwrite, own = manner.overwrites, _caught_up(stored, sound, as_mapping(sound.pop(keys.EDITED_FROM, None)))
    renamed = renaming.beside(own, sound, manner.label, overwrite)
    joined = Joined(systems=renamed.systems, copies=renamed.copies, unreadable=unreadable)
    offered = {key: value for key, value in renamed.settings.items() if value is not None}
    if manner.offers_own:
        own, offered = offered, _that_read(stored)[0]
    result = without_newcomers_start(own, offered)
    if not overwrite:
        joined.kept += leave_out_newcomers_start(result, offered)
    if made.SETUP.key in result and not overwrite:
        if _setup_differences(result, offered):
            offered.pop(made.TABLE_IN_USE.key, None)  # it would show as changed
        for key, name in _against_the_table(result, offered):
            offered[key] = with_part(offered[key], (name,), None)
            joined.kept.append(called(key, name))
    for key, theirs in offered.items():
        mine = result.get(key)
        if mine is None:
            result[key] = theirs
        elif key.startswith(keys.BOOKMARKS):
            first, second = (theirs, mine) if overwrite else (mine, theirs)
            result[key] = as_mapping(second) | as_mapping(first)
        elif key.startswith(keys.WORKED_OUT):
            result[key] = _plan(mine, theirs, overwrite)
        elif key == made.SETUP.key and not overwrite:
            joined.kept += _setup_differences(result, offered)
        elif isinstance(mine, dict) and isinstance(theirs, dict):
            if key == made.SETUP.key and SIDES not in theirs:  # their side plan is an empty one
                mine = with_part(mine, (SIDES,), None)
            result[key] = mine | {name: _item(key, name, mine, theirs, overwrite, joined) for name in theirs}
        elif overwrite and not isinstance(mine, dict):
            result[key] = theirs
        elif mine != theirs and key not in _REMINDERS:
            joined.kept.append(_bankrolls(theirs) if key == made.BANKROLL.key else called(key))
    if overwrite:
        joined.replaced = _replaced(own, result)
    joined.changed = {key: result.get(key) for key in [*stored, *result] if result.get(key) != stored.get(key)}
    joined.kept = list(dict.fromkeys(joined.kept))
    return joined


def _that_read(settings: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The settings without their parts that do not read, and what those are called."""
    sound, unreadable = dict(settings), []
    for key, saved in settings.items():
        parts = made.unreadable_parts(key, saved)
        unreadable += [called(key, *part[:1]) for part in parts]
        if items := {part[0] for part in parts if len(part) == 1}:  # at once, since there may be thousands
            sound[key] = {name: data for name, data in saved.items() if name not in items}
        for part in (part for part in parts if len(part) != 1):
            sound[key] = with_part(sound[key], part, None)
    return {key: value for key, value in sound.items() if value is not None}, list(dict.fromkeys(unreadable))


def _item(
    key: str, name: str, own: Mapping[str, Any], offered: Mapping[str, Any], overwrite: bool, joined: Joined
) -> Any:
    mine, theirs = own.get(name, offered[name]), offered[name]
    if key == made.WAITING.key and (waiting := made.WAITING.decoded(mine)):
        return mine | {"ids": sorted(waiting.ids.union(map(str, theirs["ids"])))}
    if overwrite or mine == theirs:
        return theirs
    if key == made.TICKS.key and (ticks := _ticks(made.TICKS.decoded(mine), other := Ticks.from_data(theirs))):
        mine = ticks.to_data()
        if ticks.with_ticked(other.added).with_unticked(other.removed) == ticks:
            return mine
    if key not in _REMINDERS:
        joined.kept.append(called(key, name))
    return mine


def _ticks(mine: Ticks | None, theirs: Ticks) -> Ticks | None:
    """A lesson ticks its indices, so they come along with it. None if the two lists start differently."""
    if mine is None or mine.cleared != theirs.cleared:
        return None
    return replace(
        mine, added=mine.added | (theirs.added - mine.removed), removed=mine.removed | (theirs.removed - mine.added)
    )


def _plan(mine: object, theirs: object, overwrite: bool) -> Any:
    """A day's plan or a readiness holds together only as a whole. The lessons of both are passed."""
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine if isinstance(mine, dict) else theirs
    passed, items = keys.passed_in(mine) | keys.passed_in(theirs), mine.get("items")
    is_begun = isinstance(items, list) and any(as_mapping(item).get("result") for item in items)
    # A plan that was made for fewer lessons gives way, unless it is under way.
    plan = theirs if overwrite or (passed != keys.passed_in(mine) and not is_begun) else mine
    return plan | {"passed": sorted(passed)} if passed else plan


def _setup_differences(own: Mapping[str, Any], offered: Mapping[str, Any]) -> list[str]:
    if made.SETUP.key not in offered:
        return []
    mine, theirs = (SavedSetup.from_data(each[made.SETUP.key]) for each in (own, offered))
    my_game, their_game = mine.game, theirs.game
    differences = {
        "the rules": my_game.rules != their_game.rules,
        "the plan for side bets": mine.sides != theirs.sides,
        "the way of working out the true count": my_game.convention != their_game.convention,
        "the count system in use": mine.system != theirs.system,
        "the chart in use": mine.chart != theirs.chart,
    }
    return [words for words, differs in differences.items() if differs]


def _against_the_table(own: Mapping[str, Any], offered: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Keys and names. What is usual is not saved as a setting, and is still a part of the saved table in use."""
    table = made.TABLES.decoded(as_mapping(own.get(made.TABLES.key)).get(str(own.get(made.TABLE_IN_USE.key))))
    if table is None:
        return []
    system, pair = table["system"], f"{table['system']}/{table['chart']}"
    deck = SavedSetup.from_data(table).game.rules.deck
    parts = {
        **{(keys.BETS, name): value for name, value in table["bets"].items()},
        **{(keys.TIMING, name): value for name, value in table["timing"].items()},
        (made.RAMPS.key, system): over_deck(table["ramp"], deck),
        (made.TACTICS.key, system): over_deck(table["tactics"], deck),
        (made.TICKS.key, pair): table["ticks"] | {"owner": pair},
    }
    return [
        part
        for part, value in parts.items()
        if part_of(own, part) is None and part_of(offered, part) not in (None, value)
    ]


def _caught_up(stored: Mapping[str, Any], offered: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    """A file of unsaved work says what it was edited from. Whatever is still like that here takes the edit."""
    own = dict(stored)
    for key in before.keys() & offered.keys():
        parts = [(key, name) for name in offered[key]] if isinstance(offered[key], dict) else [(key,)]
        for part in parts:
            if part_of(stored, part) == part_of(before, part):
                own = with_part(own, part, part_of(offered, part))
    return own


def _replaced(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    names: list[str] = []
    for key, old in keys.users_work(before).items():
        if key.startswith(keys.TODAY) or key in (*_REMINDERS, made.WAITING.key) or after.get(key) == old:
            continue
        if key == made.BANKROLL.key:
            names.insert(0, f"{called(key)} (yours {made.BANKROLL.decode(old).in_words})")
        elif isinstance(old, dict):
            names += [called(key, name) for name in old if part_of(after, (key, name)) != old[name]]
        else:
            names.append(called(key))
    return list(dict.fromkeys(names))


def _bankrolls(theirs: object) -> str:
    return f"{called(made.BANKROLL.key)} (the other {made.BANKROLL.decode(theirs).in_words})"
