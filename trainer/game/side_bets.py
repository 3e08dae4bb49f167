"""The side bets, and what they pay."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from trainer.game.cards import Card
from trainer.game.errors import InputError
from trainer.game.rules import Rules

BUST, SUPER_MATCH = "bust", "super-match"
BUST_PAYS = Fraction(5, 2)
MATCH_PAYS = {(4,): 40, (2, 2): 8, (1, 3): 5, (1, 1, 2): 1}  # by how many cards there are of each rank


def offered(rules: Rules) -> tuple[str, ...]:
    return (BUST, SUPER_MATCH) if rules.switches else (BUST,)


def check_side_bet(rules: Rules, name: str) -> None:
    if name not in offered(rules):
        why = "needs the four cards of variant=switch" if name == SUPER_MATCH else f"is not {BUST} or {SUPER_MATCH}"
        raise InputError(f"the side bet {name!r} {why}")


def match_pays(cards: Iterable[Card]) -> int:
    return MATCH_PAYS.get(tuple(sorted(Counter(card.rank for card in cards).values())), -1)
