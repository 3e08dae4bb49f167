"""Faults that were written without sight of the readiness score, which was then built against them too."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from learners.choices import Choice
from learners.faults import Fault, Kind, Moment, Rate, log_uniform
from trainer.counting.chart import Index, IndexKey, Spot
from trainer.counting.derived import HI_LO_SPREAD
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, TEN, UPCARDS, Card
from trainer.game.hand import Action
from trainer.library.charts import strategy_for
from trainer.library.table import Table

CATALOGUE: list[Kind] = []


def kind(draw: Kind) -> Kind:
    CATALOGUE.append(draw)
    return draw


def _point(table: Table) -> int:
    """About one Hi-Lo point, in the system's own."""
    return round(table.setup.system.spread / HI_LO_SPREAD)


def _top(table: Table) -> float:
    return float(max(units for _, units in table.placed.steps))


def _ever_worse(rng: Random, low: float, high: float) -> Rate:
    """For a habit that is seldom the same at the table and in a drill."""
    return replace(Rate.drawn(rng, low, high), drill=log_uniform(rng, 0.1, 1))


# Keeping the count


@dataclass
class FallsBehind(Fault):
    """Misses a few cards in a row, the more often the quicker they come."""

    rate: Rate
    longest: int
    missing: int = 0

    def restarted(self, now: Moment) -> None:
        self.missing = 0

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        if not self.missing and self.rate.hits(now) and now.rng.random() < 0.4 / max(now.pace, 0.1):
            self.missing = now.rng.randint(1, self.longest)
        if not self.missing:
            return tag
        self.missing -= 1
        return 0


@kind
def falls_behind(rng: Random, table: Table) -> Fault:
    return FallsBehind(Rate.drawn(rng, 0.001, 0.25), rng.randint(2, 6))


@dataclass
class MistakesRank(Fault):
    """Takes one rank for its neighbour, or for a blank."""

    rate: Rate
    value: int
    tag: float

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return self.tag if card.value == self.value and self.rate.hits(now) else tag


@kind
def mistakes_rank(rng: Random, table: Table) -> Fault:
    tags = [float(tag) for tag in table.setup.system.mean_tags]
    alike = (2, 7), (2, 8), (6, 7), (7, 6), (7, 8), (6, 9), (9, 6), (9, TEN), (ACE, 8), (ACE, 4), (3, 8), (8, 3)
    value, other = rng.choice([(value, other) for value, other in alike if tags[value - 1] != tags[other - 1]])
    return MistakesRank(Rate.drawn(rng, 0.02, 0.9), value, tags[other - 1])


@dataclass
class CountsTwice(Fault):
    """Counts an upcard as it is dealt and again as it is played. High cards catch the eye."""

    rate: Rate
    low_share: float

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        twice = now.at_table and self.rate.hits(now) and (tag < 0 or now.rng.random() < self.low_share)
        return 2 * tag if twice else tag


@kind
def counts_twice(rng: Random, table: Table) -> Fault:
    return CountsTwice(Rate.drawn(rng, 0.008, 0.25), rng.uniform(0, 0.9))


@dataclass
class DropsTheMinus(Fault):
    rate: Rate
    within: float

    def running(self, now: Moment, running: float) -> float:
        return -running if -self.within <= running < 0 and self.rate.hits(now) else running


@kind
def drops_the_minus(rng: Random, table: Table) -> Fault:
    return DropsTheMinus(Rate.drawn(rng, 0.0005, 0.1), rng.randint(3, 10) * _point(table))


@dataclass
class BackwardsBelowZero(Fault):
    """Adds the wrong way while the count is negative."""

    rate: Rate

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return -tag if now.running < 0 and self.rate.hits(now) else tag


@kind
def backwards_below_zero(rng: Random, table: Table) -> Fault:
    return BackwardsBelowZero(Rate.drawn(rng, 0.005, 0.25))


@dataclass
class GoesBack(Fault):
    """After a distraction, carries on from the count of some rounds before."""

    rate: Rate
    every: int
    anchor: float = 0

    def restarted(self, now: Moment) -> None:
        self.anchor = now.running

    def settled(self, now: Moment) -> None:
        if not now.rounds % self.every:
            self.anchor = now.running

    def running(self, now: Moment, running: float) -> float:
        return self.anchor if self.rate.hits(now) else running


@kind
def goes_back(rng: Random, table: Table) -> Fault:
    return GoesBack(_ever_worse(rng, 0.0007, 0.1), rng.randint(1, 4))


@dataclass
class Blanks(Fault):
    """The count is gone. Some admit it, and some start again from a guess."""

    rate: Rate
    admits: float
    off_by: float

    def running(self, now: Moment, running: float) -> float | None:
        if not self.rate.hits(now):
            return running
        return None if now.rng.random() < self.admits else round(now.rng.gauss(running, self.off_by))


@kind
def blanks(rng: Random, table: Table) -> Fault:
    return Blanks(Rate.drawn(rng, 0.0001, 0.02), rng.choice((0, 0.5, 1, 1)), rng.uniform(2, 6) * _point(table))


@dataclass
class BadSpells(Fault):
    """Counts well but for spells of some rounds, in which many cards are lost."""

    rate: Rate
    rounds: int
    lost: float
    left: int = 0

    def sat_down(self, now: Moment) -> None:
        self.left = 0

    def settled(self, now: Moment) -> None:
        self.left = self.rounds if self.rate.hits(now) else max(self.left - 1, 0)

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return 0 if self.left and now.at_table and now.rng.random() < self.lost else tag


@kind
def bad_spells(rng: Random, table: Table) -> Fault:
    return BadSpells(Rate.drawn(rng, 0.001, 0.15), rng.randint(4, 25), rng.uniform(0.3, 0.9))


@dataclass
class MissesAces(Fault):
    rate: Rate

    def ace(self, now: Moment, card: Card, step: int) -> int:
        return 0 if step and self.rate.hits(now) else step


@kind
def misses_aces(rng: Random, table: Table) -> Fault | None:
    return MissesAces(_ever_worse(rng, 0.02, 0.7)) if table.betting.options.ace_side_count else None


# From there to a true count


@dataclass
class StretchesTray(Fault):
    """Sees the discards as a share of what they are. Now and then gives the decks gone for the decks left."""

    size: int
    stretch: float
    noise: float
    swaps: Rate

    def tray(self, now: Moment, unseen: float) -> float:
        gone = (self.size - unseen) * self.stretch * now.rng.gauss(1, self.noise)
        return max(gone if self.swaps.hits(now) else self.size - gone, self.size / 8)


@kind
def stretches_tray(rng: Random, table: Table) -> Fault | None:
    if not table.setup.system.divisor:
        return None
    stretch = math.exp(rng.choice((-1, -1, 0.4)) * log_uniform(rng, 0.05, 0.9))
    return StretchesTray(table.setup.rules.cards, stretch, log_uniform(rng, 0.03, 0.25), Rate.drawn(rng, 0.003, 0.3))


@dataclass
class EasyDivision(Fault):
    """Divides by a whole number, and shaves the answer to be safe."""

    rate: Rate
    shaved: float

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        return self.shaved * running / math.ceil(decks) if self.rate.hits(now) else true


@kind
def easy_division(rng: Random, table: Table) -> Fault | None:
    return EasyDivision(Rate.drawn(rng, 0.08, 1.5), rng.uniform(0.5, 1)) if table.setup.system.divisor else None


@dataclass
class StaleCount(Fault):
    """Works the true count out only now and then, and goes by the old one in between."""

    rate: Rate
    held: float = 0

    def restarted(self, now: Moment) -> None:
        self.held = now.level

    def settled(self, now: Moment) -> None:
        self.held = now.level

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        return self.held if now.at_table and now.rng.random() < min(self.rate.at(now), 0.93) else true


@kind
def stale_count(rng: Random, table: Table) -> Fault | None:
    return StaleCount(Rate.drawn(rng, 0.1, 1.2)) if table.setup.system.divisor else None


# Betting


@dataclass
class ColdFeet(Fault):
    """Puts out only a part of a raise. It is easier in a drill, and harder when losing."""

    rate: Rate
    dared: float

    def bet(self, now: Moment, units: float) -> float:
        return max(1, round(units * self.dared)) if units > 1 and self.rate.hits(now) else units


@kind
def cold_feet(rng: Random, table: Table) -> Fault:
    return ColdFeet(replace(_ever_worse(rng, 0.01, 0.9), losing=log_uniform(rng, 1, 4)), rng.uniform(0.1, 0.6))


@dataclass
class Chases(Fault):
    """Doubles up after a run of losses."""

    rate: Rate
    losses: int
    top: float

    def bet(self, now: Moment, units: float) -> float:
        lately = list(now.results)[-self.losses :]
        if units and len(lately) == self.losses and max(lately) < 0 and self.rate.hits(now):
            return max(units, min(2 * max(now.units, 2), self.top))
        return units


@kind
def chases(rng: Random, table: Table) -> Fault:
    return Chases(Rate.drawn(rng, 0.05, 1.5), rng.randint(1, 3), _top(table))


@dataclass
class Creeps(Fault):
    """For fear of being noticed, moves the bet by a unit at a time."""

    rate: Rate
    down_too: bool

    def bet(self, now: Moment, units: float) -> float:
        if not (units and now.units and self.rate.hits(now)):
            return units
        return min(max(units, now.units - 1) if self.down_too else units, now.units + 1)


@kind
def creeps(rng: Random, table: Table) -> Fault:
    return Creeps(Rate.drawn(rng, 0.15, 2), rng.random() < 0.5)


@dataclass
class GuardsTheResult(Fault):
    """Bets the least once the sitting is far enough up, or down."""

    rate: Rate
    limit: float

    def bet(self, now: Moment, units: float) -> float:
        return min(units, 1) if now.net / self.limit >= 1 and self.rate.hits(now) else units


@kind
def guards_the_result(rng: Random, table: Table) -> Fault:
    return GuardsTheResult(Rate.drawn(rng, 0.3, 1.5), rng.choice((-1, 1)) * log_uniform(rng, 5, 60))


@dataclass
class GetsBored(Fault):
    """Raises without the count, when the least bet has been out for long."""

    rate: Rate
    patience: int
    units: float
    waited: int = 0

    def settled(self, now: Moment) -> None:
        self.waited = self.waited + 1 if now.units < self.units or now.count < 1 else 0

    def sat_down(self, now: Moment) -> None:
        self.waited = 0

    def bet(self, now: Moment, units: float) -> float:
        bored = units and now.at_table and self.waited > self.patience and self.rate.hits(now)
        return max(units, self.units) if bored else units


@kind
def gets_bored(rng: Random, table: Table) -> Fault:
    return GetsBored(Rate.drawn(rng, 0.005, 0.6), rng.randint(4, 25), rng.randint(2, 5))


@dataclass
class Lingers(Fault):
    """Stays in a bad shoe until it is far worse, or while winning."""

    rate: Rate
    down_to: float

    def leaves(self, now: Moment, leaves: bool) -> bool:
        winning = bool(now.results) and now.results[-1] > 0
        return leaves and not ((now.count > self.down_to or winning) and self.rate.hits(now))


@kind
def lingers(rng: Random, table: Table) -> Fault | None:
    has_plan = table.betting.tactics.leave_below is not None
    return Lingers(_ever_worse(rng, 0.4, 3), -log_uniform(rng, 2, 9)) if has_plan else None


@dataclass
class StormsOff(Fault):
    """Leaves a shoe after two losses, whatever the count."""

    rate: Rate

    def leaves(self, now: Moment, leaves: bool) -> bool:
        results = now.results
        return leaves or (len(results) > 1 and max(results[-1], results[-2]) < 0 and self.rate.hits(now))


@kind
def storms_off(rng: Random, table: Table) -> Fault | None:
    return StormsOff(Rate.drawn(rng, 0.01, 0.5)) if table.betting.tactics.leave_below is not None else None


# Playing


@dataclass
class MislearnedCells(Fault):
    rate: Rate
    plays: dict[Spot, Action]

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        return self.plays[choice.spot] if choice.spot in self.plays and self.rate.hits(now) else action


@kind
def mislearned_cells(rng: Random, table: Table) -> Fault:
    """Each is played as a cell beside it is."""
    cells, borders = strategy_for(table.setup).basic.cells, []

    def play_of(spot: Spot) -> Action:
        cell = cells[spot]
        return (
            Action.SPLIT if cell.split else Action.DOUBLE if cell.double else Action("stand" if cell.stand else "hit")
        )

    for spot in (spot for spot in cells if not spot.case and spot.row != TEN * (spot.kind == "pair")):
        column = UPCARDS.index(spot.up)
        beside = [spot._replace(up=up) for up in UPCARDS[max(column - 1, 0) : column + 2]]
        beside += [spot._replace(row=spot.row - 1)]
        borders += [(spot, play_of(each)) for each in beside if each in cells and play_of(each) is not play_of(spot)]
    wrong = rng.sample(borders, min(round(log_uniform(rng, 1, 30)), len(borders)))
    return MislearnedCells(Rate.drawn(rng, 0.1, 1.2), dict(wrong))


@dataclass
class FearsToBust(Fault):
    rate: Rate
    lowest: int

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        stiff = action is Action.HIT and not choice.soft and choice.total >= self.lowest
        return Action.STAND if stiff and self.rate.hits(now) else action


@kind
def fears_to_bust(rng: Random, table: Table) -> Fault:
    return FearsToBust(replace(_ever_worse(rng, 0.003, 0.5), bet=log_uniform(rng, 1, 6)), rng.randint(12, 16))


@dataclass
class SparesTheChips(Fault):
    """Will not double or split when it hurts."""

    rate: Rate

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if action in (Action.DOUBLE, Action.SPLIT) and self.rate.hits(now):
            return (
                Action.STAND if choice.total >= (18 if choice.soft else 13 if 1 < choice.up < 7 else 17) else Action.HIT
            )
        return action


@kind
def spares_the_chips(rng: Random, table: Table) -> Fault:
    return SparesTheChips(replace(_ever_worse(rng, 0.001, 0.15), bet=log_uniform(rng, 1, 10)))


@dataclass
class MisreadsHand(Fault):
    """Takes a soft hand for a hard one, and adds a long hand up wrongly."""

    rate: Rate

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        is_hard_to_add = choice.soft or len(choice.situation.cards) > 2
        if choice.is_insurance or not is_hard_to_add or not self.rate.hits(now):
            return action
        seen = choice.total + (0 if choice.soft else now.rng.choice((-1, 1)))
        return Action.STAND if seen >= (13 if 1 < choice.up < 7 else 17) else Action.HIT


@kind
def misreads_hand(rng: Random, table: Table) -> Fault:
    return MisreadsHand(Rate.drawn(rng, 0.003, 0.4))


@dataclass
class HazyIndices(Fault):
    """Has some indices wrong, and others do not always come to mind."""

    rate: Rate
    off_by: dict[IndexKey, int]

    def index(self, now: Moment, key: IndexKey, index: Index) -> Index | None:
        if self.rate.hits(now):
            return None
        return replace(index, value=index.value + Fraction(self.off_by[key])) if key in self.off_by else index


@kind
def hazy_indices(rng: Random, table: Table) -> Fault | None:
    keys, share = strategy_for(table.setup).chart.keyed_indices(), log_uniform(rng, 0.1, 0.9)
    off_by = {key: round(rng.gauss(0, 3 * _point(table))) for key in keys if rng.random() < share}
    return HazyIndices(_ever_worse(rng, 0.03, 1), off_by) if keys else None


@dataclass
class InsuresByTheHand(Fault):
    """Insures a good hand and never a bad one, whatever the count."""

    rate: Rate
    good: int

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if choice.is_insurance and self.rate.hits(now):
            return Action.INSURE if choice.total >= self.good else Action.DECLINE
        return action


@kind
def insures_by_the_hand(rng: Random, table: Table) -> Fault:
    return InsuresByTheHand(_ever_worse(rng, 0.15, 1.5), rng.choice((17, 19, 20, 21)))


# Time


@dataclass
class Ponders(Fault):
    """Is slow wherever the count has a say."""

    rate: Rate
    longer: float

    def seconds(self, now: Moment, skill: Skill, choice: Choice | None, seconds: float) -> float:
        by_count = bool(choice.steps) if choice else skill in (Skill.BET, Skill.TRUE_COUNT, Skill.INDEX)
        return seconds + self.longer * now.rng.lognormvariate(0, 0.5) if by_count and self.rate.hits(now) else seconds


@kind
def ponders(rng: Random, table: Table) -> Fault:
    return Ponders(Rate.drawn(rng, 0.1, 1), log_uniform(rng, 1.5, 12))


@dataclass
class Flusters(Fault):
    """Gets stuck, most of all on a rare hand."""

    rate: Rate

    def freezes(self, now: Moment, skill: Skill, choice: Choice | None) -> bool:
        is_rare = choice is not None and (choice.soft or choice.spot.kind == "pair" or bool(choice.steps))
        return self.rate.hits(now) and (is_rare or now.rng.random() < 0.25)


@kind
def flusters(rng: Random, table: Table) -> Fault:
    return Flusters(_ever_worse(rng, 0.002, 0.25))
