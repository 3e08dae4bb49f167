"""Chooses a lesson's questions from its points, and asks each miss once more before the end."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from trainer.base.words import sentences
from trainer.drills.lessons.helping import edited
from trainer.drills.script import Ask, Graded, Next, Practice, Say, Script, Step

AGAIN = "You missed this one, so here it is again."


class TaughtPoint(NamedTuple):
    """One thing that a lesson taught, such as a stretch of a chart's row or a step of the ramp."""

    level: int  # the higher, the harder
    ask: Callable[[Random, bool], Script]  # deals and asks one question, with help if the flag is set


@dataclass(frozen=True)
class Repeat(Graded):
    """The answer to a question whose answer has been shown. It is logged as aided, and is no part of the score."""


def chosen(points: Sequence[TaughtPoint], rng: Random, number: int) -> list[TaughtPoint]:
    """From easy to hard. No point comes twice until all have come."""
    picked: list[TaughtPoint] = []
    while points and len(picked) < number:
        picked += rng.sample(points, min(len(points), number - len(picked)))
    return sorted(picked, key=lambda point: point.level)


def ask_points(points: Sequence[TaughtPoint], is_helped: bool, practice: Practice[Any]) -> Script:
    """As many questions as the run's length."""
    missed: list[Callable[[], Script]] = []
    questions = chosen(points, practice.rng, practice.options.length)
    for number, point in enumerate(questions, 1):
        question = partial(_dealt, point, practice.rng.random(), is_helped)
        yield from edited(question(), partial(_note_a_miss, missed, question))
        if number == len(questions):
            yield from once_more(each() for each in missed)
        yield Next()


def once_more(questions: Iterable[Script]) -> Script:
    for question in questions:
        yield from edited(question, _as_a_repeat)


def _dealt(point: TaughtPoint, seed: float, is_helped: bool) -> Script:
    yield Say()
    yield from point.ask(Random(seed), is_helped)


def _note_a_miss(missed: list[Callable[[], Script]], question: Callable[[], Script], step: Step) -> Step:
    if isinstance(step, Graded) and not step.verdict.correct:
        missed.append(question)
    return step


def _as_a_repeat(step: Step) -> Step:
    if isinstance(step, Ask):
        return replace(step, hint=sentences(AGAIN, step.hint))
    if isinstance(step, Graded):
        return Repeat(**{**vars(step), "reply": replace(step.reply, aided=True)})
    return step
