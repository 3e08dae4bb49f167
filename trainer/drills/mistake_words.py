"""A wrong answer in words. An imported one may hold anything."""

from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.skills import number_writer

_LONGEST = 80  # characters


def what_was_said(answer: Answer) -> str:
    if answer.given is not None:
        return f"You said {_written(answer, answer.given)}."
    if answer.mark == Mark.LOST_COUNT:
        return "You lost the count."
    return "Time ran out."


def what_was_right(answer: Answer) -> str:
    return f"The right answer was {_written(answer, answer.expected)}."


def _written(answer: Answer, value: object) -> str:
    if isinstance(value, int | float) and abs(value) < 1e9:
        return number_writer(answer.skill)(value)
    return str(value)[:_LONGEST].removesuffix(".")
