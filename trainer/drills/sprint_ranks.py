"""The ranks that a sprint's score earns."""

from dataclasses import dataclass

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
