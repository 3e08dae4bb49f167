"""Names the one thing that went worst in a run, where its score could hide that among easy answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.base.words import counted
from trainer.drills.answer import Answer
from trainer.drills.skills import Skill

_MOST_MISSED = 0.2  # of the answers of one kind


class Weakness(NamedTuple):
    headline: str
    sentence: str  # the figures behind it


class Suspect(NamedTuple):
    """A weakness to look for, and the answers that would show it."""

    headline: str
    sentence: str  # with a place for what was missed, as in "3 of 5 checks"
    noun: str
    shown_by: Callable[[Answer], bool]

    def found_in(self, answers: Sequence[Answer]) -> Weakness | None:
        marks = [answer.correct for answer in answers if self.shown_by(answer)]
        if marks.count(False) <= _MOST_MISSED * len(marks):
            return None
        return Weakness(
            self.headline, self.sentence.format(f"{marks.count(False)} of {counted(len(marks), self.noun)}")
        )


def about(*skills: Skill, expected: str | None = None) -> Callable[[Answer], bool]:
    return lambda answer: answer.skill in skills and expected in (None, answer.expected)


def first_of(*suspects: Suspect) -> Callable[[Sequence[Answer]], Weakness | None]:
    """List a cause before what follows from it, as a lost count before the bets."""
    return lambda answers: next(filter(None, (each.found_in(answers) for each in suspects)), None)
