"""A multiple-choice test. Its answers are never logged, so they cannot touch the skills, readiness or the coach."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from trainer.coach.course.figures import Figure

_PASS = 0.75


@dataclass(frozen=True)
class ChoiceQuestion:
    text: str
    figure: Figure
    choices: tuple[str, ...]
    right: int
    why: str

    def shuffled(self, rng: Random) -> "ChoiceQuestion":
        order = rng.sample(range(len(self.choices)), len(self.choices))
        return replace(self, choices=tuple(self.choices[place] for place in order), right=order.index(self.right))


def choices_to_pass(questions: int) -> int:
    """With only three questions, one slip is still allowed."""
    return math.floor(_PASS * questions)


class Quiz:
    """Each miss is asked once more at the end. Only first tries count."""

    def __init__(self, questions: Sequence[ChoiceQuestion], marks: Sequence[bool] = ()) -> None:
        self.questions, self.marks = questions, tuple(marks)

    @property
    def turns(self) -> list[ChoiceQuestion]:
        """As far as they are known."""
        missed = (each for each, mark in zip(self.questions, self.marks, strict=False) if not mark)
        return [*self.questions, *(each.shuffled(Random(each.text)) for each in missed)]

    @property
    def question(self) -> ChoiceQuestion | None:
        return next(iter(self.turns[len(self.marks) :]), None)

    @property
    def is_repeating(self) -> bool:
        return len(self.marks) >= len(self.questions)

    @property
    def right(self) -> int:
        return sum(self.marks[: len(self.questions)])

    @property
    def passed(self) -> bool:
        return self.question is None and self.right >= choices_to_pass(len(self.questions))

    def answer(self, choice: int) -> None:
        assert self.question
        self.marks += (choice == self.question.right,)
