"""A chart's answer to one hand, laid out so that it is quick to ask again at any count."""

from dataclasses import dataclass
from random import Random

from trainer.counting.advice import questions
from trainer.counting.chart import COMPARISONS, INSURANCE_SPOT, Chart, Index, IndexKey, Spot
from trainer.counting.strategy import Strategy
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation, total


@dataclass(frozen=True, slots=True)
class Step:
    """A play that hangs on an index."""

    action: Action
    key: IndexKey
    index: Index
    value: float  # the index's
    is_basic: bool  # whether it is made by someone who has no index


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    situation: Situation
    spot: Spot  # the pair's if it may be split, and else the total's
    total: int
    soft: bool
    up: int  # 1 is an ace
    steps: tuple[Step, ...]  # empty where the count has no say
    otherwise: Action  # when no step is taken
    basic: Action

    @property
    def is_insurance(self) -> bool:
        return self.spot is INSURANCE_SPOT

    def by_chart(self, running: float, level: float) -> Action:
        for step in self.steps:
            if COMPARISONS[step.index.when](running if step.index.running else level, step.value):
                return step.action
        return self.otherwise

    def guess(self, rng: Random) -> Action:
        """By someone who does not know it: basic strategy in place of an index, and else a plain hit or stand."""
        if self.steps or Action.HIT not in self.situation.allowed:
            return self.basic
        safe, high = (17, 19) if self.soft else (11, 17)
        hits = self.total <= safe or (self.total < high and rng.random() < 0.5)
        return Action.HIT if hits else Action.STAND


def choice_for(strategy: Strategy, chart: Chart, situation: Situation) -> Choice:
    steps, otherwise = _steps(strategy, chart, situation)
    spot = INSURANCE_SPOT
    if situation.allowed != INSURANCE:
        pair, whole = chart.spots(situation)
        spot = pair if pair and Action.SPLIT in situation.allowed else whole
    basic = next((step.action for step in steps if step.is_basic), otherwise)
    return Choice(situation, spot, *total(situation.cards), situation.up.value, tuple(steps), otherwise, basic)


def _steps(strategy: Strategy, chart: Chart, situation: Situation) -> tuple[list[Step], Action]:
    rules, allowed = strategy.rules, situation.allowed
    if allowed == INSURANCE:
        index, key = chart.insurance, IndexKey(None, Action.INSURE)
        return [Step(Action.INSURE, key, index, float(index.value), False)] if index else [], Action.DECLINE
    if allowed in (SWAP, (Action.STAND, Action.SPLIT)):
        return [], strategy.basic_play(situation)
    if allowed == EARLY_SURRENDER:
        steps, otherwise = _steps(strategy, chart, Situation.dealt(rules, situation.cards, situation.up))
        surrenders = [step for step in steps if step.action is Action.SURRENDER]
        return surrenders, otherwise if otherwise is Action.SURRENDER else Action.PLAY_ON
    steps = []
    for action, spot in questions(chart, rules, *chart.spots(situation)):
        if action not in allowed:
            continue
        cell = chart.cells[spot]
        is_basic = cell.basic(action, rules.double_after_split)
        if index := cell.index(action):
            steps.append(Step(action, IndexKey(spot, action), index, float(index.value), is_basic))
        elif is_basic:
            return steps, action
    return steps, Action.HIT if Action.HIT in allowed else Action.STAND
