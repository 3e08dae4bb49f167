"""A question or a guided hand has several cases, each with other cards and numbers."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from trainer.game.cards import TEN, Card, Deck, parse_card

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


def laid_out(names: str, deck: Deck, rng: Random) -> tuple[Card | None, ...]:
    """A card that is named without its suit gets one, and a court stands in for a 10 that the deck lacks."""
    left = [card for card in rng.sample(deck.cards, deck.size) if str(card) not in names.split()]

    def card(name: str) -> Card | None:
        if name == _FACE_DOWN:
            return None
        fitting = deck.could_be(parse_card(name)) if name != _ANY_TEN else [each for each in left if each.value == TEN]
        found = next((each for each in left if each in fitting), fitting[0])
        if found in left:
            left.remove(found)
        return found

    return tuple(map(card, names.split()))
