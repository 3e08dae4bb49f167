"""What a drill shows at one moment, as plain data for painting."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.game.bonuses import Suiting
from trainer.game.cards import STANDARD_DECK, Card
from trainer.game.rules import Rules
from trainer.game.scene import Scene

RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUITINGS = {Suiting.MIXED: "in mixed suits", Suiting.SUITED: "in one suit", Suiting.SPADES: "in spades"}
SIDES = ("left", "right")  # of two tables
Facts = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Flash:
    """A few large cards side by side. Each new `serial` must look new, even with the same cards."""

    cards: tuple[Card, ...]
    serial: int = 0
    scattered: bool = False  # anywhere on the felt, at any angle
    answered: tuple[Card, ...] = ()  # the cards before these, which were answered rightly


@dataclass(frozen=True)
class Recount:
    """Up to 416 cards in reading order, each with the running count after it underneath."""

    cards: tuple[Card, ...]
    counts: tuple[str, ...]


@dataclass(frozen=True)
class Aside:
    """Real cards, as far as the user has entered them. One has a suit only to tell its colour."""

    cards: tuple[Card, ...]
    face_down: int = 0  # that are still to be entered
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tray:
    """A discard tray, large, that holds `discards` cards of a shoe of `decks`."""

    discards: int
    decks: int
    marked: bool = False  # with a scale in decks, once the answer is given
    deck_size: int = STANDARD_DECK.size

    @classmethod
    def of(cls, rules: Rules, unseen: int, marked: bool = False) -> "Tray":
        return cls(rules.cards - unseen, rules.decks, marked, rules.deck.size)


@dataclass(frozen=True)
class Matchup:
    """One hand against an upcard."""

    hand: tuple[Card, ...]
    up: Card
    other: tuple[Card, ...] = ()  # in Switch, the second hand
    doubled: int = 0  # so many of its last cards came from doubles, and lie crosswise


@dataclass(frozen=True)
class Wager:
    """A betting circle. While a bet is asked for, it holds the chips that have been entered."""

    amount: Fraction | None = None
    hands: int = 1  # a circle for each


@dataclass(frozen=True)
class SideCircle:
    """The spot of one side bet, under its name."""

    name: str
    amount: Fraction | None = None  # None until the choice is made, and 0 for no bet


@dataclass(frozen=True)
class RampSteps:
    """A ramp as stacks of chips, each under the counts that call for it."""

    steps: tuple[tuple[str, int, Fraction], ...]  # the counts, the hands, and the bet on each
    called_for: int | None = None  # the place of the step to point out


@dataclass(frozen=True)
class TwoTables:
    """Side by side, as `SIDES` names them, with only their trays and the other players' cards."""

    scenes: tuple[Scene, ...]
    captions: tuple[str, ...] = ("", "")
    pointed: int | None = None  # the place of the one that a question or a verdict is about


@dataclass(frozen=True)
class WordList:
    """A team's code words, each after its meaning."""

    entries: tuple[tuple[str, str], ...]
    marked: tuple[str, ...] = ()  # the words to point out


@dataclass(frozen=True)
class Notice:
    """Words in the middle of the felt: instructions, a question, a summary."""

    title: str
    lines: tuple[str, ...] = ()


Subject = (
    Flash | Recount | Aside | Tray | Matchup | Wager | SideCircle | RampSteps | TwoTables | WordList | Notice | Scene
)


@dataclass(frozen=True)
class Picture:
    subject: Subject
    facts: Facts = ()  # label and value, shown large: ("Running count", "+7")
