"""A system's cards, grouped by their tags."""

from fractions import Fraction

from trainer.base.numbers import signed
from trainer.base.words import listed, sentences
from trainer.coach.course.figures import CardGroup, CardGroups
from trainer.counting.system import System
from trainer.game.cards import ACE, SUITS, TEN, Card

_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def tag_figure(system: System, sign: int | None = None) -> CardGroups:
    groups = _groups(system, sign).items()
    return CardGroups(
        tuple(CardGroup(_heading(tag, cards), tuple(cards), f"Tag {signed(tag)}") for tag, cards in groups)
    )


def tag_sentences(system: System, sign: int) -> str:
    said = []
    for tag, cards in _groups(system, sign).items():
        names = [_name(system, card) for card in cards]
        said.append(f"Every {listed(names)} has the tag {signed(tag)}.")
    return sentences(*said)


def _groups(system: System, sign: int | None) -> dict[Fraction, list[Card]]:
    groups: dict[Fraction, list[Card]] = {}
    for place, rank in enumerate(system.deck.ranks_with_ace_last):
        suits = ["s", "h"] if _goes_by_colour(system, rank) else [SUITS[place % len(SUITS)]]
        for card in (Card(rank, suit) for suit in suits):
            groups.setdefault(system.tag(card), []).append(card)
    tags = sorted(groups, reverse=True)
    return {tag: groups[tag] for tag in tags if sign is None or (tag > 0) - (tag < 0) == sign}


def _goes_by_colour(system: System, rank: str) -> bool:
    return system.tag(Card(rank, "s")) != system.tag(Card(rank, "h"))


def _name(system: System, card: Card) -> str:
    name = _NAMES.get(card.rank, card.rank)
    if not _goes_by_colour(system, card.rank):
        return name
    return f"red {name}" if card.red else f"black {name}"


def _heading(tag: Fraction, cards: list[Card]) -> str:
    """An unusual system may put an ace among the low cards, and then they are not called low."""
    if tag == 0:
        return "Neutral cards"
    if tag > 0:
        return "Low cards" if all(ACE < card.value < TEN for card in cards) else "Plus cards"
    return "High cards" if all(card.value == ACE or card.value >= 8 for card in cards) else "Minus cards"
