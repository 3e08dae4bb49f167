"""Keeping both, where two histories have different charts, systems or tables under one name."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.base.json_data import content_id
from trainer.history.settings import keys, made
from trainer.history.settings.kinds import NamedSetting
from trainer.history.settings.names import LONGEST_TITLE, OWN, called, free_name, quoted
from trainer.history.settings.reading import as_mapping
from trainer.library.table import content_of

IMPORTED, RESTORED, COPY = "imported", "restored", "copy"
_LABEL = re.compile(rf" \(({IMPORTED}|{RESTORED}|{COPY})\)( \d+)?$")
_LONGEST_STEM = LONGEST_TITLE - len(f" ({IMPORTED}) 99")
# Each may refer to those before it.
_KEPT_BOTH: tuple[NamedSetting[Any], ...] = (made.SYSTEMS, made.CHARTS, made.TABLES)
_TITLED = (made.SYSTEMS, made.CHARTS)
_Names = Mapping[str, str]  # old to new


@dataclass
class Renamed:
    settings: dict[str, Any]
    systems: dict[str, str] = field(default_factory=dict)  # old name to new, for the answers that are filed under them
    copies: list[str] = field(default_factory=list)  # in words

    def rename(self, kind: NamedSetting[Any], items: Mapping[str, tuple[str, Any]]) -> None:
        """`items` holds the new name and data of those that change, by their old names."""
        theirs = as_mapping(self.settings[kind.key])
        self.settings[kind.key] = dict(items.get(name, (name, data)) for name, data in theirs.items())
        if names := {old: new for old, (new, _) in items.items() if old != new}:
            self.settings |= _referring(self.settings, kind, names)
        if kind is made.SYSTEMS:
            self.systems = names

    def copy_of(self, kind: NamedSetting[Any], name: str, label: str, taken: set[str]) -> tuple[str, Any]:
        """The item under a free name, which is added to `taken`."""
        data = self.settings[kind.key][name]
        title = _title(kind, name, data)
        new_name = new_title = free_name(f"{_stem(title)} ({label})", taken)
        if kind in _TITLED:
            new_name = free_name(OWN + new_title, taken)
            data = data | {"name": new_name, "title": new_title}
        taken |= {new_name, new_title}
        self.copies.append(f"{called(kind.key, title)} as {quoted(new_title)}")
        return new_name, data


def beside(own: Mapping[str, Any], offered: Mapping[str, Any], label: str, overwrite: bool = False) -> Renamed:
    """`offered`, with the names that its items will have here. All of them must read.

    An item that is here already takes the name that it has here, so that a second import adds nothing.
    """
    renamed = Renamed(dict(offered))
    for kind in (kind for kind in _KEPT_BOTH if offered.get(kind.key)):
        mine, here = as_mapping(own.get(kind.key)), {each.casefold() for each in _names_in(own, kind)}
        theirs = renamed.settings[kind.key].items()
        differing = {name: data for name, data in theirs if name not in mine or not (overwrite or data == mine[name])}
        taken, alike, items = here | _names_in(offered, kind), defaultdict(list), {}
        for name, data in mine.items() if differing else ():
            alike[_content(kind, data)].append(name)
        for name, data in differing.items():
            title, twins = _title(kind, name, data), alike[_content(kind, data)] if mine else []
            stems = {_stem(name), _stem(title)}
            copies = (each for each in twins if stems & {_stem(each), _stem(_title(kind, each, mine[each]))})
            if (known := name if name in twins else next(copies, None)) is not None:
                items[name] = known, mine[known]
            elif here & {name.casefold(), title.casefold()}:
                items[name] = renamed.copy_of(kind, name, label, taken)
        renamed.rename(kind, items)
    return renamed


def giving_way(written: Mapping[str, Any], seen: Mapping[str, Any], stored: Mapping[str, Any]) -> Renamed:
    """`written` holds just the items that a window changed in the settings it had `seen`, and could not save then.

    Those whose names have been used since get other names. Two edits of one chart are joined instead.
    """
    renamed = Renamed(dict(written))
    for kind in (kind for kind in _KEPT_BOTH if kind.key in written):
        before, theirs = as_mapping(seen.get(kind.key)), as_mapping(stored.get(kind.key))
        clashes = [
            name
            for name, data in renamed.settings[kind.key].items()
            if theirs.get(name) not in (None, before.get(name), data) and (kind is made.TABLES or name not in before)
        ]
        taken = _names_in(stored, kind) | _names_in(written, kind)
        renamed.rename(kind, {name: renamed.copy_of(kind, name, COPY, taken) for name in clashes})
    return renamed


def _names_in(settings: Mapping[str, Any], kind: NamedSetting[Any]) -> set[str]:
    """And titles."""
    items = as_mapping(settings.get(kind.key)).items()
    return {each for name, data in items for each in (name, _title(kind, name, data))}


def _title(kind: NamedSetting[Any], name: str, data: object) -> str:
    return str(as_mapping(data).get("title", name)) if kind in _TITLED else name


def _stem(name: str) -> str:
    return _LABEL.sub("", name.removeprefix(OWN))[:_LONGEST_STEM].rstrip()


def _content(kind: NamedSetting[Any], data: object) -> str:
    if (item := kind.decoded(data)) is None:
        return content_id(data)
    return content_of(item) if kind in _TITLED else content_id(kind.encode(item))


def _referring(settings: Mapping[str, Any], kind: NamedSetting[Any], names: _Names) -> dict[str, Any]:
    """The settings that refer to items of this kind, with the new names."""

    def new(name: Any) -> Any:
        return names.get(name, name) if isinstance(name, str) else name

    def each(key: str, change: Callable[[Any], Any] = lambda data: data, rename: Callable[[str], str] = str) -> None:
        if key in settings:
            changed[key] = {rename(name): change(data) for name, data in as_mapping(settings[key]).items()}

    changed: dict[str, Any] = {}
    if kind not in _TITLED:
        in_use = made.TABLE_IN_USE.key
        return {in_use: new(settings[in_use])} if in_use in settings else {}
    what = "system" if kind is made.SYSTEMS else "chart"

    def using(data: Any) -> Any:
        return data | {what: new(data[what])} if what in as_mapping(data) else data

    if made.SETUP.key in settings:
        changed[made.SETUP.key] = using(settings[made.SETUP.key])
    each(made.TABLES.key, using)
    if waiting := settings.get(made.WAITING.key):
        moved = (made.WAITING.decode(data | {"table": using(data["table"])}) for data in waiting.values())
        changed[made.WAITING.key] = {entries.key: entries.to_data() for entries in moved}
    if kind is made.SYSTEMS:
        each(made.CHARTS.key, using)
        for by_system in (made.RAMPS, made.TACTICS, made.LAST_CHARTS):
            each(by_system.key, rename=new)
        for by_pair in (made.TICKS, made.GAME_CHARTS):
            each(by_pair.key, rename=lambda pair: _with_start(pair, names))
        changed |= _worked_out(settings, names)
    else:
        each(made.LAST_CHARTS.key, new)
        each(made.GAME_CHARTS.key, new)
        each(made.TICKS.key, rename=lambda pair: _with_end(pair, names))
    if ticks := changed.get(made.TICKS.key):
        changed[made.TICKS.key] = {pair: data | {"owner": pair} for pair, data in ticks.items()}
    return changed


def _worked_out(settings: Mapping[str, Any], systems: _Names) -> dict[str, Any]:
    moved = {start + old: start + new for start in keys.WORKED_OUT for old, new in systems.items()}
    present = {old: new for old, new in moved.items() if old in settings}
    return dict.fromkeys(present) | {new: settings[old] for old, new in present.items()}


def _with_start(pair: str, systems: _Names) -> str:
    """A pair is `system/chart` or `system/game`, and a name may hold a slash too."""
    place = next((place for place in reversed(_slashes(pair)) if pair[:place] in systems), None)
    return pair if place is None else systems[pair[:place]] + pair[place:]


def _with_end(pair: str, charts: _Names) -> str:
    place = next((place + 1 for place in _slashes(pair) if pair[place + 1 :] in charts), None)
    return pair if place is None else pair[:place] + charts[pair[place:]]


def _slashes(pair: str) -> list[int]:
    return [place for place, character in enumerate(pair[: 3 * LONGEST_TITLE]) if character == "/"]
