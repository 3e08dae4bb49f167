"""The lessons' illustrations, as plain data for painting."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.drills.picture import Picture
from trainer.game.cards import Card


class CardGroup(NamedTuple):
    heading: str
    cards: tuple[Card | None, ...]  # None lies face down
    caption: str


@dataclass(frozen=True)
class CardGroups:
    groups: tuple[CardGroup, ...]


@dataclass(frozen=True)
class CountTrail:
    """Cards with their tags, and apart from those the running count before the first and after each."""

    cards: tuple[Card, ...]
    tags: tuple[str, ...]
    counts: tuple[str, ...]


@dataclass(frozen=True)
class ChartRows:
    rows: tuple[tuple[str, tuple[str, ...]], ...]  # a hand, and its code against each upcard
    key: tuple[tuple[str, str], ...] = ()  # codes and their meanings, where those are not the usual ones
    faint: frozenset[tuple[int, int]] = frozenset()  # the rows and columns of the squares that are no news


@dataclass(frozen=True)
class RampChips:
    count_name: str
    steps: tuple[tuple[str, Fraction], ...]  # the counts, and the amount to bet at them


class Threshold(NamedTuple):
    heading: str
    cards: tuple[Card, ...]  # a hand and then the upcard, if it is about one
    below: tuple[str, str]  # the counts, and what holds at them
    above: tuple[str, str]


@dataclass(frozen=True)
class Thresholds:
    """Counts at which something changes."""

    count_name: str
    lines: tuple[Threshold, ...]


@dataclass(frozen=True)
class HandSignals:
    signals: tuple[tuple[str, str, str], ...]  # the gesture, a heading and a caption


@dataclass(frozen=True)
class CardSupply:
    is_continuous: bool


@dataclass(frozen=True)
class EdgeBars:
    bars: tuple[tuple[str, float], ...]  # a table, and the win in 100 rounds


@dataclass(frozen=True)
class Listing:
    """Such as a pay table."""

    heading: str
    rows: tuple[tuple[str, str], ...]
    footer: str = ""


Figure = (
    Picture
    | CardGroups
    | CountTrail
    | ChartRows
    | RampChips
    | Thresholds
    | HandSignals
    | CardSupply
    | EdgeBars
    | Listing
)
