"""How a question's fields are written to plain JSON data, and read from data that may hold anything."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from fractions import Fraction
from typing import Any, TypeVar

from trainer.base.errors import CardError
from trainer.base.numbers import plain
from trainer.game.cards import STANDARD_DECK, Card, parse_card

T = TypeVar("T")
Reader = Callable[[object], T | None]  # gives None for what it cannot read

_USUAL_CARDS = {str(card): card for card in STANDARD_DECK.cards}  # quicker than parsing thousands


def stored(read: Reader[T], *, keep_null: bool = False) -> T | None:
    """A field that is stored under its own name. While it is None it is left out, unless `keep_null`."""
    return field(default=None, metadata={"read": read, "keep_null": keep_null})


def inlined(kind: type[T]) -> T:
    """A group of fields that are stored among the question's own."""
    return field(default_factory=kind, metadata={"inlined": kind})


def encode(question: Any) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for each in fields(question):
        value = getattr(question, each.name)
        if "inlined" in each.metadata:
            data |= encode(value)
        elif value is not None or each.metadata["keep_null"]:
            data[each.name] = _as_data(value)
    return data


def decode(kind: type[T], data: Mapping[str, object]) -> T:
    """A field that is missing or unreadable becomes None, and an unknown key is passed over."""
    values: dict[str, object] = {}
    for each in fields(kind):  # type: ignore[arg-type]
        if "inlined" in each.metadata:
            values[each.name] = decode(each.metadata["inlined"], data)
        elif each.name in data:
            values[each.name] = each.metadata["read"](data[each.name])
    return kind(**values)


def _as_data(value: object) -> object:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, tuple):
        return [_as_data(each) for each in value]
    if isinstance(value, Fraction):
        return plain(value)
    return value


def number(value: object) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def whole(value: object) -> int | None:
    """Other programs may write 104 as 104.0."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def card(value: object) -> Card | None:
    name = str(value)
    try:
        return _USUAL_CARDS.get(name) or parse_card(name)
    except CardError:
        return None


def list_of(read: Reader[T]) -> Reader[tuple[T, ...]]:
    """One unreadable item spoils the list: a hand without one of its cards is another hand."""

    def read_all(value: object) -> tuple[T, ...] | None:
        if not isinstance(value, list):
            return None
        items = tuple(item for item in map(read, value) if item is not None)
        return items if len(items) == len(value) else None

    return read_all
