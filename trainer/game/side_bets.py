"""The side bets. Each is one record of what decides it and of its prizes, and a table offers it on its own terms."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import reduce
from itertools import combinations, compress, product
from operator import or_
from typing import Any, NamedTuple

from trainer.base.errors import CardError, InputError, OptionError
from trainer.base.money import parse_money
from trainer.base.numbers import exact, parse_number, quoted, refuse_if_grouped, unmistakable
from trainer.base.options import Kind, Ratio
from trainer.base.words import counted, listed
from trainer.game.cards import ACE, RANKS, SUITS, TEN, Card, Deck, names
from trainer.game.variants import SPANISH, VARIANTS, Variant

LOSES = Fraction(-1)
USUAL_LIMIT = Fraction(25)
LARGEST_PRIZE, LARGEST_LIMIT = 100_000, 1_000_000
Prizes = tuple[Fraction, ...]  # to 1


class DecidedBy(Enum):
    """What counts beside the cards first dealt."""

    NOTHING_ELSE = auto()
    DEALER_BLACKJACK = auto()
    DEALER_BUSTING = auto()  # with such a bet out, the dealer always finishes the hand


class Face(NamedTuple):
    """A card as numbers. They may be arrays, so that one call settles every deal: hence `&` and `|` for and and or."""

    rank: Any  # its place in RANKS
    suit: Any  # and in SUITS
    value: Any
    red: Any

    @classmethod
    def of(cls, card: Card) -> "Face":
        return cls(RANKS.index(card.rank), SUITS.index(card.suit), card.value, card.red)

    def is_like(self, other: "Face") -> Any:
        return (self.rank == other.rank) & (self.suit == other.suit)


# From the cards that a bet reads, and whether the dealer does what it is `decided_by`: for each thing that it pays
# on its own, whether each prize is earned. Only the best of these is paid.
Earned = Callable[[Sequence[Face], bool], Sequence[Sequence[Any]]]


@dataclass(frozen=True, eq=False)
class SideBetRules:
    name: str  # as `--side` has it
    title: str
    about: str  # a sentence on what wins it
    prizes: Mapping[str, float]  # what each is called and usually pays, in the order of a pay table
    earned: Earned
    own_cards: int = 2  # how many of the box's it reads: the first hand's, and in Switch then the second's
    reads_upcard: bool = False  # after those
    reads_suits: bool = True
    decided_by: DecidedBy = DecidedBy.NOTHING_ELSE
    prizes_in: Mapping[Variant, tuple[float, ...]] = field(default_factory=dict)  # where the usual ones differ

    def suits(self, variant: Variant) -> bool:
        return 2 * variant.hands_per_box >= self.own_cards

    def usual_prizes(self, variant: Variant) -> Prizes:
        return tuple(map(Fraction, self.prizes_in.get(variant, self.prizes.values())))

    def net(self, prizes: Prizes, deck: Deck, box: Sequence[Card], up: Card, dealer_does: bool) -> Fraction:
        """For each unit bet. Refuses cards that were typed too loosely to settle it."""

        def net_of(faces: Sequence[Face]) -> Fraction:
            earned = self.earned(faces, dealer_does)
            won = [max(compress(prizes, each)) for each in earned if any(each)]
            return sum(won, Fraction(0)) if won else LOSES

        cards = [*box[: self.own_cards], *[up] * self.reads_upcard]
        net, *others = set(map(net_of, product(*(map(Face.of, deck.could_be(card)) for card in cards))))
        if others:
            typed = " ".join(names(cards))
            raise CardError(f"{self.title} depends on just which cards {typed} are: give each rank and suit, as in Qh")
        return net


def _ranks(faces: Sequence[Face]) -> Any:
    """A bit for each that is among them."""
    return reduce(or_, (1 << face.rank for face in faces))


def _these_ranks(ranks: str) -> int:
    return sum(1 << RANKS.index(rank) for rank in ranks)


def _super_match(faces: Sequence[Face], _: bool) -> list[tuple[Any, ...]]:
    alike = sum(one.rank == other.rank for one, other in combinations(faces, 2))
    return [(alike == 6, alike == 2, alike >= 3, alike >= 1)]


def _lucky_ladies(faces: Sequence[Face], blackjack: bool) -> list[tuple[Any, ...]]:
    first, second = faces
    pips = first.value + second.value
    twenty = (pips == 2 * TEN) | ((pips == TEN) & ((first.value == ACE) | (second.value == ACE)))
    alike = first.is_like(second)
    queens = alike & first.is_like(Face.of(Card("Q", "h")))
    return [(queens & blackjack, queens, twenty & alike, twenty & (first.suit == second.suit), twenty)]


def _twenty_one_plus_three(faces: Sequence[Face], _: bool) -> list[tuple[Any, ...]]:
    ranks, (first, second, up) = _ranks(faces), faces
    lowest = ranks & -ranks
    straight, three = (ranks == 0b111 * lowest) | (ranks == _these_ranks("QKA")), ranks == lowest
    flush = (first.suit == second.suit) & (first.suit == up.suit)
    return [(three & flush, straight & flush, three, straight, flush)]


def _perfect_pairs(faces: Sequence[Face], _: bool) -> list[tuple[Any, ...]]:
    first, second = faces
    pair = first.rank == second.rank
    return [(first.is_like(second), pair & (first.red == second.red), pair)]


def _royal_match(faces: Sequence[Face], _: bool) -> list[tuple[Any, ...]]:
    suited = faces[0].suit == faces[1].suit
    return [(suited & (_ranks(faces) == _these_ranks("KQ")), suited)]


def _match_the_dealer(faces: Sequence[Face], _: bool) -> list[tuple[Any, ...]]:
    *own, up = faces
    return [(face.is_like(up), face.rank == up.rank) for face in own]


BUST = SideBetRules(
    "bust",
    "Bust bet",
    "It wins if the dealer busts.",
    {"The dealer busts": 2.5},
    lambda _, busts: [(busts,)],
    own_cards=0,
    decided_by=DecidedBy.DEALER_BUSTING,
)
SUPER_MATCH = SideBetRules(
    "super-match",
    "Super Match",
    "It wins if your first four cards hold a pair or better.",
    {"Four of a kind": 40, "Two pairs": 8, "Three of a kind": 5, "One pair": 1},
    _super_match,
    own_cards=4,
    reads_suits=False,
)
_ON_TWO_CARDS = (
    SideBetRules(
        "lucky-ladies",
        "Lucky Ladies",
        "It wins if your first two cards total 20, as two tens do, or an ace and a nine.",
        {
            "Two queens of hearts, and a dealer blackjack": 1000,
            "Two queens of hearts": 125,
            "20 in one rank and suit": 19,
            "20 in one suit": 9,
            "Any 20": 4,
        },
        _lucky_ladies,
        decided_by=DecidedBy.DEALER_BLACKJACK,
    ),
    SideBetRules(
        "21+3",
        "21+3",
        "It wins if your first two cards and the upcard are all of one suit, of one rank, or in a row.",
        {"Suited three of a kind": 9, "Straight flush": 9, "Three of a kind": 9, "Straight": 9, "Flush": 9},
        _twenty_one_plus_three,
        reads_upcard=True,
    ),
    SideBetRules(
        "perfect-pairs",
        "Perfect Pairs",
        "It wins if your first two cards have the same rank.",
        {"A pair in one suit": 25, "A pair in one colour": 12, "A mixed pair": 6},
        _perfect_pairs,
    ),
    SideBetRules(
        "over-13",
        "Over 13",
        "It wins if your first two cards total more than 13, with an ace as 1.",
        {"Over 13": 1},
        lambda faces, _: [(faces[0].value + faces[1].value > 13,)],
        reads_suits=False,
    ),
    SideBetRules(
        "under-13",
        "Under 13",
        "It wins if your first two cards total less than 13, with an ace as 1.",
        {"Under 13": 1},
        lambda faces, _: [(faces[0].value + faces[1].value < 13,)],
        reads_suits=False,
    ),
    SideBetRules(
        "royal-match",
        "Royal Match",
        "It wins if your first two cards have the same suit.",
        {"King and queen of one suit": 25, "Any two of one suit": 2.5},
        _royal_match,
    ),
    SideBetRules(
        "match-the-dealer",
        "Match the Dealer",
        "It wins for each of your first two cards that has the upcard's rank.",
        {"A match in the same suit": 11, "Any match": 4},
        _match_the_dealer,
        reads_upcard=True,
        prizes_in={SPANISH: (9, 4)},
    ),
)
SIDE_BETS = {bet.name: bet for bet in (*_ON_TWO_CARDS, BUST, SUPER_MATCH)}


def find_side_bet(name: str, variant: Variant | None = None) -> SideBetRules:
    bet = SIDE_BETS.get(name)
    if bet is None:
        raise InputError(f"the side bet {quoted(name)} is not {listed(list(SIDE_BETS), 'or')}")
    if variant and not bet.suits(variant):
        suited = listed([f"variant={each.name}" for each in VARIANTS.values() if bet.suits(each)], "or")
        raise InputError(f"the side bet {name!r} needs the {bet.own_cards} cards of {suited}")
    return bet


@dataclass(frozen=True)
class SideOffer:
    """A side bet on one table's terms."""

    name: str
    prizes: Prizes = ()  # empty for the usual ones; `Rules.side_offers` fills them in
    limit: Fraction = USUAL_LIMIT  # on each box

    def __post_init__(self) -> None:
        bet = self.bet
        if self.prizes and len(self.prizes) != len(bet.prizes):
            usual = pays_text(tuple(map(Fraction, bet.prizes.values())))
            raise InputError(f"{bet.title} has {counted(len(bet.prizes), 'prize')}, as in {usual}")
        if not all(0 <= prize <= LARGEST_PRIZE for prize in self.prizes):
            raise InputError(f"each prize of {bet.title} must be from 0 to {LARGEST_PRIZE:,} to 1")
        if not 0 < self.limit <= LARGEST_LIMIT:
            raise InputError(f"the limit of {bet.title} must be above 0 and at most {LARGEST_LIMIT:,}")

    @property
    def bet(self) -> SideBetRules:
        return find_side_bet(self.name)

    def __str__(self) -> str:
        pays = f" pays {pays_text(self.prizes)}" if self.prizes else ""
        return f"{self.name}{pays} limit {unmistakable(str(exact(self.limit)))}"


def in_order(offers: Iterable[SideOffer]) -> tuple[SideOffer, ...]:
    """So that equal tables are equal, in whatever order their bets were added."""
    return tuple(sorted(offers, key=lambda offer: list(SIDE_BETS).index(offer.name)))


def parse_prize(text: str) -> Fraction:
    """Such as `25`, `2.5`, `5:2` or `25 to 1`."""
    if not re.search(":| to ", text):
        refuse_if_grouped(text)
        return parse_number(text)
    try:
        return Ratio().parse(text) or Fraction(0)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a prize: write it as 25 or 5:2") from None


def parse_pays(text: str) -> Prizes:
    """Such as `25/12/6`."""
    return tuple(map(parse_prize, text.split("/")))


def prize_text(prize: Fraction) -> str:
    written = exact(prize)
    return Ratio().dump(prize) if isinstance(written, str) else unmistakable(written)


def odds_text(prize: Fraction) -> str:
    """Such as `4 to 1` or `5 to 2`."""
    return f"{prize.numerator:,} to {prize.denominator}" if prize.denominator < 6 else f"{prize_text(prize)} to 1"


def pays_text(prizes: Prizes) -> str:
    return "/".join(map(prize_text, prizes))


def _parse_offer(text: str) -> SideOffer:
    found = re.fullmatch(r"(\S+)(?: pays (.+?))?(?: limit (.+))?", " ".join(text.split()))
    if not found:
        raise InputError(f"{quoted(text.strip())} is not a side bet's name, with pays A/B/… and limit N if you wish")
    name, pays, limit = found.groups()
    return SideOffer(name, parse_pays(pays) if pays else (), parse_money(limit) if limit else USUAL_LIMIT)


@dataclass(frozen=True)
class SideOffers(Kind):
    @property
    def allowed(self) -> str:
        return "none, or a list such as 21+3; perfect-pairs pays 25/12/6 limit 50"

    def parse(self, text: str) -> tuple[SideOffer, ...]:
        try:
            offers = [] if text == "none" else list(map(_parse_offer, text.split(";")))
        except InputError as error:
            raise OptionError(str(error)) from None
        if len({offer.name for offer in offers}) < len(offers):
            raise OptionError("a side bet is listed twice")
        return in_order(offers)

    def dump(self, value: tuple[SideOffer, ...]) -> str:
        return "; ".join(map(str, value)) or "none"
