"""Keeping both, where two histories have different charts, systems or tables under one name."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.base.json_data import content_id
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_to_data
from trainer.counting.system import System
from trainer.history.settings import keys, made
from trainer.history.settings.kinds import NamedSetting, as_mapping
from trainer.history.settings.names import LONGEST_TITLE, OWN, free_name
from trainer.history.settings.words import called, quoted

IMPORTED, RESTORED, OTHER_WINDOW = "imported", "restored", "other window"
_LABEL = re.compile(rf" \(({IMPORTED}|{RESTORED}|{OTHER_WINDOW})\)( \d+)?$")
_LONGEST_STEM = LONGEST_TITLE - len(f" ({OTHER_WINDOW}) 99")
# Each may refer to those before it.
KEPT_BOTH: tuple[NamedSetting[Any], ...] = (made.SYSTEMS, made.CHARTS, made.TABLES, made.RULE_SETS)
_TITLED = (made.SYSTEMS, made.CHARTS)
_Names = Mapping[str, str]  # old to new


@dataclass
class Renamed:
    settings: dict[str, Any]
    systems: dict[str, str] = field(default_factory=dict)  # old name to new, for the answers that are filed under them
    copies: list[str] = field(default_factory=list)  # in words


def beside(own: Mapping[str, Any], offered: Mapping[str, Any], label: str, overwrite: bool = False) -> Renamed:
    """`offered`, with the names that its items will have here. All of them must read.

    An item that is here already takes the name that it has here, so that a second import adds nothing.
    """
    renamed = Renamed(dict(offered))
    for kind in KEPT_BOTH:
        if not (theirs := as_mapping(renamed.settings.get(kind.key))):
            continue
        mine = as_mapping(own.get(kind.key))
        # Tables and rule sets are shown in one list.
        listed = (
            mine if kind in _TITLED else as_mapping(own.get(made.RULE_SETS.key)) | as_mapping(own.get(made.TABLES.key))
        )
        titles = {_title(kind, name, data).casefold() for name, data in listed.items()}
        taken = {*titles, *listed, *theirs, *(_title(kind, name, data) for name, data in theirs.items())}
        alike = defaultdict(list)
        for name, data in mine.items():
            alike[_content(kind, data)].append(name)
        items, names = {}, {}
        for name, data in theirs.items():
            title, twins = _title(kind, name, data), alike[_content(kind, data)]
            stems = {_stem(name), _stem(title)}
            copies = (each for each in twins if stems & {_stem(each), _stem(_title(kind, each, mine[each]))})
            if overwrite and name in mine:
                items[name] = data
            elif (known := name if name in twins else next(copies, None)) is not None:
                names[name], items[known] = known, mine[known]
            elif name not in listed and title.casefold() not in titles:
                items[name] = data
            else:
                new_title = free_name(f"{_stem(title)} ({label})", taken)
                names[name] = free_name(OWN + new_title, taken) if kind in _TITLED else new_title
                items[names[name]] = data | {"name": names[name], "title": new_title} if kind in _TITLED else data
                taken |= {new_title, names[name]}
                renamed.copies.append(f"{called(kind.key, title)} as {quoted(new_title)}")
        names = {old: new for old, new in names.items() if old != new}
        renamed.settings[kind.key] = items
        if names:
            renamed.settings |= _referring(renamed.settings, kind, names)
        if kind is made.SYSTEMS:
            renamed.systems = names
    return renamed


def _title(kind: NamedSetting[Any], name: str, data: object) -> str:
    return str(as_mapping(data).get("title", name)) if kind in _TITLED else name


def _stem(name: str) -> str:
    return _LABEL.sub("", name.removeprefix(OWN))[:_LONGEST_STEM].rstrip()


def _content(kind: NamedSetting[Any], data: object) -> str:
    if (item := kind.decoded(data)) is None:
        return content_id(data)
    return content_of(item) if kind in _TITLED else content_id(kind.encode(item))


def content_of(item: Chart | System) -> str:
    """The same for two that differ only in their names, or in the order in which a chart's cells were read."""
    data = chart_to_data(item) if isinstance(item, Chart) else item.to_data()
    return content_id(data | {"name": "", "title": "", "indices": sorted(data.get("indices", []))})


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
        for by_system in (made.RAMPS, made.CURRENT_RAMPS, made.TACTICS, made.LAST_CHARTS):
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
