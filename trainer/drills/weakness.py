"""Names the one thing that went worst in a run, where its score could hide that among easy answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.base.words import counted
from trainer.drills.answer import Answer
from trainer.drills.skills import Skill

MOST_MISSED = 0.2  # of the answers of one kind


class Weakness(NamedTuple):
    headline: str
    sentence: str  # the figures behind it
    skills: frozenset[str] = frozenset()  # of its mistakes, which are then the ones to work on


class Suspect(NamedTuple):
    """A weakness to look for, and the answers that would show it."""

    headline: str
    sentence: str  # with a place for what was missed, as in "3 of 5 checks"
    noun: str
    shown_by: Callable[[Answer], bool]

    def found_in(self, answers: Sequence[Answer]) -> Weakness | None:
        asked = list(filter(self.shown_by, answers))
        missed = [answer for answer in asked if not answer.correct]
        if len(missed) <= MOST_MISSED * len(asked):
            return None
        sentence = self.sentence.format(f"{len(missed)} of {counted(len(asked), self.noun)}")
        return Weakness(self.headline, sentence, frozenset(answer.skill for answer in missed))


def about(*skills: Skill, expected: str | None = None) -> Callable[[Answer], bool]:
    return lambda answer: answer.skill in skills and expected in (None, answer.expected)


def first_of(*suspects: Suspect) -> Callable[[Sequence[Answer]], Weakness | None]:
    """List a cause before what follows from it, as a lost count before the bets."""
    return lambda answers: next(filter(None, (each.found_in(answers) for each in suspects)), None)
