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
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


def as_mapping(saved: object) -> dict[str, Any]:
    return saved if isinstance(saved, dict) else {}


def under_current_names(saved: object, renamed: Mapping[str, str]) -> dict[str, Any]:
    """`renamed` maps an old name to its new one. A value that is saved under both goes by the new name."""
    values = as_mapping(saved)
    moved = {renamed[name]: value for name, value in values.items() if name in renamed}
    return moved | {name: value for name, value in values.items() if name not in renamed}


def with_readable_values(target: T, values: Mapping[str, object], apply: Callable[[T, Mapping[str, object]], T]) -> T:
    """Applies every value that still reads, and passes over the others."""
    with suppress(InputError):
        return apply(target, values)
    # Some values fit only after another, such as a table minimum above the usual maximum.
    waiting = dict(values)
    while True:
        waited = len(waiting)
        for name, value in list(waiting.items()):
            with suppress(InputError):
                target = apply(target, {name: value})
                del waiting[name]
        if len(waiting) == waited:
            return target


def with_changes(saved: object, before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """What was changed from `before` to `after`, laid over what any window has saved meanwhile."""
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    return {**after, **as_mapping(saved), **changed}


@dataclass(frozen=True)
class OptionsSetting(Generic[T]):
    """A dataclass whose fields are declared with `option`."""

    key: str
    default: T
    renamed: Mapping[str, str] = field(default_factory=dict)

    def read(self, store: Store) -> T:
        saved = under_current_names(store.setting(self.key), self.renamed)
        return with_readable_values(self.default, saved, with_values)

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

    def get(self, store: Store, name: str) -> T | None:
        with suppress(*UNREADABLE):
            return self.decode(self.undecoded(store)[name])
        return None

    def put(self, store: Store, name: str, item: T) -> None:
        data = self.encode(item)
        store.update_setting(self.key, lambda saved: {**as_mapping(saved), name: data})

    def remove(self, store: Store, name: str) -> None:
        def without_it(saved: object) -> dict[str, Any]:
            return {other: data for other, data in as_mapping(saved).items() if other != name}

        store.update_setting(self.key, without_it)


@dataclass(frozen=True)
class WholeSetting(Generic[T]):
    """One value that holds together only as a whole."""

    key: str
    decode: Callable[[Any], T]
    encode: Callable[[T], object]

    def read(self, store: Store) -> T | None:
        saved = store.setting(self.key)
        with suppress(*UNREADABLE):
            return None if saved is None else self.decode(saved)
        return None

    def write(self, store: Store, value: T | None) -> None:
        store.set_setting(self.key, None if value is None else self.encode(value))
