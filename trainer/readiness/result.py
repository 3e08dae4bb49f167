"""A readiness score as it is saved, and the verdict that follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple

from trainer.history.store import Store
from trainer.library.table import Table
from trainer.pricing.hour import Hour
from trainer.profile import schema
from trainer.readiness.sample import SKILLS

METHOD = 3  # raise it when the way of working changes, so that older scores are passed over
READY_SHARE = 0.8
READY_AT_WORST = 0.6  # for the low end of the range
READY_TABLE_PLAYS = 200
TOLERABLE_SWINGS = 1.1


class ReadinessVerdict(StrEnum):
    NO_EDGE = "no-edge"  # not even for a perfect counter
    LOSING = "losing"
    OVERBETTING = "overbetting"
    LEAKING = "leaking"
    UNPROVEN = "unproven"
    READY = "ready"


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
    """Wins are in units for 100 rounds. Each range holds nine times in ten."""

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
    unit: float = 1.0
    win: float = 0.0
    swings: float = 1.0  # as a multiple of a perfect counter's
    table_plays: int = 0
    rounds_per_hour: float | None = None  # of the plan; None where it has a lone player sit out

    @property
    def is_outdated(self) -> bool:
        return self.method != METHOD

    def holds_at(self, table: Table) -> bool:
        return self.game_id == table.id and not self.is_outdated

    @property
    def ranking(self) -> list[str]:
        return [gain.skill for gain in self.gains if gain.is_clear]

    @property
    def verdict(self) -> ReadinessVerdict:
        if self.kept is None:
            return ReadinessVerdict.NO_EDGE
        if self.kept <= 0:
            return ReadinessVerdict.LOSING
        if self.swings > TOLERABLE_SWINGS:
            return ReadinessVerdict.OVERBETTING
        if self.kept < READY_SHARE:
            return ReadinessVerdict.LEAKING
        if self.low < READY_AT_WORST or self.table_plays < READY_TABLE_PLAYS:
            return ReadinessVerdict.UNPROVEN
        return ReadinessVerdict.READY

    def money(self, units_per_100: float) -> float:
        """In an hour or, where there is no such figure, in 100 rounds."""
        return Hour(self.rounds_per_hour or 100, self.unit).win(units_per_100 / 100)

    def save(self, store: Store, system: str) -> None:
        schema.last_readiness(system, Readiness.from_data).write(store, self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Readiness":
        gains = [Gain(*gain) for gain in data["gains"]]
        known = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        return cls(**{**known, "gains": [gain for gain in gains if gain.skill in SKILLS]})


def last_result(store: Store, system: str) -> Readiness | None:
    return schema.last_readiness(system, Readiness.from_data).read(store)
