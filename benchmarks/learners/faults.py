"""What a fault is. It overrides the hooks that it needs: each is given what the learner would do, and may change it."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from learners.choices import Choice
from trainer.counting.chart import Index, IndexKey
from trainer.drills.skills import Skill
from trainer.game.cards import Card
from trainer.game.hand import Action
from trainer.library.table import Table

CASINO = "casino"
SITTING_MINUTES = 60


@dataclass(slots=True)
class Moment:
    """All that a fault may go by. The counts are the learner's own. A fault reads it and never writes it."""

    rng: Random
    place: str = CASINO  # or the name of a drill
    at_table: bool = True  # whole rounds are dealt, as in the casino, at the table and in the check-out
    running: float = 0.0
    level: float = 0.0  # what the ramp and the indices go by, as last worked out
    count: float = 0.0  # the same moment as a Hi-Lo true count, whatever the system
    lost: bool = False  # there is no count until the shuffle, or until it is told
    units: float = 0.0  # on each hand; while a bet is chosen, the one before it
    depth: float = 0.0  # the share of the shoe that has been seen
    rounds: int = 0  # dealt from this shoe
    minutes: float = 0.0  # of this sitting
    pace: float = 0.5  # seconds for each card
    results: deque[float] = field(default_factory=lambda: deque(maxlen=10))  # in units, the latest last
    net: float = 0.0  # of this sitting, in units


class Fault:
    """Make it a dataclass. Only `card_seen` and the hooks that return nothing may change its own state, since the
    others can be asked about one decision more than once."""

    def sat_down(self, now: Moment) -> None:
        """A sitting begins."""

    def restarted(self, now: Moment) -> None:
        """The count is right again: after a shuffle, at the start of a drill's cards, or because it was told."""

    def settled(self, now: Moment) -> None:
        """A round is over."""

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        """What the card adds to the count. The tags drill asks this too."""
        return tag

    def running(self, now: Moment, running: float) -> float | None:
        """The count after each card. None loses it."""
        return running

    def ace(self, now: Moment, card: Card, step: int) -> int:
        """What any card adds to the side count."""
        return step

    def tray(self, now: Moment, unseen: float) -> float:
        """The cards thought to be left, before rounding. It is asked once for each round or question."""
        return unseen

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        """The true count, before rounding. `decks` is in the system's own divisor."""
        return true

    def leaves(self, now: Moment, leaves: bool) -> bool:
        return leaves

    def joins(self, now: Moment, joins: bool) -> bool:
        """False sits the round out. Alone at a casino's table, that is a least bet."""
        return joins

    def bet(self, now: Moment, units: float) -> float:
        """On each hand. It is then kept within the table's limits."""
        return units

    def hands(self, now: Moment, hands: int) -> int:
        return hands

    def index(self, now: Moment, key: IndexKey, index: Index) -> Index | None:
        """The index as remembered, in play and in index recall. None plays basic strategy."""
        return index

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        """Insurance too. A play that is not allowed is passed over."""
        return action

    def seconds(self, now: Moment, skill: Skill, choice: Choice | None, seconds: float) -> float:
        return seconds

    def freezes(self, now: Moment, skill: Skill, choice: Choice | None) -> bool:
        """Whether time runs out. Where there is no limit, the learner is stuck for a while and then guesses."""
        return False


Kind = Callable[[Random, Table], Fault | None]  # draws a fault, or None where it does not apply


def log_uniform(rng: Random, low: float, high: float) -> float:
    return low * math.pow(high / low, rng.random())


@dataclass
class Rate:
    """A chance. Each further field multiplies it in full at the far end of its scale, and in part on the way."""

    base: float
    count: float = 1.0  # at a Hi-Lo true count of +4 or −4
    bet: float = 1.0  # with 8 units out
    depth: float = 1.0  # three quarters into the shoe
    time: float = 1.0  # after an hour
    losing: float = 1.0  # after a lost round
    drill: float = 1.0  # away from the table

    def __post_init__(self) -> None:
        factors = self.count, self.bet, self.depth, self.time, self.losing, self.drill
        self._most = self.base * math.prod(max(factor, 1.0) for factor in factors)

    @classmethod
    def drawn(cls, rng: Random, low: float, high: float) -> "Rate":
        def sometimes(least: float, most: float) -> float:
            return log_uniform(rng, least, most) if rng.random() < 0.35 else 1.0

        return cls(
            log_uniform(rng, low, high),
            count=sometimes(0.5, 4),
            bet=sometimes(0.4, 5),
            depth=sometimes(0.7, 4),
            time=sometimes(1, 4),
            losing=sometimes(1, 2.5),
            drill=sometimes(0.15, 1),
        )

    def at(self, now: Moment) -> float:
        return (
            self.base
            * math.pow(self.count, min(abs(now.count) / 4, 1))
            * math.pow(self.bet, min(max(now.units - 1, 0) / 7, 1))
            * math.pow(self.depth, min(now.depth / 0.75, 1))
            * math.pow(self.time, min(now.minutes / SITTING_MINUTES, 1))
            * (self.losing if now.results and now.results[-1] < 0 else 1)
            * (1 if now.at_table else self.drill)
        )

    def hits(self, now: Moment) -> bool:
        roll = now.rng.random()
        return roll < self._most and roll < self.at(now)
