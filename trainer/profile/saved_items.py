"""The user's own charts and systems, as the store's settings hold them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic, TypeVar

from trainer.base.errors import InputError
from trainer.counting.chart import Chart
from trainer.counting.system import System
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.charts import check_chart
from trainer.library.own_game import made_for
from trainer.library.setup import Setup
from trainer.profile import schema
from trainer.profile.moved_starts import moved_by, moved_chart
from trainer.profile.setting_kinds import NamedSetting

T = TypeVar("T", Chart, System)
OWN = "own:"
LONGEST_TITLE = 60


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

    def named(self, title: str) -> str | None:
        wanted = _tidy(title).casefold()
        return next((name for name, each in self.titles().items() if each.casefold() == wanted), None)

    def free_title(self, wanted: str) -> str:
        taken = [*self.titles().values(), *(each.title for each in self.built_in.values())]
        return free_name(_tidy(wanted)[: LONGEST_TITLE - 4] or "Mine", taken)

    def put(self, item: T, replacing: bool = False) -> T:
        """Updates the one of its name, or adds it. Another of its title gives way only if `replacing`."""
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
        return self._write(replace(item, name=name or free_name(OWN + title, saved), title=title))

    def adopt(self, item: T) -> T:
        """Keeps one that came from the command line, under the name that its answers have if that is free."""
        known = self.built_in.get(item.name) or self.get(item.name)
        if known and self.setting.encode(known) == self.setting.encode(item):
            return item
        for name in self.titles():
            if (kept := self.get(name)) and self.setting.encode(kept) == self.setting.encode(
                replace(item, name=name, title=kept.title)
            ):
                return kept
        title = self.free_title(item.title)
        name = free_name(OWN + title, self._saved()) if known or isinstance(item, Chart) else item.name
        return self._write(replace(item, name=name, title=title))

    def remove(self, name: str) -> None:
        self.setting.remove(self.store, name)

    def _write(self, item: T) -> T:
        self.setting.put(self.store, item.name, item)
        return item

    def _saved(self) -> Mapping[str, Any]:
        return self.setting.undecoded(self.store)


class OwnItems:
    """The user's charts and systems, found by name beside the built-in ones."""

    def __init__(self, store: Store) -> None:
        self.charts: SavedItems[Chart] = SavedItems(store, schema.OWN_CHARTS, {})
        self.systems: SavedItems[System] = SavedItems(store, schema.OWN_SYSTEMS, catalog.systems())

    def find_system(self, name: str) -> System:
        return self.systems.get(name) or Setup.default().with_system(name).system

    def with_chart(self, setup: Setup, name: str) -> Setup:
        own = self.charts.get(name)
        chosen = replace(setup, chart=self._up_to_date(own, setup) if own else name)
        check_chart(chosen)
        return chosen

    def _up_to_date(self, chart: Chart, setup: Setup) -> Chart:
        """Only a chart that is older than `moved_starts` has no game. Once it is moved, it has this one."""
        by = moved_by(setup.system, setup.rules.decks)
        if chart.game or not by or chart.system != setup.system.name:
            return chart
        moved = made_for(moved_chart(chart, by), setup.rules)
        with suppress(InputError):  # in a history that cannot be written, it is moved at each reading
            self.charts.put(moved)
        return moved


def _tidy(title: str) -> str:
    return " ".join(title.split())


def free_name(wanted: str, taken: Iterable[str]) -> str:
    used = {each.casefold() for each in taken}
    tries = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(each for each in tries if each.casefold() not in used)
