"""The groups of options that belong to a person: how the window looks and sounds, and the Lab's terms."""

import re
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.options import Amount, Choice, Flag, Kind, Requirement, Whole, option

TEXT_SIZES = {100: "Usual", 115: "Medium (115%)", 130: "Large (130%)", 150: "Largest (150%)"}


@dataclass(frozen=True)
class Appearance:
    # fmt: off
    theme: str = option("system", Choice({"system": "Same as my computer", "light": "Light", "dark": "Dark"}),
        "Theme", "Choose light or dark colours, or let Countroom follow your computer.")
    text_size: int = option(100, Choice(TEXT_SIZES), "Text size",
        "This changes the text on every page. The cards grow with the window.")
    motion: bool = option(True, Flag(), "Animate the cards",
        "Cards slide across the table. Turn this off to have them appear in place at once.")
    # fmt: on


VOLUME = Whole(0, 100, "%", step=10)
NOISE, VOICE = "Distraction", "The dealer's voice"


@dataclass(frozen=True)
class SoundOptions:
    # fmt: off
    muted: bool = option(False, Flag(), "Mute all sound", "F8 turns this on and off from any page.")
    volume: int = option(70, VOLUME, "Volume", "F6 makes the sound quieter and F7 makes it louder.")
    cards: bool = option(True, Flag(), "Cards and chips", "You hear each card land, the chips and the shuffle.")
    verdicts: bool = option(True, Flag(), "Right and wrong",
        "Two rising notes mean right, and two falling notes mean wrong. A check-out gives no verdict until it ends.")
    noise: str = option("off", Choice({"off": "Off", "quiet": "A quiet afternoon", "busy": "A busy night"}),
        "Casino noise", "Talk, chips and slot machines play during a drill and at the table.", NOISE)
    speaks: bool = option(False, Flag(), "The dealer speaks",
        "You hear the cards, totals and questions, at the table and in drills. The deal waits for the words.", VOICE)
    eyes_free: bool = option(False, Flag(), "Eyes-free drills",
        "Do Running count, True count, Deviations and Index recall by ear, with one hand on the number pad.", VOICE)
    # fmt: on

    @property
    def gain(self) -> float:
        """Squared, so that each step of the volume sounds about as large as the last."""
        return 0 if self.muted else (self.volume / 100) ** 2


_LENGTHS = {millions: f"{millions} million" for millions in (2, 20, 100, 500)}
_WITH_COMPANY = Requirement(
    lambda rules: rules.allows_sitting_out, "This needs other players, and entry in mid-shoe.", about="rules"
)


@dataclass(frozen=True)
class MoneyOr(Kind):
    """An amount of money, or None for one that follows from something else."""

    least: Fraction
    word: str  # that a form shows for None
    meaning: str

    @property
    def _money(self) -> Amount:
        return Amount(self.least, Fraction(10**10))

    @property
    def allowed(self) -> str:
        return f"{self._money.allowed}, or {self.word.lower()}"

    @property
    def advice(self) -> str:
        return f"Type an amount of money, or leave it empty for {self.meaning}."

    def parse(self, text: str) -> Fraction | None:
        return None if text in ("", self.word.lower()) else self._money.parse(text)

    def dump(self, value: Fraction | None) -> str:
        return money_text(value) if value else self.word


class Points(Kind):
    """Shares of today's bankroll, in rising order. Today's own is left out, since it is always one."""

    # The range is narrow enough to refuse the parts of `12,500` or `62,5`, and a share such as `0.5`.
    _LOW, _HIGH, _MOST = 10, 400, 8
    _PERCENTAGE = re.compile(r"[1-9][0-9]{1,2}(\.[0-9]{1,2})?")

    @property
    def allowed(self) -> str:
        return f"up to {self._MOST} percentages from {self._LOW}% to {self._HIGH}%, or never"

    @property
    def advice(self) -> str:
        return (
            f"Type up to {self._MOST} percentages of your bankroll, each from {self._LOW}% to {self._HIGH}%, "
            "such as 50%, 75%, 150%."
        )

    def parse(self, text: str) -> tuple[Fraction, ...]:
        if text in ("", "never"):
            return ()
        typed = re.sub(r"[,;%]|\band\b", " ", text).split()
        if not typed or not all(map(self._PERCENTAGE.fullmatch, typed)):
            raise ValueError(text)
        points = sorted(set(map(Fraction, typed)) - {100})
        if len(points) > self._MOST or not all(self._LOW <= point <= self._HIGH for point in points):
            raise ValueError(text)
        return tuple(point / 100 for point in points)

    def dump(self, value: tuple[Fraction, ...]) -> str:
        return ", ".join(f"{shown(100 * point)}%" for point in value) or "Never"


@dataclass(frozen=True)
class LabOptions:
    # fmt: off
    millions: int = option(20, Choice(_LENGTHS), "Rounds to deal",
        "Dealing four times as many rounds halves the margin of error.")
    goal: Fraction | None = option(None, MoneyOr(Fraction(1), "Double", "twice your bankroll"), "Goal",
        "Type the amount that you hope to reach. Leave it empty for twice your bankroll.")
    resize_at: tuple[Fraction, ...] = option((), Points(), "Resize my bets at",
        "Type percentages of today's bankroll, such as 50%, 75%, 150%. At each, and back at 100%, your bets change in "
        "proportion.")
    trip_bankroll: Fraction = option(Fraction(2000), Amount(Fraction(1), Fraction(10**9)), "Trip money",
        "You take this much with you on one trip.")
    trip_hours: int = option(16, Whole(1, 1000, "hours"), "Trip length", "You play for this long on one trip.")
    hours: int = option(500, Whole(10, 10_000, "hours", step=50), "Look ahead",
        "The plot covers this many hours of play.")
    risk: Fraction = option(Fraction(1, 20), Amount(Fraction(1, 10_000), Fraction(1, 2), share=True),
        "Risk you accept", "You accept this chance of ever losing your whole bankroll.")
    top_bet: Fraction | None = option(None, MoneyOr(Fraction(1, 100), "As in my plan", "your plan's largest bet"),
        "Top bet",
        "You never bet more than this in a round, on all your hands together.")
    may_leave: bool = option(True, Flag(), "I can change tables", "The best count at which to leave is found too.")
    sit_out: bool = option(False, Flag(), "I can sit out bad counts",
        "You bet nothing while the count is low. Those rounds still take time.", requires=_WITH_COMPANY)
    # fmt: on

    @property
    def rounds(self) -> int:
        """That every page deals to price a table."""
        return self.millions * 1_000_000
