"""What the sprints and the daily shoe share: fixed terms, and a score that can be compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.script import Drill, Practice, Script, Timed

RANK_NAMES = ("Rookie", "Regular", "Spotter", "Counter", "Professional", "Legend")


@dataclass(frozen=True)
class Rank:
    name: str
    score: int  # the least that earns it


@dataclass(frozen=True)
class Ladder:
    scores: tuple[int, ...]  # one for each rank, from the lowest

    @property
    def ranks(self) -> list[Rank]:
        return [Rank(name, score) for name, score in zip(RANK_NAMES, self.scores, strict=True)]

    def earned(self, score: int) -> list[Rank]:
        return [rank for rank in self.ranks if rank.score <= score]

    def rank_of(self, score: int) -> Rank | None:
        earned = self.earned(score)
        return earned[-1] if earned else None

    def next_rank(self, score: int) -> Rank | None:
        return next((rank for rank in self.ranks if rank.score > score), None)

    def goal(self, best: int) -> str:
        """What it takes to climb."""
        following = self.next_rank(best)
        if following is None:
            return "You hold the highest rank."
        return f"Score {following.score} to become a {following.name}."


def always_open(_: Strategy) -> str:
    return ""


@dataclass(frozen=True, kw_only=True)
class Contest(Drill[Any]):
    """A drill that always runs with the options that it declares. Without a chart, it is dealt from six decks."""

    score: Callable[[Sequence[Answer]], int]
    obstacle: Callable[[Strategy], str] = always_open  # why this user can set no score, if so


@dataclass(frozen=True, kw_only=True)
class Sprint(Contest):
    topic: str
    ladder: Ladder


@dataclass(frozen=True, kw_only=True)
class DailyShoe(Contest):
    deal: Callable[[date, Practice[Timed]], Script]  # the script for any date
    checks: int  # the counts that are asked for, and so the highest score
