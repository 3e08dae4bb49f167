"""Is it luck, or is it me? Holds real results against a perfect counter's, and against the user's readiness.

People look after every session, and an ordinary test that is repeated so accuses everybody sooner or later. This is
Robbins's mixture test, whose chance of ever raising a false alarm holds however often it is consulted.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto
from statistics import NormalDist

from trainer.readiness.result import Readiness

FALSE_ALARMS = 0.05  # the share of perfect counters who are ever told that it is them, at most
WORRYING = 2.0  # standard deviations
_TUNING_HOURS = 30  # the test is at its keenest from about ten times this
_HALVINGS = 50
_MOST_HOURS = 1e7


@dataclass(frozen=True)
class Record:
    """Sessions added up, each of which has an expected win and a standard deviation. In money."""

    hours: float
    result: float
    expected: float
    variance: float
    edge: float  # the expected wins without their signs: what mistakes take a share of

    @property
    def deviation(self) -> float:
        return math.sqrt(self.variance)


@dataclass(frozen=True)
class Yardstick:
    """What some player would have won in the same sessions."""

    expected: float
    deviation: float

    def share_below(self, result: float) -> float:
        return NormalDist(self.expected, self.deviation).cdf(result)


class LuckFinding(Enum):
    NOT_LUCK = auto()  # too far below a perfect counter
    NO_EDGE = auto()  # even a perfect counter expects to lose
    WORRYING = auto()  # far below, but some perfect counters pass through this
    WINNER = auto()  # too far ahead for someone without an edge
    TOO_FEW_HOURS = auto()
    UNDECIDED = auto()  # many hours, and a result between the two


@dataclass(frozen=True)
class Luck:
    record: Record
    readiness: Readiness | None = None

    @property
    def perfect(self) -> Yardstick:
        return Yardstick(self.record.expected, self.record.deviation)

    @property
    def as_measured(self) -> Yardstick | None:
        """For someone who makes the mistakes that the user makes in practice."""
        if self.readiness is None or self.readiness.kept is None:
            return None
        lost = max(0.0, 1 - self.readiness.kept) * self.record.edge
        return Yardstick(self.record.expected - lost, self.record.deviation * self.readiness.swings)

    @property
    def finding(self) -> LuckFinding:
        record = self.record
        if self.falls_short_of(self.perfect):
            return LuckFinding.NOT_LUCK
        if record.expected <= 0:
            return LuckFinding.NO_EDGE
        if record.result < record.expected - WORRYING * record.deviation:
            return LuckFinding.WORRYING
        if _beyond_luck(record.result / record.deviation, record.hours):
            return LuckFinding.WINNER
        return (
            LuckFinding.TOO_FEW_HOURS if record.hours < self.hours_to_show(record.expected) else LuckFinding.UNDECIDED
        )

    def falls_short_of(self, other: Yardstick) -> bool:
        return _beyond_luck((other.expected - self.record.result) / other.deviation, self.record.hours)

    def hours_to_show(self, gap: float) -> float:
        """When a gap that has opened at this rate so far stands clear of luck, for half of all players."""
        record = self.record
        in_an_hour = gap / record.deviation / math.sqrt(record.hours)
        low, high = 1.0, _MOST_HOURS
        if not _beyond_luck(in_an_hour * math.sqrt(high), high):
            return math.inf
        for _ in range(_HALVINGS):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if _beyond_luck(in_an_hour * math.sqrt(middle), middle) else (middle, high)
        return high


def _beyond_luck(deviations: float, hours: float) -> bool:
    if deviations <= 0:
        return False
    weight = hours / (hours + _TUNING_HOURS)
    shrunk = deviations * math.sqrt(weight)
    log_odds = shrunk**2 / 2 + math.log(2 * math.sqrt(1 - weight) * NormalDist().cdf(shrunk))
    return log_odds >= -math.log(FALSE_ALARMS)
