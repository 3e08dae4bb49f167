"""How a counter gets from a running count to a true count."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from trainer.base.options import Choice, Requirement, option
from trainer.game.cards import Deck

HALF = Fraction(1, 2)
_STEPS = {"full": Fraction(1), "half": HALF, "quarter": Fraction(1, 4)}
WITH_TRUE_COUNT = Requirement(
    lambda system: system.divisor is not None,
    "Your count system uses the running count as it is, so this does not apply.",
    about="system",
)


@dataclass(frozen=True)
class Convention:
    # fmt: off
    deck_resolution: str = option("half",
        Choice({"full": "Full deck", "half": "Half deck", "quarter": "Quarter deck", "exact": "Card"}),
        "Judge decks by the",
        "You judge the decks left from the discard tray, in steps of this size. An estimate is at least one step.")
    deck_rounding: str = option("nearest", Choice({"nearest": "To the nearest", "up": "Up"}),
        "Round the decks",
        "Most counters take the nearest step, and go up from halfway. Always rounding up is more cautious.")
    tc_rounding: str = option("floor",
        Choice({"floor": "Down (−1.5 is −2)", "truncate": "Toward zero (−1.5 is −1)", "round": "To the nearest"}),
        "Round the true count", "Choose the way that your book or course taught you. When you round to the nearest, "
        "a half goes up.", requires=WITH_TRUE_COUNT)
    # fmt: on

    def step(self, deck: Deck) -> Fraction:
        """In decks."""
        return _STEPS.get(self.deck_resolution, Fraction(1, deck.size))

    def decks_left(self, unseen: int, deck: Deck) -> Fraction:
        return _decks_left(self, unseen, deck)

    def rounded(self, count: Fraction) -> int:
        if self.tc_rounding == "truncate":
            return math.trunc(count)
        return math.floor(count + HALF if self.tc_rounding == "round" else count)


@lru_cache(4096)  # each verdict tries dozens of fair estimates
def _decks_left(convention: Convention, unseen: int, deck: Deck) -> Fraction:
    step = convention.step(deck)
    steps = Fraction(unseen, deck.size) / step
    return step * max(1, math.ceil(steps) if convention.deck_rounding == "up" else math.floor(steps + HALF))
