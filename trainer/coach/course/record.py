"""How far the user has come in the course."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from trainer.coach.course.outline import WHOLE_DECKS, Lesson

_SKIPPED = "the whole course"
_BEGUN = "begun: "
_STUDIED = "studied: "
_ANY_SYSTEM = {"basic", "tray", "signals", "limits", _SKIPPED}  # topics that a change of system leaves passed


@dataclass(frozen=True)
class CourseRecord:
    """Everything is one set of marks, so that two computers' records can be joined.

    A mark is a passed lesson's name, or a topic, which passes all of its lessons. The placement test and a good
    history pass topics.
    """

    lessons: Sequence[Lesson]
    marks: frozenset[str] = frozenset()

    @property
    def is_skipped(self) -> bool:
        return _SKIPPED in self.marks

    @property
    def needed(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if not lesson.is_extra]

    @property
    def ahead(self) -> list[Lesson]:
        """What is left of the course. A lesson that a new table calls for does not undo a finished one."""
        left = [] if self.is_skipped else [lesson for lesson in self.needed if not self.has_passed(lesson)]
        return [] if all(lesson.for_table for lesson in left) else left

    @property
    def for_table(self) -> list[Lesson]:
        """What the user has still to learn about their table's game and side bets. No topic passes these."""
        return [lesson for lesson in self.lessons if not lesson.topic and self.is_to_do(lesson)]

    @property
    def next(self) -> Lesson | None:
        """The extra lessons come once the others are passed."""
        others = [] if self.is_skipped else filter(self.is_to_do, self.lessons)
        return next(iter([*self.ahead, *self.for_table, *others]), None)

    @property
    def waiting(self) -> set[str]:
        """The drills that have a lesson ahead. One about the table holds back no drill that the user has proven."""
        return {lesson.drill for lesson in self.ahead if lesson.topic or lesson.drill not in self.marks}

    @property
    def taught(self) -> list[str]:
        """The drills whose lessons are all behind."""
        waiting = self.waiting
        return list(dict.fromkeys(each.drill for each in self.needed if each.drill and each.drill not in waiting))

    @property
    def begun(self) -> set[str]:
        """The drills that a lesson has asked a part of. Their answers then prove nothing about the rest."""
        return {mark.removeprefix(_BEGUN) for mark in self.marks if mark.startswith(_BEGUN)}

    @property
    def days(self) -> set[date]:
        """On which a lesson was passed. Some lessons log no answer, and still count for the streak."""
        days = set()
        for mark in self.marks:
            with suppress(ValueError):
                days.add(date.fromisoformat(mark.removeprefix(_STUDIED)))
        return days

    @property
    def marks_for_any_system(self) -> set[str]:
        general = _ANY_SYSTEM | {lesson.name for lesson in self.lessons if not lesson.by_system}
        return {mark for mark in self.marks if mark.removeprefix(_BEGUN) in general or mark.startswith(_STUDIED)}

    @property
    def units(self) -> dict[str, list[Lesson]]:
        """By title, in order."""
        return {unit: list(lessons) for unit, lessons in groupby(self.lessons, lambda lesson: lesson.unit)}

    def lesson(self, name: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.name == name), None)

    def has_passed(self, lesson: Lesson) -> bool:
        return lesson.name in self.marks or (bool(lesson.topic) and lesson.topic in self.marks)

    def is_to_do(self, lesson: Lesson) -> bool:
        """A lesson that was passed stays so, and is offered again for another side bet or another game's indices."""
        return not self.has_passed(lesson) or (
            lesson.name in self.marks and not lesson.cover_marks <= self._covered(lesson)
        )

    def has_finished(self, lessons: Sequence[Lesson]) -> bool:
        return all(self.has_passed(lesson) or (lesson.for_table and not self.ahead) for lesson in lessons)

    def is_open(self, lesson: Lesson) -> bool:
        return all(each.drill not in lesson.needs for each in self.ahead)

    def with_passed(self, names: Collection[str]) -> "CourseRecord":
        return replace(self, marks=self.marks.union(names))

    def with_lesson_passed(self, name: str, day: date) -> "CourseRecord":
        return self.with_known(name).with_passed([f"{_STUDIED}{day.isoformat()}"])

    def with_known(self, name: str) -> "CourseRecord":
        lesson = self.lesson(name)
        return self.with_passed([name, *(lesson.cover_marks | self._covered(lesson) if lesson else ())])

    def with_begun(self, lesson: Lesson) -> "CourseRecord":
        return self.with_passed([f"{_BEGUN}{lesson.drill}"])

    def with_skipped(self, is_skipped: bool) -> "CourseRecord":
        return replace(self, marks=self.marks | {_SKIPPED} if is_skipped else self.marks - {_SKIPPED})

    def _covered(self, lesson: Lesson) -> set[str]:
        """An index lesson that was passed with no note of its game counts for blackjack."""
        noted = {mark for mark in self.marks if mark.startswith(f"{lesson.name}: ")}
        is_unnoted = lesson.uses_indices and self.has_passed(lesson) and not noted
        return {f"{lesson.name}: {WHOLE_DECKS}"} if is_unnoted else noted
