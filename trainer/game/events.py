"""What happens at a table. Painting, the count, the log and replays all read these."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from trainer.game.cards import Card

DEALER = 0  # the dealer's hand number


class Outcome(StrEnum):
    WIN = "Win"
    LOSE = "Lose"
    PUSH = "Push"
    BUST = "Bust"
    BLACKJACK = "Blackjack"
    CHARLIE = "Charlie"
    BONUS = "Bonus"
    SURRENDER = "Surrender"
    RESCUE = "Rescue"
    VOID = "Void"


@dataclass(frozen=True)
class Shuffled:
    burned: int
    to_cut_card: int | None


@dataclass(frozen=True)
class CutCardOut:
    pass


@dataclass(frozen=True)
class Refilled:
    """The cards ran out within a round, and the discards were shuffled to finish it."""


@dataclass(frozen=True)
class Reloaded:
    """The discards went back into the continuous shuffler."""


@dataclass(frozen=True)
class BetPlaced:
    seat: int
    hand: int
    amount: Fraction


@dataclass(frozen=True)
class CardDealt:
    hand: int
    serial: int
    card: Card | None  # None while the user cannot see it
    sideways: bool = False


@dataclass(frozen=True)
class CardShown:
    serial: int
    card: Card


@dataclass(frozen=True)
class Peeked:
    pass


@dataclass(frozen=True)
class Insured:
    seat: int
    amount: Fraction


@dataclass(frozen=True)
class InsuranceSettled:
    seat: int
    net: Fraction


@dataclass(frozen=True)
class Doubled:
    hand: int
    amount: Fraction
    free: bool = False


@dataclass(frozen=True)
class HandSplit:
    hand: int
    new_hand: int
    amount: Fraction
    free: bool = False


@dataclass(frozen=True)
class Switched:
    """The second cards of two hands changed places."""

    hand: int
    other_hand: int


@dataclass(frozen=True)
class SideBetPlaced:
    seat: int
    name: str
    amount: Fraction


@dataclass(frozen=True)
class SideBetSettled:
    seat: int
    name: str
    net: Fraction


@dataclass(frozen=True)
class HandSettled:
    seat: int
    hand: int
    outcome: Outcome
    net: Fraction


@dataclass(frozen=True)
class Swept:
    """A settled hand, all of it face up, went to the tray ahead of the rest of the round."""

    hand: int
    cards: int


@dataclass(frozen=True)
class Cleared:
    """The round's cards went to the tray."""


Event = (
    Shuffled
    | CutCardOut
    | Refilled
    | Reloaded
    | BetPlaced
    | CardDealt
    | CardShown
    | Peeked
    | Insured
    | InsuranceSettled
    | Doubled
    | HandSplit
    | Switched
    | SideBetPlaced
    | SideBetSettled
    | HandSettled
    | Swept
    | Cleared
)


def card_seen(event: Event) -> Card | None:
    return event.card if isinstance(event, CardDealt | CardShown) else None
