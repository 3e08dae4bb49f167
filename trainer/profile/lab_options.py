"""The user's bankroll, pace and other terms, as the Lab asks for them."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.base.numbers import dollars
from trainer.base.options import Amount, Choice, Flag, Kind, Whole, option

_LENGTHS = {millions: f"{millions} million" for millions in (2, 20, 100, 500)}


class Goal(Kind):
    """An amount of money, or None for twice the bankroll, whatever that is."""

    _MONEY = Amount(Fraction(1), Fraction(10**10))

    @property
    def allowed(self) -> str:
        return f"{self._MONEY.allowed}, or double"

    @property
    def advice(self) -> str:
        return "Type an amount of money, or leave it empty for twice your bankroll."

    def parse(self, text: str) -> Fraction | None:
        return None if text in ("", "double") else self._MONEY.parse(text)

    def dump(self, value: Fraction | None) -> str:
        return dollars(value) if value else "Double"


@dataclass(frozen=True)
class LabOptions:
    # fmt: off
    millions: int = option(20, Choice(_LENGTHS), "Rounds to deal",
        "Dealing four times as many rounds halves the margin of error.")
    rounds_per_hour: int = option(0, Whole(0, 500, zero="By the players", step=10), "Rounds an hour",
        "The more hands there are on the table, the fewer rounds you get. Type a number if you know better.")
    bankroll: Fraction = option(Fraction(20_000), Amount(Fraction(1), Fraction(10**9)), "Bankroll",
        "This is all the money that you have set aside for blackjack.")
    goal: Fraction | None = option(None, Goal(), "Goal",
        "Type the amount that you hope to reach. Leave it empty for twice your bankroll.")
    trip_bankroll: Fraction = option(Fraction(2000), Amount(Fraction(1), Fraction(10**9)), "Trip money",
        "You take this much with you on one trip.")
    trip_hours: int = option(16, Whole(1, 1000, "hours"), "Trip length", "You play for this long on one trip.")
    hours: int = option(500, Whole(10, 10_000, "hours", step=50), "Look ahead",
        "The plot covers this many hours of play.")
    risk: Fraction = option(Fraction(1, 20), Amount(Fraction(1, 10_000), Fraction(1, 2), share=True),
        "Risk you accept", "You accept this chance of ever losing your whole bankroll.")
    spread: int = option(12, Whole(1, 100, "units"), "Top bet",
        "You never bet more than this. A wider spread wins more, but the casino notices it sooner.")
    sit_out: bool = option(False, Flag(), "I can sit out bad counts",
        "You bet nothing while the count is low. Those rounds still take time.")
    # fmt: on
