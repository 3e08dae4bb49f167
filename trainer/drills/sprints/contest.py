"""What the sprints and the daily shoe share: fixed terms, and a score that can be compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.script import Drill, Practice, Script, Timed


def always_open(_: Strategy) -> str:
    return ""


@dataclass(frozen=True, kw_only=True)
class Contest(Drill[Any]):
    """A drill that always runs with the options that it declares. Without a chart, it is dealt from six decks."""

    score: Callable[[Sequence[Answer]], int]
    obstacle: Callable[[Strategy], str] = always_open  # why this user can set no score, if so


@dataclass(frozen=True, kw_only=True)
class Sprint(Contest):
    mode_of: str  # the name of its drill


@dataclass(frozen=True, kw_only=True)
class DailyShoe(Contest):
    deal: Callable[[date, Practice[Timed]], Script]  # the script for any date
    checks: int  # the counts that are asked for, and so the highest score
