"""The user's own charts and systems, as the store's settings hold them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic, TypeVar

from trainer.base.errors import InputError
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_from_data, chart_to_data
from trainer.counting.system import System
from trainer.game.cards import RANKS
from trainer.history.store import Store
from trainer.library import catalog

T = TypeVar("T", Chart, System)
OWN = "own:"
LONGEST_TITLE = 60
LARGEST = 100  # of a tag, a divisor or an ace adjustment
_DAMAGED = (InputError, ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class SavedItems(Generic[T]):
    """A name never changes, since answers and ramps are filed under it. The title is the user's to change."""

    store: Store
    key: str
    read: Callable[[Any], T]
    write: Callable[[T], Any]
    built_in: Mapping[str, T]

    def titles(self) -> dict[str, str]:
        return {name: str(data.get("title", name)) for name, data in self._saved().items() if isinstance(data, dict)}

    def get(self, name: str) -> T | None:
        with suppress(*_DAMAGED):
            return self.read(self._saved()[name])
        return None

    def named(self, title: str) -> str | None:
        wanted = _tidy(title).casefold()
        return next((name for name, each in self.titles().items() if each.casefold() == wanted), None)

    def free_title(self, wanted: str) -> str:
        taken = [*self.titles().values(), *(each.title for each in self.built_in.values())]
        return _free(_tidy(wanted)[: LONGEST_TITLE - 4] or "Mine", taken)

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
        return self._write(replace(item, name=name or _free(OWN + title, saved), title=title))

    def adopt(self, item: T) -> T:
        """Keeps one that came from the command line, under the name that its answers have if that is free."""
        known = self.built_in.get(item.name) or self.get(item.name)
        if known and self.write(known) == self.write(item):
            return item
        for name in self.titles():
            if (kept := self.get(name)) and self.write(kept) == self.write(replace(item, name=name, title=kept.title)):
                return kept
        title = self.free_title(item.title)
        name = _free(OWN + title, self._saved()) if known or isinstance(item, Chart) else item.name
        return self._write(replace(item, name=name, title=title))

    def remove(self, name: str) -> None:
        self.store.set_setting(self.key, {each: data for each, data in self._saved().items() if each != name})

    def _write(self, item: T) -> T:
        self.store.set_setting(self.key, {**self._saved(), item.name: self.write(item)})
        return item

    def _saved(self) -> Mapping[str, Any]:
        saved = self.store.setting(self.key)
        return saved if isinstance(saved, dict) else {}


def own_charts(store: Store) -> SavedItems[Chart]:
    return SavedItems(store, "charts", chart_from_data, chart_to_data, {})


def own_systems(store: Store) -> SavedItems[System]:
    return SavedItems(store, "systems", lambda data: checked(System.from_data(data)), System.to_data, catalog.systems())


def checked(system: System) -> System:
    if not len(system.black) == len(system.red) == len(RANKS):
        raise InputError("a system needs a tag for every rank")
    if len(set(system.mean_tags)) == 1:
        raise InputError("this system counts nothing: give some ranks a different tag from others")
    if any(abs(number) > LARGEST for number in (*system.black, *system.red, system.ace_adjustment)):
        raise InputError(f"tags and the ace adjustment must be from −{LARGEST} to {LARGEST}")
    if system.divisor is not None and not 0 < system.divisor <= LARGEST:
        raise InputError(f"the divisor must be above 0 and at most {LARGEST} decks")
    return system


def _tidy(title: str) -> str:
    return " ".join(title.split())


def _free(wanted: str, taken: Iterable[str]) -> str:
    used = {each.casefold() for each in taken}
    tries = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(each for each in tries if each.casefold() not in used)
