"""What a betting plan adds to a ramp: when to leave a shoe, and the cover that limits each bet."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number
from trainer.base.words import listed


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


class Bet(NamedTuple):
    hands: int  # boxes
    amount: Fraction  # on each; 0 sits the round out


class LastRound(NamedTuple):
    """The round before, in the same shoe. There is none before a shoe's first bet, or after a round sat out."""

    amount: Fraction  # on each hand
    net: Fraction  # of all the user's hands together, insurance included and side bets left out


@dataclass(frozen=True)
class Tactics:
    leave_below: Fraction | None = None  # in the count that the ramp goes by
    cover: frozenset[CoverRule] = frozenset()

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
        leave_below = None if self.leave_below is None else exact(self.leave_below)
        return {"leave_below": leave_below, "cover": sorted(rule.value for rule in self.cover)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tactics":
        leave_below = data.get("leave_below")
        cover = frozenset(rule for rule in CoverRule if rule.value in data.get("cover", ()))
        return cls(None if leave_below is None else parse_number(str(leave_below)), cover)


def parse_cover(text: str) -> frozenset[CoverRule]:
    names = text.lower().replace(",", " ").split()
    known = [rule.value for rule in CoverRule]
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not a cover rule: allowed are {listed(known)}")
    return frozenset(map(CoverRule, names))
