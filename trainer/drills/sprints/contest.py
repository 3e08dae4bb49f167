"""What the sprints and the daily shoe share: fixed terms, and a score that can be compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.script import Drill, Practice, Script, Timed
from trainer.game.rules import Rules


def always_open(_: Strategy) -> str:
    return ""


@dataclass(frozen=True, kw_only=True)
class Contest(Drill[Any]):
    """A drill that always runs with the options that it declares. Without a chart, it is dealt from six decks."""

    score: Callable[[Sequence[Answer]], int]
    obstacle: Callable[[Strategy], str] = always_open  # why this user can set no score, if so

    def rules_for(self, own: Rules) -> Rules:
        """For one that needs no chart: the usual game, or the user's variant if that has a deck of its own."""
        return Rules().as_variant(own.variant) if own.deck.missing else Rules()


@dataclass(frozen=True, kw_only=True)
class Sprint(Contest):
    mode_of: str  # the name of its drill


@dataclass(frozen=True, kw_only=True)
class DailyShoe(Contest):
    deal: Callable[[date, Practice[Timed]], Script]  # the script for any date
    checks: int  # the counts that are asked for, and so the highest score

    def rules_for(self, own: Rules) -> Rules:
        """Its cards are the same for everybody."""
        return Rules()
