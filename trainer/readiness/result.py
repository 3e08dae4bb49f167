"""A readiness score as it is saved, and the verdict that follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple

from trainer.history.store import Store
from trainer.library.table import Table
from trainer.pricing.hour import Hour
from trainer.profile import schema
from trainer.readiness.answers.sample import SKILLS

METHOD = 5  # raise it when the way of working changes, so that older scores are passed over
READY_SHARE = 0.8
READY_AT_WORST = 0.7  # for the low end of the range
MOST_UNTESTED = 0.1  # of the win
TOLERABLE_SWINGS = 1.1


class ReadinessVerdict(StrEnum):
    NO_EDGE = "no-edge"  # not even for a perfect counter
    LOSING = "losing"
    OVERBETTING = "overbetting"
    LEAKING = "leaking"
    UNPROVEN = "unproven"
    READY = "ready"


class Proof(StrEnum):
    """In the order of their need for work."""

    LEAKING = "leaking"
    UNTESTED = "untested"
    PROVEN = "proven"


class Tries(NamedTuple):
    """The answers about one part, and the misses among them."""

    answers: int
    misses: int
    at_table: int = 0
    misses_at_table: int = 0


class Part(NamedTuple):
    """One thing that the win rests on. Its shares are of a perfect counter's win."""

    what: str
    skill: str
    share: float  # that someone without it would lose, up to all
    proof: Proof
    loss: float  # that the user loses by it
    evidence: str
    spots: Sequence[str] = ()  # the hands to drill, by their keys
    drill: str = ""  # that can ask about them as they need
    amount: float | None = None  # the bet to drill


class Gain(NamedTuple):
    """The share of a perfect counter's win that mending one skill would bring back."""

    skill: str
    share: float
    margin: float  # down to the low end of its range
    evidence: str

    @property
    def is_clear(self) -> bool:
        return self.share > self.margin + 0.01


@dataclass(frozen=True)
class Readiness:
    """It belongs to one table. Wins are in units, for the time in which a perfect counter gets 100 rounds."""

    day: str
    game: str  # in words
    game_id: str  # the table's id
    method: int
    rounds: int = 0  # that the perfect counter played
    perfect: float = 0.0
    kept: float | None = None  # None where there is no clear edge to keep
    low: float = 0.0
    high: float = 0.0
    gains: Sequence[Gain] = ()  # the largest first
    parts: Sequence[Part] = ()
    unit: float = 1.0
    win: float = 0.0
    # These three are multiples of a perfect counter's.
    swings: float = 1.0
    overbetting: float = 1.0  # the swings that the user's bets alone would make
    pace: float = 1.0  # rounds an hour
    rounds_per_hour: float | None = None  # of the plan; None where it has a lone player sit out
    source: str = ""  # of the sample that it was worked out from

    @property
    def untested(self) -> list[Part]:
        return [part for part in self.parts if part.proof is Proof.UNTESTED]

    @property
    def is_much_untested(self) -> bool:
        return sum(part.share for part in self.untested) > MOST_UNTESTED

    @property
    def own_rounds_per_hour(self) -> float | None:
        return self.rounds_per_hour and self.rounds_per_hour * self.pace

    @property
    def ranking(self) -> list[str]:
        """The skills that clearly cost money, and then those of which most is untested."""
        untested = [part.skill for part in self.untested if part.share >= MOST_UNTESTED / 10]
        return list(dict.fromkeys([*(gain.skill for gain in self.gains if gain.is_clear), *untested]))

    @property
    def verdict(self) -> ReadinessVerdict:
        if self.kept is None:
            return ReadinessVerdict.NO_EDGE
        if self.kept <= 0:
            return ReadinessVerdict.LOSING
        if self.overbetting > TOLERABLE_SWINGS:
            return ReadinessVerdict.OVERBETTING
        if self.kept < READY_SHARE and any(part.proof is Proof.LEAKING for part in self.parts):
            return ReadinessVerdict.LEAKING
        if self.kept < READY_SHARE or self.low < READY_AT_WORST or self.is_much_untested:
            return ReadinessVerdict.UNPROVEN
        return ReadinessVerdict.READY

    def money(self, units_per_100: float) -> float:
        """In an hour or, where there is no such figure, in 100 rounds."""
        return Hour(self.rounds_per_hour or 100, self.unit).win(units_per_100 / 100)

    def save(self, store: Store) -> None:
        schema.last_readiness(self.game_id, Readiness.from_data).write(store, self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Readiness":
        gains = [gain for gain in (Gain(*each) for each in data["gains"]) if gain.skill in SKILLS]
        parts = [part for part in (Part(*each) for each in data["parts"]) if part.skill in SKILLS]
        parts = [part._replace(proof=Proof(part.proof), spots=tuple(part.spots)) for part in parts]
        known = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        return cls(**{**known, "gains": gains, "parts": parts})


def last_result(store: Store, table: Table) -> Readiness | None:
    """Of this very table, by today's way of working."""
    found = schema.last_readiness(table.id, Readiness.from_data).read(store)
    return found if found and found.method == METHOD else None
