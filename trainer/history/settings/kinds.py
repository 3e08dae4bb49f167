"""The shapes that a saved setting can have. Each reads what still reads, and writes only what has changed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from trainer.base.errors import InputError
from trainer.base.options import values_of, with_values
from trainer.history.store import Store

T = TypeVar("T")
# What decoding raises for data that is damaged, or that another release wrote in another form.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
Part = tuple[str, ...]  # the keys that lead to it inside a setting; none for the whole


def text(saved: object) -> str:
    if not isinstance(saved, str):
        raise TypeError(f"expected text, not {saved!r}")
    return saved


def as_mapping(saved: object) -> dict[str, Any]:
    return saved if isinstance(saved, dict) else {}


def under_current_names(saved: object, renamed: Mapping[str, str]) -> dict[str, Any]:
    """`renamed` maps an old name to its new one. A value that is saved under both goes by the new name."""
    values = as_mapping(saved)
    moved = {renamed[name]: value for name, value in values.items() if name in renamed}
    return moved | {name: value for name, value in values.items() if name not in renamed}


def with_readable_values(
    target: T, values: Mapping[str, object], apply: Callable[[T, Mapping[str, object]], T]
) -> tuple[T, list[str]]:
    """Applies every value that still reads, and names the others."""
    with suppress(InputError):
        return apply(target, values), []
    # Some values fit only after another, such as a table minimum above the usual maximum.
    waiting = dict(values)
    while True:
        waited = len(waiting)
        for name, value in list(waiting.items()):
            with suppress(InputError):
                target = apply(target, {name: value})
                del waiting[name]
        if len(waiting) == waited:
            return target, list(waiting)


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
    renamed: Mapping[str, str] = field(default_factory=dict)

    def read(self, store: Store) -> T:
        saved = under_current_names(store.setting(self.key), self.renamed)
        return with_readable_values(self.default, saved, with_values)[0]

    def write(self, store: Store, before: T, after: T) -> None:
        old, new = values_of(before), values_of(after)
        store.update_setting(self.key, lambda saved: with_changes(under_current_names(saved, self.renamed), old, new))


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
