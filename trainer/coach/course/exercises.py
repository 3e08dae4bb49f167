"""What follows a lesson's pages: a try with help, and then a test without."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from trainer.base.options import values_of
from trainer.coach.course.outline import INDICES, Lesson
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.drills.lessons import card_by_card, chart_parts, first_hand, helping, new_indices, shoes
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill, Practice, Script
from trainer.drills.table.play import TABLE

PASS = 0.8
CHOICES_PASS = 0.75


class Exercise(NamedTuple):
    tries: int
    questions: int  # 0 for a whole shoe
    options: Mapping[str, object] = {}  # where they differ from the drill's defaults
    pass_mark: float = PASS


_EXERCISES = {
    "first-hand": Exercise(len(first_hand.HANDS), 0, {"pace_ms": 700}),
    "tags": Exercise(10, 15),
    "running-count": Exercise(6, 5, {"cards": 6, "pace_ms": 2000, "adapt": False}),
    "first-shoe": Exercise(2, 0, {"pace_ms": 1000}, pass_mark=0.7),
    "chart": Exercise(6, 10),
    "tray": Exercise(4, 5),
    "true-count": Exercise(4, 5),
    "bets": Exercise(5, 10),
    INDICES: Exercise(6, 10),
    # Most bets and plays are right without any count, so the dealer asks for it after every round.
    "whole-shoe": Exercise(3, 0, {"pace_ms": 900, "find_cause": False, "quiz_every": 1}),
}


def practice_drill(lesson: Lesson) -> Drill[Any]:
    """Its answers are logged as aided."""
    drill = _drill(lesson, _EXERCISES[lesson.exercise].tries)
    match lesson.exercise:
        case "running-count":
            drill = replace(drill, script=card_by_card.script)
        case "first-shoe":
            drill = replace(drill, script=partial(shoes.first_shoe, True))
        case "whole-shoe":
            drill = replace(drill, overrides={**drill.overrides, "show_count": True})
        case "tray":
            drill = helping.with_questions_edited(drill, helping.tray_hint)
        case "true-count":
            drill = helping.with_questions_edited(drill, helping.division_hint)
    if lesson.hint:
        drill = helping.with_hint(drill, lesson.hint)
    return replace(drill, title=f"Try it: {lesson.title}", aided=True)


def final_drill(lesson: Lesson) -> Drill[Any]:
    """The test of a lesson that has no multiple-choice questions."""
    exercise = _EXERCISES[lesson.exercise]
    return replace(_drill(lesson, exercise.questions), title=f"Test: {lesson.title}", pass_mark=exercise.pass_mark)


def choices_to_pass(questions: int) -> int:
    """With only three questions, one slip is still allowed."""
    return math.floor(CHOICES_PASS * questions)


def what_passes(lesson: Lesson) -> str:
    if lesson.questions:
        total = len(lesson.questions)
        return f"There are {total} questions. Get {choices_to_pass(total)} right to pass."
    exercise = _EXERCISES[lesson.exercise]
    if lesson.exercise == "first-shoe":
        return (
            "Now you keep the count yourself, from a fresh shuffle until the cut card comes out. "
            f"We still tell you how to play. Get {exercise.pass_mark:.0%} of the counts right to pass."
        )
    if not exercise.questions:
        return (
            "The count is hidden now, and you play a fresh shoe until the cut card comes out. "
            f"Get {exercise.pass_mark:.0%} of your answers right to pass."
        )
    needed = math.ceil(exercise.pass_mark * exercise.questions)
    mark = f"There are {exercise.questions} questions. Get {needed} right to pass."
    if cards := exercise.options.get("cards"):
        return f"This time {cards} cards come one after another, and then you give the count. {mark}"
    return mark


def _focus(lesson: Lesson) -> tuple[Spot, ...]:
    """A run with a focus is not compared with runs of the whole drill."""
    if lesson.part:
        return tuple(chart_parts.spots_of(lesson.part))
    return tuple(key.spot or INSURANCE_SPOT for key in lesson.indices)


def _drill(lesson: Lesson, length: int) -> Drill[Any]:
    drill = DRILLS.get(lesson.drill, TABLE)
    scripts: dict[str, Callable[[Practice[Any]], Script]] = {
        "first-hand": first_hand.script,
        "first-shoe": partial(shoes.first_shoe, False),
        "whole-shoe": shoes.whole_shoe,
        "chart": partial(chart_parts.script, lesson.part),
        INDICES: partial(new_indices.script, lesson.indices),
    }
    # The user's own options for the drill could ask what the lesson did not show.
    overrides = {**values_of(drill.options), **_EXERCISES[lesson.exercise].options, "length": length}
    return replace(
        drill,
        script=scripts.get(lesson.exercise, drill.script),
        about=lesson.about,
        focus=_focus(lesson),
        overrides=overrides,
        uses_chart=drill.uses_chart and lesson.exercise != "first-hand",
        primer=None,
    )
