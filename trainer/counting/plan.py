"""What a betting plan adds to a ramp: when to join, drop out and leave, and the cover that limits each bet."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, signed
from trainer.base.words import listed, sentences


class CoverRule(StrEnum):
    NO_RAISE_AFTER_LOSS = "no-raise-after-loss"
    NO_CUT_AFTER_WIN = "no-cut-after-win"
    SAME_AFTER_PUSH = "same-after-push"
    AT_MOST_DOUBLE = "at-most-double"


COVER_TITLES = {
    CoverRule.NO_RAISE_AFTER_LOSS: "Never raise the bet after a loss",
    CoverRule.NO_CUT_AFTER_WIN: "Never cut the bet after a win",
    CoverRule.SAME_AFTER_PUSH: "Keep the same bet after a push",
    CoverRule.AT_MOST_DOUBLE: "Never more than double the bet",
}
# The one wording of each count of a plan, for every screen, file and card.
COUNT_TITLES = {"enter_at": "Join from", "exit_below": "Drop out below", "leave_below": "Leave below"}


class Presence(Enum):
    """Where the user stands before a round. Each shoe begins with watching."""

    WATCHING = auto()
    PLAYING = auto()
    SHUT_OUT = auto()  # until the shuffle, by a table that allows no entry in mid-shoe


class Bet(NamedTuple):
    hands: int  # boxes
    amount: Fraction  # on each; 0 sits the round out

    @property
    def total(self) -> Fraction:
        return self.hands * self.amount


class LastRound(NamedTuple):
    """The round before, in the same shoe. There is none before a shoe's first bet, or after a round sat out."""

    amount: Fraction  # on each hand
    net: Fraction  # of all the user's hands together, insurance included and side bets left out


@dataclass(frozen=True)
class Tactics:
    """The counts are those that the ramp goes by."""

    leave_below: Fraction | None = None  # for a fresh shoe at another table
    cover: frozenset[CoverRule] = frozenset()
    enter_at: Fraction | None = None  # None plays each shoe from its shuffle
    exit_below: Fraction | None = None  # to watch the same shoe again; None stands for `enter_at`

    def __post_init__(self) -> None:
        if self.exit_below is None:
            return
        if self.enter_at is None:
            raise InputError("a count to drop out below needs a count to join from")
        if self.exit_below > self.enter_at:
            drop_out, join = signed(self.exit_below), signed(self.enter_at)
            raise InputError(f"the count to drop out below, {drop_out}, is above the count to join from, {join}")

    @property
    def counts(self) -> dict[str, Fraction]:
        """Those that the plan has, by their titles."""
        found = self.enter_at, self.line_for(Presence.PLAYING), self.leave_below
        return {title: count for title, count in zip(COUNT_TITLES.values(), found, strict=True) if count is not None}

    @property
    def stated_counts(self) -> dict[str, Fraction]:
        """By their fields. Unlike `counts`, it lacks a count to drop out below that was left to follow `enter_at`."""
        return {key: count for key in COUNT_TITLES if (count := getattr(self, key)) is not None}

    @property
    def count_phrases(self) -> list[str]:
        """Such as "join from +2"."""
        return [f"{title.lower()} {signed(count)}" for title, count in self.counts.items()]

    @property
    def cover_sentences(self) -> list[str]:
        return [f"{title}." for rule, title in COVER_TITLES.items() if rule in self.cover]

    @property
    def in_words(self) -> str:
        counts = f"You {listed(self.count_phrases)}." if self.counts else "You play every shoe out."
        return sentences(counts, *self.cover_sentences or ["You use no cover."])

    def line_for(self, presence: Presence) -> Fraction | None:
        """The lowest count at which a back-counter is in the game."""
        return self.exit_below if presence is Presence.PLAYING and self.exit_below is not None else self.enter_at

    def plays_at(self, level: Fraction | float, presence: Presence) -> bool:
        line = self.line_for(presence)
        return presence is not Presence.SHUT_OUT and (line is None or level >= line)

    def leaves_at(self, level: Fraction | float, rounds_dealt: int) -> bool:
        """Nobody leaves a shoe before its first round, or a count that starts low would never be played."""
        return rounds_dealt > 0 and self.leave_below is not None and level < self.leave_below

    def covered(self, wanted: Fraction, last: LastRound | None) -> Fraction:
        """The nearest that the cover rules let a hand's bet come to the ramp's."""
        if last is None:
            return wanted
        if last.net < 0 and CoverRule.NO_RAISE_AFTER_LOSS in self.cover:
            wanted = min(wanted, last.amount)
        if last.net > 0 and CoverRule.NO_CUT_AFTER_WIN in self.cover:
            wanted = max(wanted, last.amount)
        if last.net == 0 and CoverRule.SAME_AFTER_PUSH in self.cover:
            wanted = last.amount
        if CoverRule.AT_MOST_DOUBLE in self.cover:
            wanted = min(wanted, 2 * last.amount)
        return wanted

    def rule_that_holds(self, wanted: Fraction, last: LastRound | None) -> CoverRule | None:
        """The cover rule that keeps a bet from the ramp's, if any does."""
        held = self.covered(wanted, last)
        if held == wanted:
            return None
        rules = (rule for rule in CoverRule if rule in self.cover)
        return next(rule for rule in rules if Tactics(cover=frozenset([rule])).covered(wanted, last) == held)

    def to_data(self) -> dict[str, Any]:
        counts = {key: exact(count) for key, count in self.stated_counts.items()}
        return {"leave_below": None, **counts, "cover": sorted(rule.value for rule in self.cover)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tactics":
        counts = {key: parse_number(str(data[key])) for key in COUNT_TITLES if data.get(key) is not None}
        return cls(cover=frozenset(rule for rule in CoverRule if rule.value in data.get("cover", ())), **counts)


def parse_cover(text: str) -> frozenset[CoverRule]:
    names = text.lower().replace(",", " ").split()
    known = [rule.value for rule in CoverRule]
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not a cover rule: allowed are {listed(known)}")
    return frozenset(map(CoverRule, names))
