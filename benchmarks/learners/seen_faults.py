"""The faults that the readiness score was built against."""

from dataclasses import dataclass, replace
from random import Random

from learners.choices import Choice
from learners.faults import Fault, Kind, Moment, Rate, log_uniform
from trainer.counting.chart import Index, IndexKey
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, Card
from trainer.game.hand import Action
from trainer.library.charts import strategy_for
from trainer.library.table import Table


@dataclass
class Slips(Fault):
    rate: Rate
    sizes: tuple[int, ...]

    def running(self, now: Moment, running: float) -> float | None:
        return running + now.rng.choice(self.sizes) if self.rate.hits(now) else running


@dataclass
class MisreadsTheTray(Fault):
    bias: float  # as a share of the cards that have been dealt, at the usual cut card
    noise: float  # cards

    def tray(self, now: Moment, unseen: float) -> float:
        return unseen + now.depth * self.bias + now.rng.gauss(0, self.noise)


@dataclass
class Misdivides(Fault):
    rate: Rate

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        return true + now.rng.choice((-2, -1, -1, 1)) if self.rate.hits(now) else true


@dataclass
class MissesAces(Fault):
    rate: Rate

    def ace(self, now: Moment, card: Card, step: int) -> int:
        return 0 if card.value == ACE and self.rate.hits(now) else step


@dataclass
class StopsAt(Fault):
    units: float

    def bet(self, now: Moment, units: float) -> float:
        return min(units, self.units) if now.at_table else units


@dataclass
class ForgetsToRaise(Fault):
    rate: Rate

    def bet(self, now: Moment, units: float) -> float:
        return 1 if self.rate.hits(now) else units


@dataclass
class Chases(Fault):
    rate: Rate

    def bet(self, now: Moment, units: float) -> float:
        return units + 3 if now.results and now.results[-1] < 0 and self.rate.hits(now) else units


@dataclass
class LacksIndices(Fault):
    unknown: tuple[IndexKey, ...]
    freezes_in_drills: bool = False

    def index(self, now: Moment, key: IndexKey, index: Index) -> Index | None:
        return None if key in self.unknown else index

    def freezes(self, now: Moment, skill: Skill, choice: Choice | None) -> bool:
        is_unknown = bool(choice and any(step.key in self.unknown for step in choice.steps))
        return self.freezes_in_drills and not now.at_table and is_unknown


@dataclass
class LateIndices(Fault):
    counts: int

    def index(self, now: Moment, key: IndexKey, index: Index) -> Index | None:
        return replace(index, value=index.value + self.counts)


@dataclass
class SwapsStiffHands(Fault):
    rate: Rate

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if choice.spot.kind == "hard" and 12 <= choice.total <= 16 and self.rate.hits(now):
            return Action.HIT if action is Action.STAND else Action.STAND
        return action


@dataclass
class ShiesFromMoreMoney(Fault):
    rate: Rate

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if action in (Action.DOUBLE, Action.SPLIT) and self.rate.hits(now):
            return Action.HIT if choice.total < 17 else Action.STAND
        return action


@dataclass
class LeavesEarly(Fault):
    depth: float

    def leaves(self, now: Moment, leaves: bool) -> bool:
        return leaves or now.depth > self.depth


@dataclass
class Lingers(Fault):
    rate: Rate

    def leaves(self, now: Moment, leaves: bool) -> bool:
        return leaves and not self.rate.hits(now)


@dataclass
class Dawdles(Fault):
    extra: float  # seconds

    def seconds(self, now: Moment, skill: Skill, choice: Choice | None, seconds: float) -> float:
        return seconds + self.extra


def _some_indices(rng: Random, table: Table) -> Fault:
    share = log_uniform(rng, 0.05, 1.5)
    keys = strategy_for(table.setup).chart.keyed_indices()
    return LacksIndices(tuple(key for key in keys if rng.random() < share), rng.random() < 0.3)


def _tray(rng: Random, table: Table) -> Fault | None:
    decks = table.setup.rules.decks
    bias, noise = rng.choice((-1, 1, 1)) * decks * log_uniform(rng, 1, 16), decks * log_uniform(rng, 0.5, 4)
    return MisreadsTheTray(bias, noise) if table.setup.system.divisor else None


CATALOGUE: list[Kind] = [
    lambda rng, _: Slips(Rate.drawn(rng, 0.001, 0.06), rng.choice(((-1, 1), (-2, -1, 1, 2), (-1,), (1, 2)))),
    _tray,
    lambda rng, table: Misdivides(Rate.drawn(rng, 0.01, 0.4)) if table.setup.system.divisor else None,
    lambda rng, table: MissesAces(Rate.drawn(rng, 0.02, 0.6)) if table.betting.options.ace_side_count else None,
    lambda rng, _: StopsAt(rng.choice((1, 3, 4, 5, 6, 7))),
    lambda rng, _: ForgetsToRaise(Rate.drawn(rng, 0.003, 0.3)),
    lambda rng, _: Chases(Rate.drawn(rng, 0.003, 0.3)),
    _some_indices,
    lambda rng, _: LateIndices(rng.choice((-1, 1, 2, 3))),
    lambda rng, _: SwapsStiffHands(Rate.drawn(rng, 0.001, 0.08)),
    lambda rng, _: ShiesFromMoreMoney(Rate.drawn(rng, 0.003, 0.4)),
    lambda rng, _: LeavesEarly(rng.uniform(0.3, 0.7)),
    lambda rng, table: Lingers(Rate.drawn(rng, 0.03, 0.9)) if table.betting.tactics.leave_below is not None else None,
    lambda rng, _: Dawdles(log_uniform(rng, 0.3, 18)),
]
