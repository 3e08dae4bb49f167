"""The side bets. Each is one record of what decides it and what it pays."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.game.cards import Card
from trainer.game.hand import total
from trainer.game.rules import Rules
from trainer.game.variants import VARIANTS, Variant

LOSES = Fraction(-1)


class DecidedBy(Enum):
    FIRST_CARDS = auto()  # the ranks of the cards first dealt to the box
    DEALER_BUSTING = auto()  # with such a bet out, the dealer always finishes the hand


@dataclass(frozen=True)
class SideBetRules:
    name: str  # as `--side` has it
    title: str
    key: str  # places it at the table
    setting: str  # the table's option that keeps it placed
    decided_by: DecidedBy
    pays: Callable[[Sequence[Card]], Fraction]  # for each unit bet, given the cards that decide it
    hands_needed: int = 1  # in one box

    def suits(self, variant: Variant) -> bool:
        return variant.hands_per_box >= self.hands_needed


def _bust_pays(dealer: Sequence[Card]) -> Fraction:
    return Fraction(5, 2) if total(dealer)[0] > 21 else LOSES


def _match_pays(cards: Sequence[Card]) -> Fraction:
    by_cards_of_each_rank: dict[tuple[int, ...], int] = {(4,): 40, (2, 2): 8, (1, 3): 5, (1, 1, 2): 1}
    return Fraction(by_cards_of_each_rank.get(tuple(sorted(Counter(card.rank for card in cards).values())), LOSES))


BUST = SideBetRules(
    name="bust", title="Bust bet", key="B", setting="bust_bet", decided_by=DecidedBy.DEALER_BUSTING, pays=_bust_pays
)
SUPER_MATCH = SideBetRules(
    name="super-match",
    title="Super Match",
    key="M",
    setting="match_bet",
    decided_by=DecidedBy.FIRST_CARDS,
    pays=_match_pays,
    hands_needed=2,
)
SIDE_BETS = {bet.name: bet for bet in (BUST, SUPER_MATCH)}


def offered(rules: Rules) -> list[SideBetRules]:
    return [bet for bet in SIDE_BETS.values() if bet.suits(rules.differences)]


def find_side_bet(rules: Rules, name: str) -> SideBetRules:
    bet = SIDE_BETS.get(name)
    if bet is None:
        raise InputError(f"the side bet {name!r} is not {listed(list(SIDE_BETS), 'or')}")
    if not bet.suits(rules.differences):
        suited = listed([f"variant={each.name}" for each in VARIANTS.values() if bet.suits(each)], "or")
        raise InputError(f"the side bet {name!r} needs the {2 * bet.hands_needed} cards of {suited}")
    return bet
