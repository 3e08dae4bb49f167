"""What can be seen on the table at one moment, as plain data for painting."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.game.cards import Card
from trainer.game.events import Outcome
from trainer.game.rules import Rules


@dataclass(frozen=True)
class FeltCard:
    serial: int  # stays with the card while it is on the felt, so that a painter can move it
    card: Card | None  # None: face down
    sideways: bool = False  # a double's card


@dataclass(frozen=True)
class FeltHand:
    cards: tuple[FeltCard, ...] = ()
    bet: Fraction = Fraction(0)  # a paid double included
    label: str = ""  # a total such as "Soft 17", or an outcome such as "Bust"
    net: Fraction | None = None  # once settled
    active: bool = False  # the hand to play
    tokens: int = 0  # free bets
    outcome: Outcome | None = None  # once settled


@dataclass(frozen=True)
class SideBet:
    name: str
    amount: Fraction
    net: Fraction | None = None  # once settled


@dataclass(frozen=True)
class FeltBox:
    seat: int  # 1 is first base, on the right as the players see it
    user: bool
    hands: tuple[FeltHand, ...] = ()
    insurance: Fraction = Fraction(0)
    side_bets: tuple[SideBet, ...] = ()


@dataclass(frozen=True)
class Scene:
    rules: Rules
    boxes: tuple[FeltBox, ...] = ()
    dealer: FeltHand = FeltHand()
    in_shoe: int = 0
    in_tray: int = 0
    to_cut_card: int | None = None  # cards before the cut card; None without one, or once it is out
    cut_card_out: bool = False
    reloading: bool = False  # the discards are on their way back into the continuous shuffler
    banner: str = ""  # what the dealer says, such as "Shuffling"
