"""How often the user misplays each hand. Hands of one family share what is known, so none is taken as perfect."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.counting.advice import advise
from trainer.counting.count import Reading
from trainer.counting.strategy import Strategy
from trainer.game.hand import INSURANCE, Action, Situation, total
from trainer.readiness.hand_costs import PricedDecision
from trainer.readiness.sample import Played


class Family(IntEnum):
    PLAIN = 0  # such as hitting 8 or standing on 19
    STIFF = auto()
    SOFT = auto()
    DOUBLE = auto()
    PAIR = auto()
    SURRENDER = auto()
    DECLINE = auto()
    INDEX = auto()  # the count calls for another play than basic strategy's
    INSURE = auto()


_DIFFICULTY = np.array([0.05 if family is Family.PLAIN else 1 for family in Family])  # how readily each is missed
_BY_THE_COUNT = [Family.INDEX, Family.INSURE]
_UNTESTED_INDEX_RATE = 0.15  # knowing basic strategy says little about knowing the indices
_DOUBT = 0.25  # a clean sheet counts as this much of a miss
_FAMILY_MISSES = 2  # how many misses of its own a cell needs to weigh as much as its family
_DRILL_ANSWERS = 3  # drills repeat hard hands, so for its family a cell's drill answers weigh no more than this
_WEAK_FAMILY_ODDS = 0.5  # before any answers, that one family is weak by itself, against all being alike
_USUAL_ANSWERS = 10  # rates of missing are mostly below one in this many
_DRAWS_A_USER = 7
_HABIT_CHANCE = 0.002  # a cell missed more often than this chance explains has a rate of its own


class _Cell(NamedTuple):
    family: Family
    hand: str
    up: int
    right: Action


@dataclass
class _Record:
    """The answers in one cell."""

    plays: list[Played] = field(default_factory=list)

    @property
    def wrong(self) -> list[Action]:
        return [play.made for play in self.plays if play.made is not play.right]

    def weighed(self) -> Iterator[tuple[Played, float]]:
        drilled = sum(not play.at_table for play in self.plays)
        return ((play, 1 if play.at_table else min(1, _DRILL_ANSWERS / drilled)) for play in self.plays)


class PlayErrors:
    def __init__(self, plays: Sequence[Played], strategy: Strategy, decisions: Sequence[PricedDecision]) -> None:
        records: dict[_Cell, _Record] = defaultdict(_Record)
        for play in plays:
            if not (play.after_lost_count and _goes_by_the_count(strategy, play.situation)):
                records[_cell(strategy, play.situation, play.right)].plays.append(play)
        habits = _habits(records)
        self._asked = np.zeros(len(Family))
        self._missed = np.zeros(len(Family))
        usual_mistakes: dict[tuple[Family, Action], list[Action]] = defaultdict(list)
        for cell, record in records.items():
            if cell not in habits:
                usual_mistakes[cell.family, cell.right] += record.wrong
                for play, weight in record.weighed():
                    self._asked[cell.family] += weight
                    self._missed[cell.family] += weight * (play.made is not play.right)
        self._alike, self._alike_odds = _weigh_weak_families(self._asked, self._missed)

        cells = [_cell(strategy, decision.situation, decision.right) for decision in decisions]
        self._family = np.array([cell.family for cell in cells])
        self._is_habit = np.array([cell in habits for cell in cells])
        self._is_insurance = np.array([cell.right in INSURANCE for cell in cells])
        self._cell_asked = np.array([len(records[cell].plays) for cell in cells])
        self._cell_missed = np.array([len(records[cell].wrong) for cell in cells])
        self._costs = np.array(
            [
                _cost(decision, records[cell].wrong or usual_mistakes[cell.family, cell.right])
                for cell, decision in zip(cells, decisions, strict=True)
            ]
        )

    def spread(self, rng: np.random.Generator, users: int, stakes: Floats) -> list[tuple[Floats, Floats]]:
        """Evenly from the best to the worst of many more draws, which steadies the middle one. `stakes` go by level."""
        drawn = sorted((self.draw(rng) for _ in range(_DRAWS_A_USER * users)), key=lambda each: stakes @ np.add(*each))
        return drawn[_DRAWS_A_USER // 2 :: _DRAWS_A_USER]

    def draw(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """What plays, and what insurance, cost one user who fits the answers: in first bets a round, at each level."""
        alike = self._alike[rng.choice(len(self._alike), p=self._alike_odds)]
        overall = rng.gamma(self._missed[alike].sum() + 2 * _DOUBT) / (self._asked[alike] @ _DIFFICULTY[alike] + 1)
        expected = np.where(alike, overall * _DIFFICULTY, self._missed / np.maximum(self._asked, 1))
        expected[_BY_THE_COUNT] = max(overall, _UNTESTED_INDEX_RATE)
        by_family = _rates(rng, expected, _DOUBT, self._asked, self._missed)
        in_cells = np.where(self._is_habit, 0.5, by_family[self._family])
        strength = np.where(self._is_habit, 0.5, _FAMILY_MISSES)
        rates = _rates(rng, in_cells, strength, self._cell_asked, self._cell_missed)
        return (rates * ~self._is_insurance) @ self._costs, (rates * self._is_insurance) @ self._costs


def _weigh_weak_families(asked: Floats, missed: Floats) -> tuple[list[Flags], Floats]:
    """Which families share one rate, with the chance of each account: all of basic strategy, or all but a weak one.

    Misses that keep to one family say little about the others.
    """
    chances = asked * _DIFFICULTY

    def log_fit(families: Flags) -> float:
        prior, shape = 2 * _DOUBT, 2 * _DOUBT + missed[families].sum()
        fit = math.lgamma(shape) - shape * math.log(_USUAL_ANSWERS + chances[families].sum())
        return float(fit - math.lgamma(prior) + prior * math.log(_USUAL_ANSWERS))

    basic = ~np.isin(np.arange(len(Family)), _BY_THE_COUNT)
    accounts, log_odds = [basic], [log_fit(basic)]
    for family in np.flatnonzero(basic):
        weak = np.arange(len(Family)) == family
        rest = basic & ~weak
        if missed[family] * (chances[rest].sum() + 1) > chances[family] * (missed[rest].sum() + 2 * _DOUBT):
            accounts.append(rest)
            log_odds.append(log_fit(weak) + log_fit(rest) + math.log(_WEAK_FAMILY_ODDS))
    odds = np.exp(np.array(log_odds) - max(log_odds))
    return accounts, odds / odds.sum()


def _rates(
    rng: np.random.Generator, expected: Floats, strength: float | Floats, asked: Floats, missed: Floats
) -> Floats:
    """Rates of missing that fit the answers, where the `expected` rates weigh as much as `strength` misses."""
    expected = np.clip(expected, 1e-9, 0.999)
    return rng.beta(strength + missed, strength * (1 - expected) / expected + np.maximum(asked - missed, 0))


def _cost(decision: PricedDecision, mistakes: Sequence[Action]) -> Floats:
    """Of a miss, given the wrong plays that the user makes here. Without any, it is the next best play."""
    made = Counter(play if play in decision.costs else decision.next_best for play in mistakes or [decision.next_best])
    return np.asarray(np.average([decision.costs[play] for play in made], axis=0, weights=list(made.values())))


def _goes_by_the_count(strategy: Strategy, situation: Situation) -> bool:
    return bool(advise(strategy.chart, strategy.rules, situation, Reading(Fraction(0), Fraction(1), 0)).indices)


def _cell(strategy: Strategy, situation: Situation, right: Action) -> _Cell:
    if right in INSURANCE:
        return _Cell(Family.INSURE if right is Action.INSURE else Family.DECLINE, "", 0, right)
    pair, whole = strategy.chart.spots(situation)
    spot = pair if pair and Action.SPLIT in situation.allowed else whole
    return _Cell(_family(strategy, situation, right), spot.hand, spot.up, right)


def _family(strategy: Strategy, situation: Situation, right: Action) -> Family:
    points, soft = total(situation.cards)
    if right is Action.PLAY_ON:
        return Family.PLAIN
    if right is not strategy.basic_play(situation):
        return Family.INDEX
    if right is Action.SURRENDER:
        return Family.SURRENDER
    if right is Action.DOUBLE:
        return Family.SOFT if soft else Family.DOUBLE
    if points >= 20:
        return Family.PLAIN
    if Action.SPLIT in situation.allowed:
        return Family.PAIR
    if soft:
        return Family.SOFT
    if 9 <= points <= 11 and Action.DOUBLE in situation.allowed:
        return Family.DOUBLE
    return Family.STIFF if 12 <= points <= 16 else Family.PLAIN


def _habits(records: dict[_Cell, _Record]) -> set[_Cell]:
    """The cells that are missed far more often than the rest of their family."""
    asked: Counter[Family] = Counter()
    missed: Counter[Family] = Counter()
    for cell, record in records.items():
        asked[cell.family] += len(record.plays)
        missed[cell.family] += len(record.wrong)
    habits = set()
    for cell, record in records.items():
        tries, misses = len(record.plays), len(record.wrong)
        elsewhere = (missed[cell.family] - misses + 0.5) / (asked[cell.family] - tries + 1)
        # An upper bound on the chance of so many misses.
        log_chance = math.log(math.comb(tries, misses)) + misses * math.log(elsewhere)
        if misses >= 2 and log_chance < math.log(_HABIT_CHANCE):
            habits.add(cell)
    return habits
