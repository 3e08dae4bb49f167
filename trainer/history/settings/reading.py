"""Reading stored JSON that may be damaged, or come from another release."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from trainer.base.errors import InputError
from trainer.base.options import options_of

T = TypeVar("T")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)  # what decoding then raises


def text(saved: object) -> str:
    if not isinstance(saved, str):
        raise TypeError(f"expected text, not {saved!r}")
    return saved


def as_mapping(saved: object) -> dict[str, Any]:
    return saved if isinstance(saved, dict) else {}


def known_values(values: Mapping[str, Any], *kinds: type) -> dict[str, Any]:
    """Without those that only another release knows."""
    return {name: value for name, value in values.items() if any(name in options_of(kind) for kind in kinds)}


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
