"""The user's own charts and systems, as the store's settings hold them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

from trainer.base.errors import InputError
from trainer.counting.chart import Chart
from trainer.counting.system import System
from trainer.history.settings import made
from trainer.history.settings.kinds import NamedSetting, with_changes
from trainer.history.settings.names import LONGEST_TITLE, OWN, free_name
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.charts import check_chart
from trainer.library.setup import Setup
from trainer.library.table import content_of

T = TypeVar("T", Chart, System)


@dataclass(frozen=True)
class SavedItems(Generic[T]):
    """A name never changes, since answers and ramps are filed under it. The title is the user's to change."""

    store: Store
    setting: NamedSetting[T]
    built_in: Mapping[str, T]

    def titles(self) -> dict[str, str]:
        return {name: str(data.get("title", name)) for name, data in self._saved().items() if isinstance(data, dict)}

    def get(self, name: str) -> T | None:
        return self.setting.get(self.store, name)

    def all(self) -> dict[str, T]:
        return self.setting.all(self.store)

    def named(self, title: str) -> str | None:
        wanted = _tidy(title).casefold()
        return next((name for name, each in self.titles().items() if each.casefold() == wanted), None)

    def free_title(self, wanted: str) -> str:
        taken = [*self.titles().values(), *(each.title for each in self.built_in.values())]
        return free_name(_tidy(wanted)[: LONGEST_TITLE - 4] or "Mine", taken)

    def put(self, item: T, replacing: bool = False, edit_of: T | None = None) -> T:
        """Updates the one of its name, or adds it. Another of its title gives way only if `replacing`.

        Given `edit_of`, only what differs from that is changed, so that another window's edits stay.
        """
        title = _tidy(item.title)
        if not 0 < len(title) <= LONGEST_TITLE:
            raise InputError(f"give it a name of 1 to {LONGEST_TITLE} characters")
        if any(each.title.casefold() == title.casefold() for each in self.built_in.values()):
            raise InputError(f"{title} is built in: choose another name")
        saved, namesake = self._saved(), self.named(title)
        name = item.name if item.name in saved else None
        if namesake not in (None, name):
            if not replacing or name:
                raise InputError(f"you already have one named {title}: choose another name")
            name = namesake
        return self._write(replace(item, name=name or free_name(OWN + title, saved), title=title), edit_of)

    def adopt(self, item: T) -> T:
        """Keeps one that came from the command line, under the name that its answers have if that is free."""
        known = self.built_in.get(item.name) or self.get(item.name)
        content = content_of(item)
        if known and content_of(known) == content:
            return item if known.title == item.title else known
        for kept in self.all().values():
            if content_of(kept) == content:
                return kept
        title = self.free_title(item.title)
        name = free_name(OWN + title, self._saved()) if known or isinstance(item, Chart) else item.name
        return self._write(replace(item, name=name, title=title))

    def as_stored(self, held: T) -> T:
        """With whatever another window has made of it since this one read it."""
        stored = self.get(held.name)
        if stored is None:
            return self.adopt(held)
        return held if _is_same(stored, held) else stored

    def remove(self, name: str) -> None:
        self.setting.remove(self.store, name)

    def _write(self, item: T, edit_of: T | None = None) -> T:
        def changed(stored: T | None) -> T:
            return _with_edit(stored, edit_of, item) if stored and edit_of else item

        written = changed(self.get(item.name) if edit_of else None)
        self.setting.update(self.store, item.name, changed)
        return written

    def _saved(self) -> Mapping[str, Any]:
        return self.setting.undecoded(self.store)


class OwnItems:
    """The user's charts and systems, found by name beside the built-in ones."""

    def __init__(self, store: Store) -> None:
        self.charts: SavedItems[Chart] = SavedItems(store, made.CHARTS, {})
        self.systems: SavedItems[System] = SavedItems(store, made.SYSTEMS, catalog.systems())

    def find_system(self, name: str) -> System:
        return self.systems.get(name) or Setup.default().with_system(name).system

    def with_chart(self, setup: Setup, name: str) -> Setup:
        chosen = replace(setup, chart=self.charts.get(name) or name)
        check_chart(chosen)
        return chosen


def _is_same(one: T, other: T) -> bool:
    return one.title == other.title and content_of(one) == content_of(other)


def _with_edit(stored: T, before: T, after: T) -> T:
    if _is_same(stored, before):
        return after
    values = [{each.name: getattr(item, each.name) for each in fields(item)} for item in (stored, before, after)]
    joined = with_changes(*values)
    if "cells" in joined:
        joined["cells"] = with_changes(*(dict(each["cells"]) for each in values))
    return replace(stored, **joined)


def _tidy(title: str) -> str:
    return " ".join(title.split())
