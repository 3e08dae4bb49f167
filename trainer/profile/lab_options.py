"""The user's bankroll, pace and other terms, as the Lab asks for them."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.base.options import Amount, Choice, Flag, Whole, option

_LENGTHS = {millions: f"{millions} million" for millions in (2, 20, 100, 500)}


@dataclass(frozen=True)
class LabOptions:
    # fmt: off
    millions: int = option(100, Choice(_LENGTHS), "Rounds", "Four times the rounds halve the error.")
    rounds_per_hour: int = option(80, Whole(10, 500, step=10), "Rounds an hour",
        "About 60 at a full table, and 200 alone with the dealer.")
    bankroll: Fraction = option(Fraction(20_000), Amount(Fraction(1), Fraction(10**9)), "Bankroll",
        "All the money that you have set aside for the game.")
    trip_bankroll: Fraction = option(Fraction(2000), Amount(Fraction(1), Fraction(10**9)), "Trip money",
        "What you take along on one trip.")
    trip_hours: int = option(16, Whole(1, 1000, "hours"), "Trip length", "Hours at the table on one trip.")
    hours: int = option(500, Whole(10, 10_000, "hours", step=50), "Look ahead", "How far the picture goes.")
    risk: Fraction = option(Fraction(1, 20), Amount(Fraction(1, 10_000), Fraction(1, 2), share=True),
        "Tolerable risk", "The chance of ever losing the whole bankroll.")
    spread: int = option(12, Whole(1, 100, "units"), "Top bet",
        "At most. A wider spread wins more, and is noticed sooner.")
    sit_out: bool = option(False, Flag(), "I can sit out bad counts", "Rounds sat out still take their time.")
    # fmt: on
