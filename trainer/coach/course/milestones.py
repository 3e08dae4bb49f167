"""What a pass has finished."""

from collections.abc import Sequence

from trainer.coach.course.outline import Lesson
from trainer.coach.course.record import CourseRecord


def milestone(before: CourseRecord, after: CourseRecord) -> str:
    """A sentence to celebrate, if the pass finished a unit or the course."""

    def is_just_finished(lessons: Sequence[Lesson]) -> bool:
        return after.has_finished(lessons) and not before.has_finished(lessons)

    if is_just_finished(after.needed):
        return "You finished the course. You can now count, bet and play a whole shoe."
    if before.for_table and not after.for_table and not before.ahead:
        return "You have learned what differs at your table."
    for number, (unit, lessons) in reversed(list(enumerate(after.units.items(), 1))):
        if is_just_finished(lessons):
            return "You finished the extra indices." if lessons[0].is_extra else f"You finished unit {number}: {unit}."
    return ""
