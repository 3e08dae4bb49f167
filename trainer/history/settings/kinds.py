"""The shapes that a saved setting can have. Each reads what still reads, and writes only what has changed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from trainer.base.options import values_of, with_values
from trainer.counting.convention import Convention
from trainer.counting.sides import SidePlan
from trainer.game.rules import Rules
from trainer.history.settings.forms import SIDES, SavedSetup, first_setup, sides_in
from trainer.history.settings.reading import UNREADABLE, as_mapping, known_values, with_readable_values
from trainer.history.store import Store
from trainer.library.setup import Setup

T = TypeVar("T")
Part = tuple[str, ...]  # the keys that lead to it inside a setting; none for the whole


def with_changes(saved: object, before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """What was changed from `before` to `after`, laid over what any window has saved meanwhile.

    A value that was never changed is not saved, so that it does not count as the user's own in an import.
    """
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    return as_mapping(saved) | changed


@dataclass(frozen=True)
class OptionsSetting(Generic[T]):
    """A dataclass whose fields are declared with `option`."""

    key: str
    default: T

    def read(self, store: Store) -> T:
        return with_readable_values(self.default, as_mapping(store.setting(self.key)), with_values)[0]

    def write(self, store: Store, before: T, after: T) -> None:
        old, new = values_of(before), values_of(after)
        store.update_setting(self.key, lambda saved: with_changes(saved, old, new))


@dataclass(frozen=True)
class NamedSetting(Generic[T]):
    """Any number of items, each under its own name."""

    key: str
    decode: Callable[[Any], T]
    encode: Callable[[T], object]

    def undecoded(self, store: Store) -> dict[str, Any]:
        return as_mapping(store.setting(self.key))

    def decoded(self, data: object) -> T | None:
        with suppress(*UNREADABLE):
            return self.decode(data)
        return None

    def get(self, store: Store, name: str) -> T | None:
        saved = self.undecoded(store)
        return self._read(store, name, saved[name]) if name in saved else None

    def all(self, store: Store) -> dict[str, T]:
        found = {name: self._read(store, name, data) for name, data in self.undecoded(store).items()}
        return {name: item for name, item in found.items() if item is not None}

    def put(self, store: Store, name: str, item: T) -> None:
        self.update(store, name, lambda _: item)

    def remove(self, store: Store, name: str) -> None:
        if name in self.undecoded(store):
            self.update(store, name, lambda _: None)

    def update(self, store: Store, name: str, change: Callable[[T | None], T | None]) -> None:
        """`change` is given the item as it is stored by then. None stands for no item."""

        def changed(saved: object) -> dict[str, Any]:
            items = dict(as_mapping(saved))
            if (item := change(self.decoded(items[name]) if name in items else None)) is None:
                items.pop(name, None)
            else:
                items[name] = self.encode(item)
            return items

        store.update_setting(self.key, changed)

    def unreadable_parts(self, saved: object) -> list[Part]:
        if not isinstance(saved, dict):
            return [()]
        return [(name,) for name, data in saved.items() if self.decoded(data) is None]

    def _read(self, store: Store, name: str, data: object) -> T | None:
        if (item := self.decoded(data)) is None:
            store.note_unreadable(self.key, [(name,)])
        return item


@dataclass(frozen=True)
class WholeSetting(Generic[T]):
    """One value that holds together only as a whole."""

    key: str
    decode: Callable[[Any], T]
    encode: Callable[[T], object]

    def read(self, store: Store) -> T | None:
        return self._decoded(store.setting(self.key))

    def write(self, store: Store, value: T | None) -> None:
        store.set_setting(self.key, None if value is None else self.encode(value))

    def update(self, store: Store, change: Callable[[T | None], T]) -> None:
        """`change` is given the value as it is stored by then. Nothing is written if it would change nothing."""
        if (now := self.read(store)) != change(now):
            store.update_setting(self.key, lambda saved: self.encode(change(self._decoded(saved))))

    def unreadable_parts(self, saved: object) -> list[Part]:
        return [()] if self._decoded(saved) is None else []

    def _decoded(self, saved: object) -> T | None:
        with suppress(*UNREADABLE):
            return None if saved is None else self.decode(saved)
        return None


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
            if before.sides != after.sides:
                sides = _with_side_changes(SavedSetup.from_data(saved).sides, before.sides, after.sides)
                setup = setup | {SIDES: sides.to_data()}
            values = {**after.values, **with_changes(setup.get("values"), before.values, after.values)}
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
        parts: list[Part] = [
            ("values", name) for name in with_readable_values(first_setup(), values, Setup.with_values)[1]
        ]
        try:
            sides_in(saved)
        except UNREADABLE:
            parts.append((SIDES,))
        return parts


def _with_side_changes(saved: SidePlan, before: SidePlan, after: SidePlan) -> SidePlan:
    """Another window may have changed another bet's stake meanwhile."""
    dropped = dict.fromkeys(dict(before.stakes))
    stakes = with_changes(dict(saved.stakes), dict(before.stakes), dropped | dict(after.stakes))
    counts = saved if (before.second, before.by_second) == (after.second, after.by_second) else after
    return replace(counts, stakes=tuple(sorted(each for each in stakes.items() if each[1] is not None)))
