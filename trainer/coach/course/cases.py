"""A question or a guided hand has several cases, each with other cards and numbers."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from trainer.game.cards import DECK, TEN, Card, parse_card

_FACE_DOWN, _ANY_TEN = "?", "X"


def cases_of(point: str, entries: Iterable[Mapping[str, Any]], words: Mapping[str, str]) -> list[dict[str, Any]]:
    """The entries about this point, once for each of their cases, with their braces filled in."""
    return [
        {key: filled(value, {**words, **filled(case, words)}) for key, value in entry.items() if key != "cases"}
        for entry in entries
        if entry["point"] == point
        for case in entry.get("cases", [{}])
    ]


def filled(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return value.format_map(words).strip()
    if isinstance(value, Mapping):
        return {key: filled(each, words) for key, each in value.items()}
    return [filled(each, words) for each in value] if isinstance(value, list) else value


def laid_out(names: str, rng: Random) -> tuple[Card | None, ...]:
    """A card that is named without its suit gets one. None lies face down."""
    deck = rng.sample(DECK, len(DECK))

    def card(name: str) -> Card | None:
        if name == _FACE_DOWN:
            return None
        if name != _ANY_TEN and parse_card(name).suit:
            return parse_card(name)
        found = next(each for each in deck if each.rank == name or (name == _ANY_TEN and each.value == TEN))
        deck.remove(found)
        return found

    return tuple(map(card, names.split()))
