"""Wrong bets, gathered by the bet that the ramp called for."""

from dataclasses import dataclass, replace

from trainer.drills.question_data import number
from trainer.drills.questions import BetQuestion
from trainer.drills.skills import Skill
from trainer.history.filters import Filter
from trainer.history.store import Store

LATEST = 2000  # bets; reading no more keeps Progress as quick with a long history as with a short one


@dataclass
class BetsAtStep:
    graded: int = 0
    too_small: int = 0
    too_large: int = 0
    priced: int = 0  # of the wrong ones
    cost: float = 0.0  # in percent of one unit

    @property
    def wrong(self) -> int:
        return self.too_small + self.too_large


def by_units_called_for(store: Store, wanted: Filter) -> dict[float, BetsAtStep]:
    steps: dict[float, BetsAtStep] = {}
    for entry in store.latest(replace(wanted, skill=Skill.BET), LATEST):
        answer, question = entry.answer, entry.answer.asked
        expected, given = number(answer.expected), number(answer.given)
        if not isinstance(question, BetQuestion) or not question.unit:
            continue
        if answer.correct is None or expected is None or given is None:
            continue
        step = steps.setdefault(round(expected / question.unit, 2), BetsAtStep())
        step.graded += 1
        if answer.correct:
            continue
        # The same money on other hands is too little or too much on each.
        too_little = question.too_little(given, expected) or expected - given
        step.too_small += too_little > 0
        step.too_large += too_little < 0
        if entry.cost is not None:
            step.priced += 1
            step.cost += entry.cost
    return steps
