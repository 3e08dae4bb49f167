"""Names for the hands that share a square of a chart: in a sentence, and in small print."""

from trainer.base.words import listed, span
from trainer.counting.chart import LONGEST_CASE, size_span
from trainer.counting.squares import PlayedHands
from trainer.drills.asking import HOW_OFTEN
from trainer.game.bonuses import Suiting

_MIXED, _SUITED, _SPADES = Suiting
_SUITS: dict[tuple[Suiting, ...], tuple[str, str]] = {
    (_MIXED, _SUITED, _SPADES): ("", ""),
    (_MIXED,): (" in mixed suits", "mix"),
    (_SUITED,): (" in hearts, diamonds or clubs", "♥♦♣"),
    (_SPADES,): (" in spades", "♠"),
    (_SUITED, _SPADES): (" of one suit", "†"),
    (_MIXED, _SUITED): (" that are not both spades", "not♠"),
}


def in_words(hands: PlayedHands) -> str:
    """Such as `with 4 or more cards`, `with a 6 and an 8 in spades` or `doubled twice`."""
    if hands.doubles:
        return f"doubled {listed([HOW_OFTEN[times - 1].lower() for times in hands.doubles], 'or')}"
    if hands.suitings:
        low, high = _two_cards(hands).split(",")
        cards = f"two {low}s" if low == high else f"{_one(low)} and {_one(high)}"
        return f"with {cards}{_SUITS[hands.suitings][0]}"
    first, last = hands.sizes[0], hands.sizes[-1]
    if last == LONGEST_CASE:
        return f"with {first} or more cards"
    return (
        f"with {first} cards" if first == last else f"with {first} {'or' if last == first + 1 else 'to'} {last} cards"
    )


def in_brief(hands: PlayedHands) -> str:
    """Such as `4+c`, `6,8♠` or `2×`."""
    if hands.doubles:
        return f"{span(hands.doubles[0], hands.doubles[-1])}×"
    if hands.suitings:
        return _two_cards(hands) + _SUITS[hands.suitings][1]
    return f"{size_span(hands.sizes[0], hands.sizes[-1])}c"


def _one(card: str) -> str:
    return {"A": "an ace", "8": "an 8"}.get(card, f"a {card}")


def _two_cards(hands: PlayedHands) -> str:
    return hands.spot.two_cards.replace("-", ",").replace("T", "10")
