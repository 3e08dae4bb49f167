"""What answering people does to the user's running count. docs/casino.md gives the method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trainer.base.words import counted
from trainer.drills.answer import Answer
from trainer.drills.questions import CardsQuestion, CauseQuestion
from trainer.drills.skills import Skill
from trainer.history.filters import Filter
from trainer.history.store import Store

FEWEST_CHECKS = 15  # with talk, and as many without
LEAST_ANSWERED = 0.75  # whoever ignores people keeps the count more easily
_LATEST_CHECKS, _LATEST_TALK = 400, 100
_BY_CHANCE = 0.05
_PROBABLY = 1.3  # standard errors
_HARMLESS = 0.07  # more of the checks missed


class Stretch(NamedTuple):
    """From one check of the count to the next."""

    cards: int
    talks: int
    slipped: bool


class Checks(NamedTuple):
    right: int
    asked: int

    @classmethod
    def of(cls, stretches: Sequence[Stretch]) -> "Checks":
        return cls(sum(not each.slipped for each in stretches), len(stretches))


@dataclass(frozen=True)
class TalkCost:
    quiet: Sequence[Stretch]
    talkative: Sequence[Stretch]
    answers: Checks  # to the talk itself

    @property
    def has_evidence(self) -> bool:
        return min(len(self.quiet), len(self.talkative)) >= FEWEST_CHECKS

    @property
    def is_ignored(self) -> bool:
        return self.answers.right < LEAST_ANSWERED * self.answers.asked

    @property
    def checks(self) -> dict[str, Checks]:
        """None for someone who ignores people, since their figures would be too good."""
        return {} if self.is_ignored else {"In quiet": Checks.of(self.quiet), "After talk": Checks.of(self.talkative)}

    @property
    def extra_slips(self) -> float:
        """Beyond what as many cards would have brought in quiet. A stretch with talk tends to be a longer one."""
        rate = _rate(self.quiet)
        expected = sum(-math.expm1(-rate * each.cards) for each in self.talkative)
        return _slips(self.talkative) - expected

    @property
    def is_costly(self) -> bool:
        """More of the slips came after talk than its share of the cards explains."""
        if not self.has_evidence:
            return False
        after_talk, slips = _slips(self.talkative), _slips([*self.quiet, *self.talkative])
        share = _cards(self.talkative) / _cards([*self.quiet, *self.talkative])
        tail = (math.comb(slips, n) * share**n * (1 - share) ** (slips - n) for n in range(after_talk, slips + 1))
        return self.extra_slips > 0 and sum(tail) < _BY_CHANCE

    @property
    def headline(self) -> str:
        if self.is_costly and self.is_ignored:
            return "Talk costs you the count"
        if self.is_costly:
            every = max(round(sum(each.talks for each in self.talkative) / self.extra_slips), 1)
            return (
                f"About 1 question in {every} costs you the count"
                if every > 1
                else "Talk nearly always costs you the count"
            )
        if not self.has_evidence:
            return "Does talk cost you the count?"
        if self.is_ignored:
            return "You let too much talk go by"
        return "Talk has not cost you the count" if self.is_harmless else "It is too soon to say what talk costs you"

    @property
    def remark(self) -> str:
        if not self.has_evidence:
            missing = sum(max(FEWEST_CHECKS - len(each), 0) for each in (self.quiet, self.talkative))
            return f"It takes about {counted(missing, 'more check')} of your count at a table with talk to tell."
        answered = f"You answered {self.answers.right} of your last {self.answers.asked} questions rightly and in time."
        if self.is_ignored:
            return f"{answered} Its cost can be measured once you answer three in four."
        if self.is_costly:
            return "Say the count to yourself before you answer, and again afterwards."
        return answered if self.is_harmless else f"{answered} The difference so far could be chance."

    @property
    def is_harmless(self) -> bool:
        """Even allowing for a lucky run."""
        doubt = _PROBABLY * math.sqrt(_slips([*self.quiet, *self.talkative]) + 1)
        return self.extra_slips + doubt <= _HARMLESS * len(self.talkative)


def _slips(stretches: Sequence[Stretch]) -> int:
    return sum(each.slipped for each in stretches)


def _cards(stretches: Sequence[Stretch]) -> int:
    return sum(each.cards for each in stretches)


def _rate(stretches: Sequence[Stretch]) -> float:
    """Of slipping, for each card. A slip comes halfway through its stretch, on average."""
    return _slips(stretches) / max(sum(each.cards / (1 + each.slipped) for each in stretches), 1)


def _stretch(answer: Answer) -> Stretch | None:
    """None at a table without talk, which is no fair comparison."""
    asked = answer.asked
    if not isinstance(asked, CardsQuestion | CauseQuestion) or asked.talks is None or not asked.cards:
        return None
    if isinstance(asked, CauseQuestion):
        return Stretch(len(asked.cards), asked.talks, asked.their_running_count != asked.count.running_count)
    return None if answer.correct is None else Stretch(len(asked.cards), asked.talks, not answer.correct)


def talk_cost_of(answers: Sequence[Answer]) -> TalkCost:
    stretches = [each for each in map(_stretch, answers) if each]
    talk = [answer for answer in answers if answer.skill == Skill.TALK]
    return TalkCost(
        quiet=[each for each in stretches if each.talks <= 0],
        talkative=[each for each in stretches if each.talks > 0],
        answers=Checks(sum(bool(each.correct) for each in talk), len(talk)),
    )


def read_talk_cost(store: Store, system: str) -> TalkCost:
    """Of the runs that had the latest talk, so that sittings without any do not crowd them out."""
    talk = [entry.answer for entry in store.latest(Filter(skill=Skill.TALK, system=system), _LATEST_TALK)]
    checks = [
        entry.answer
        for run_id in dict.fromkeys(answer.run_id for answer in talk)
        for skill in (Skill.RUNNING_COUNT, Skill.CAUSE)
        for entry in store.latest(Filter(skill=skill, system=system, run_id=run_id, aided=False), _LATEST_CHECKS)
    ]
    return talk_cost_of([*talk, *sorted(checks, key=lambda answer: answer.time)[-_LATEST_CHECKS:]])
