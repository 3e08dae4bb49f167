"""Hands, their totals, and what may be done with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from trainer.game.cards import ACE, TEN, Card
from trainer.game.rules import Rules


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    RESCUE = "rescue"
    INSURE = "insure"
    DECLINE = "decline"
    PLAY_ON = "play-on"
    SWITCH = "switch"
    KEEP = "keep"


PLAYS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
INSURANCE = (Action.INSURE, Action.DECLINE)
EARLY_SURRENDER = (Action.SURRENDER, Action.PLAY_ON)
SWAP = (Action.SWITCH, Action.KEEP)


def total_of(values: Iterable[int]) -> tuple[int, bool]:
    """The best total, and whether it is soft."""
    held = list(values)
    hard = sum(held)
    soft = ACE in held and hard <= 11
    return hard + 10 * soft, soft


def total(cards: Iterable[Card]) -> tuple[int, bool]:
    return total_of(card.value for card in cards)


def is_pair(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and cards[0].value == cards[1].value


def is_natural(cards: Sequence[Card]) -> bool:
    return sorted(card.value for card in cards) == [ACE, TEN]


def dealer_draws(rules: Rules, values: Iterable[int]) -> bool:
    points, soft = total_of(values)
    return points < 17 or (points == 17 and soft and rules.hit_soft_17)


def allowed_actions(
    rules: Rules, cards: Sequence[Card], up: Card, hands: int = 1, doubled: int = 0
) -> tuple[Action, ...]:
    """The legal plays, where splitting has made `hands` hands and this one is `doubled` so often. One is no choice."""
    points, soft = total(cards)
    variant = rules.differences
    if points >= 21 or 0 < rules.charlie <= len(cards) or (doubled and not variant.rescues):
        return (Action.STAND,)
    if doubled:
        return (Action.STAND, *[Action.DOUBLE] * (doubled < rules.max_doubles), Action.RESCUE)
    split, two = hands > 1, len(cards) == 2
    split_ace = split and cards[0].value == ACE
    draws = not split_ace or rules.hit_split_aces
    doubles = (rules.double_after_split or not split) and (rules.double_split_aces or not split_ace)
    legal = {
        Action.HIT: draws,
        Action.STAND: True,
        Action.DOUBLE: (two or variant.doubles_any_cards) and draws and doubles and rules.may_double(points, soft),
        Action.SPLIT: is_pair(cards) and hands < rules.max_hands and (rules.resplit_aces or not split_ace),
        Action.SURRENDER: two and not split and rules.may_surrender(up.value),
    }
    return tuple(action for action, permitted in legal.items() if permitted)


@dataclass(frozen=True)
class Situation:
    """A choice that a player faces."""

    cards: tuple[Card, ...]
    up: Card
    allowed: tuple[Action, ...]
    hands: int = 1  # made by splitting so far
    token: bool = False  # the hand holds only a free bet
    other: tuple[Card, ...] = ()  # the second hand, when a swap is offered
    doubled: int = 0  # how many times, where a doubled hand may be rescued

    @classmethod
    def dealt(cls, rules: Rules, cards: Sequence[Card], up: Card) -> "Situation":
        """An unsplit hand, to be played."""
        return cls(tuple(cards), up, allowed_actions(rules, cards, up))


@dataclass(eq=False)
class Hand:
    number: int  # unique within a round
    seat: int
    bet: Fraction
    cards: list[Card] = field(default_factory=list)
    family: list["Hand"] = field(default_factory=list, repr=False)  # all hands split from one bet, in order
    double: Fraction = Fraction(0)  # all that its doubles added
    doubled: int = 0  # times
    token: bool = False  # `bet` is a free one
    free_double: bool = False
    switched: bool = False
    surrendered: bool = False  # or rescued
    net: Fraction | None = None

    @property
    def total(self) -> int:
        return total(self.cards)[0]

    @property
    def split(self) -> bool:
        return len(self.family) > 1

    @property
    def blackjack(self) -> bool:
        return not self.split and not self.switched and is_natural(self.cards)

    @property
    def stake(self) -> Fraction:
        return self.bet + self.double

    @property
    def at_risk(self) -> Fraction:
        return self.bet * (not self.token) + self.double * (not self.free_double)
