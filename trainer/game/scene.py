"""What can be seen on the table at one moment, as plain data for painting."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.game.cards import Card
from trainer.game.events import Outcome
from trainer.game.rules import Rules

SIDE_KEYS = tuple("BMAJQTU[]")  # for a table's side bets, in order. None is the key of a play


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
class SideSpot:
    """Where a side bet can be placed before the deal."""

    name: str
    key: str
    stake: Fraction  # on each of the user's boxes
    placed: bool = False
    is_wrong: bool = False  # by the verdict on show

    def after(self, key: str) -> "SideSpot":
        """Its own key places the bet, or takes it back."""
        return replace(self, placed=not self.placed) if key == self.key else self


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
    spots: tuple[SideSpot, ...] = ()  # while a bet is being placed
