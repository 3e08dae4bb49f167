"""The names that go with a rating."""

from typing import NamedTuple

START = 400  # of a skill that has not been tried


class Rank(NamedTuple):
    name: str
    floor: int  # the least rating that has it


SOLID, SHARP = Rank("Solid", 1200), Rank("Sharp", 1700)
RANKS = (Rank("Beginner", 0), Rank("Learner", 700), SOLID, SHARP, Rank("Expert", 2200))


def rank_of(points: float) -> Rank:
    return next((rank for rank in reversed(RANKS) if rank.floor <= points), RANKS[0])


def next_rank(points: float) -> Rank | None:
    return next((rank for rank in RANKS if rank.floor > points), None)
