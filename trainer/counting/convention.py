"""How a counter gets from a running count to a true count."""

import math
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.options import Choice, option
from trainer.game.cards import DECK_SIZE

HALF = Fraction(1, 2)
STEPS = {"full": Fraction(1), "half": HALF, "quarter": Fraction(1, 4), "exact": Fraction(1, DECK_SIZE)}


@dataclass(frozen=True)
class Convention:
    # fmt: off
    deck_resolution: str = option("half",
        Choice({"full": "Full deck", "half": "Half deck", "quarter": "Quarter deck", "exact": "Card"}),
        "Estimate to the", "The step in which you judge the decks left. It is never less than one step.")
    deck_rounding: str = option("nearest", Choice({"nearest": "To the nearest", "up": "Up"}),
        "Round decks", "To the nearest step with halves going up, or always up, which is cautious.")
    tc_rounding: str = option("floor",
        Choice({"floor": "Down (−1.5 is −2)", "truncate": "Toward zero (−1.5 is −1)", "round": "To the nearest"}),
        "Round the true count", "Down, toward zero, or to the nearest with halves going up.")
    # fmt: on

    def decks_left(self, unseen: int) -> Fraction:
        step = STEPS[self.deck_resolution]
        steps = Fraction(unseen, DECK_SIZE) / step
        return step * max(1, math.ceil(steps) if self.deck_rounding == "up" else math.floor(steps + HALF))

    def rounded(self, count: Fraction) -> int:
        if self.tc_rounding == "truncate":
            return math.trunc(count)
        return math.floor(count + HALF if self.tc_rounding == "round" else count)
