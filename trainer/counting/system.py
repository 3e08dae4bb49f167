"""A count system: its tags, its divisor and where its count starts."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from statistics import correlation
from typing import Any

from trainer.base.errors import CardError
from trainer.base.folders import read_toml, resource
from trainer.base.numbers import exact, parse_number, signed
from trainer.counting.convention import HALF, Convention
from trainer.counting.levels import Drift, Levels, usual_penetration
from trainer.game.cards import RANKS, STANDARD_DECK, VALUES, Card, Deck

Tags = tuple[Fraction, ...]
EFFECTS = "effects-of-removal.json"
KEY_GAIN = 0.006  # what the count must add to the player's return to outweigh an ordinary house edge


@dataclass(frozen=True)
class System:
    name: str
    title: str
    black: tuple[Fraction, ...]  # by rank, A to K
    red: tuple[Fraction, ...]
    divisor: Fraction | None = Fraction(1)  # in decks; None where the running count is used as it is
    ace_adjustment: Fraction = Fraction(0)  # added for bets, for each surplus ace
    initial_counts: Mapping[int, Fraction] = field(default_factory=dict, hash=False)  # by decks
    deck: Deck = STANDARD_DECK  # that it is counted over. A game sets this, so it is never stored

    def for_deck(self, deck: Deck) -> "System":
        return self if deck == self.deck else replace(self, deck=deck)

    def tag(self, card: Card) -> Fraction:
        place = RANKS.index(card.rank)
        if not card.suit and self.red[place] != self.black[place]:
            raise CardError(f"{self.title} counts a {card} by its colour: give its suit, as in {card}h or {card}s")
        return (self.red if card.red else self.black)[place]

    def count(self, cards: Iterable[Card]) -> Fraction:
        """In whole steps, since adding fractions is slow."""
        steps, parts = self._in_steps
        return Fraction(sum(steps[card] if card in steps else self.tag(card) * parts for card in cards), parts)

    @cached_property
    def _in_steps(self) -> tuple[dict[Card, int], int]:
        """Each card's tag, and the steps that make 1."""
        parts = math.lcm(*(tag.denominator for tag in self.black + self.red))
        return {card: int(self.tag(card) * parts) for card in STANDARD_DECK.cards}, parts

    @property
    def count_name(self) -> str:
        """Of the count that bets and indices go by."""
        return "running count" if self.divisor is None else "true count"

    @cached_property
    def imbalance(self) -> Fraction:
        """The count of one whole deck. Where cards are missing, even a balanced system has one."""
        return self.count(self.deck.cards)

    @cached_property
    def is_balanced(self) -> bool:
        return not self._of_a_standard_deck

    @cached_property
    def _of_a_standard_deck(self) -> Fraction:
        return self.count(STANDARD_DECK.cards)

    @cached_property
    def mean_tags(self) -> tuple[Fraction, ...]:
        """By value, A to T, averaged over colours and courts."""
        groups = ([card for card in self.deck.cards if card.value == value] for value in VALUES)
        return tuple(self.count(cards) / len(cards) for cards in groups)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of a card's tag."""
        tags = [float(self.tag(card)) for card in self.deck.cards]
        return math.sqrt(sum(tag**2 for tag in tags) / len(tags) - (sum(tags) / len(tags)) ** 2)

    @cached_property
    def step(self) -> Fraction:
        """The least by which the running count can change."""
        return Fraction(1, math.lcm(*(tag.denominator for tag in (*self.black, *self.red))))

    def initial_count(self, decks: int) -> Fraction:
        """Cards that the deck lacks count as dealt, so a whole shoe ends on the same count in every game.

        Where none is given for these decks, that is the same count as with their neighbours.
        """
        ends = {given: start + self._of_a_standard_deck * given for given, start in self.initial_counts.items()}
        return (ends[decks] if decks in ends else _in_line(ends, decks, self.step)) - self.imbalance * decks

    def true_count_at(self, per_deck: float) -> float:
        """Unrounded, for an exact count per deck from a neutral shoe. Spanish 21 is neutral at Hi-Lo's −4."""
        assert self.divisor is not None
        return (per_deck - float(self.imbalance)) * float(self.divisor)

    @property
    def neutral_true_count(self) -> int:
        """Rounded. It is 0 for a system without a true count."""
        return 0 if self.divisor is None else round(self.true_count_at(0))

    def per_deck_at(self, true_count: Fraction | float) -> float:
        assert self.divisor is not None
        return float(true_count / self.divisor + self.imbalance)

    def pivot(self, decks: int) -> Fraction | None:
        """The running count that means the same at every depth. None for a system with a true count."""
        if self.divisor is not None:
            return None
        return self.initial_count(decks) + self.imbalance * decks

    def key_count(self, decks: int) -> Fraction | None:
        """The running count from which the player has the edge. None for a system with a true count."""
        pivot = self.pivot(decks)
        if pivot is None:
            return None
        if published := not self.deck.missing and _keys_from_pivot().get((self.black, self.red)):
            return pivot + _in_line(published, decks, self.step)
        # Tags that say little about the edge would otherwise wait for a count that never comes.
        per_deck = min(KEY_GAIN / max(self.gain_per_count, 1e-9), 3 * self.spread)
        return Fraction(self.levels(decks, Convention(), usual_penetration(decks)).first_worth(per_deck))

    @cached_property
    def gain_per_count(self) -> float:
        """What one count per deck adds to the player's return, from the effects of removal."""
        effects = effects_of_removal(self.deck)
        mean, cards = float(self.imbalance) / self.deck.size, self.deck.cards
        covariance = sum((float(self.tag(card)) - mean) * effects[card.value - 1] for card in cards) / len(cards)
        return covariance / self.spread**2

    def drift(self, decks: int) -> Drift:
        start = float(self.initial_count(decks))
        return Drift(self.deck, decks, start, float(self.imbalance), self.spread, float(self.step))

    def levels(self, decks: int, convention: Convention, penetration: Fraction) -> Levels:
        return _levels(self.drift(decks), self.divisor, convention, penetration)

    def legend(self) -> str:
        """The tags in a line, such as `2 3 4 5 6: +1  ·  7 8 9: 0  ·  10 A: −1`."""
        groups: dict[Fraction, list[str]] = {}
        for place in map(RANKS.index, self.deck.ranks_with_ace_last):
            black, red = self.black[place], self.red[place]
            name = RANKS[place].replace("T", "10")
            if black == red:
                groups.setdefault(black, []).append(name)
            else:
                groups.setdefault(black, []).append(f"black {name},")
                groups.setdefault(red, []).append(f"red {name},")
        parts = (f"{' '.join(groups[tag]).rstrip(',')}: {signed(tag)}" for tag in sorted(groups, reverse=True))
        return "  ·  ".join(parts)

    def to_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.title,
            "tags": [exact(tag) for tag in self.black],
            "red_tags": [exact(tag) for tag in self.red],
            "divisor": "none" if self.divisor is None else exact(self.divisor),
            "ace_adjustment": exact(self.ace_adjustment),
            "initial_counts": {str(decks): exact(count) for decks, count in self.initial_counts.items()},
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "System":
        """Ten tags (A to T) stand for thirteen. An unbalanced system has no divisor, whatever it says."""

        def tags(listed: list[Any]) -> tuple[Fraction, ...]:
            return tuple(_number(tag) for tag in listed + listed[-1:] * (len(RANKS) - len(listed)))

        black, red = tags(data["tags"]), tags(data.get("red_tags", data["tags"]))
        divisor = data.get("divisor", 1)
        return cls(
            name=data["name"],
            title=data["title"],
            black=black,
            red=red,
            divisor=None if divisor == "none" or sum(black + red) else _number(divisor),
            ace_adjustment=_number(data.get("ace_adjustment", 0)),
            initial_counts={int(decks): _number(count) for decks, count in data.get("initial_counts", {}).items()},
        )


_levels = lru_cache(32)(Levels)


def _in_line(known: Mapping[int, Fraction], decks: int, step: Fraction) -> Fraction:
    """A count between those of the nearest numbers of decks, or that of the nearest one. With none known, zero."""
    if not known:
        return Fraction(0)
    fewer = max((each for each in known if each <= decks), default=min(known))
    more = min((each for each in known if each >= decks), default=max(known))
    if fewer == more:
        return known[fewer]
    rise = (known[more] - known[fewer]) * Fraction(decks - fewer, more - fewer)
    return known[fewer] + math.floor(rise / step + HALF) * step


@cache
def _keys_from_pivot() -> Mapping[tuple[Tags, Tags], Mapping[int, Fraction]]:
    """Published key counts less the pivot, by decks. They go by tags, so they serve a copy with another start."""
    found = {}
    for name, data in read_toml("systems.toml").items():
        if "key_counts" in data:
            system = System.from_data({"name": name, **data})
            keys = {int(decks): _number(count) for decks, count in data["key_counts"].items()}
            found[system.black, system.red] = {decks: key - (system.pivot(decks) or 0) for decks, key in keys.items()}
    return found


@cache
def effects_of_removal(deck: Deck) -> list[float]:
    """For one such deck and the usual rules of its game, as betting correlations are stated."""
    return list(json.loads(resource(EFFECTS).read_text(encoding="utf-8"))["".join(deck.ranks)])


@lru_cache(256)  # the same few tags, hundreds of times at each start
def _number(value: float | str) -> Fraction:
    return parse_number(str(value))


INSURANCE_EFFECTS = (4.0,) * 9 + (-9.0,)


def tag_correlation(system: System, effects: Sequence[float]) -> float:
    """`effects` are those of removing one card, A to T. Each value counts as often as the deck has it."""
    places = [card.value - 1 for card in system.deck.cards]
    return correlation([float(system.mean_tags[place]) for place in places], [effects[place] for place in places])
