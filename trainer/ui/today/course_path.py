"""The course as a path: a row of stepping stones for each unit."""

from functools import partial
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.words import counted
from trainer.coach.course.outline import Lesson
from trainer.coach.course.record import CourseRecord
from trainer.coach.plan import lesson_item
from trainer.ui.theme import colors
from trainer.ui.today.parts import Badge, LaidOutButton, progress_panel
from trainer.ui.widgets import label, tooltip

_STONES = 4  # in a row, unless a unit has more


class LessonStone(LaidOutButton):
    def __init__(self, lesson: Lesson, number: int, course: CourseRecord) -> None:
        column = QVBoxLayout()
        super().__init__(column)
        self.lesson = lesson
        self.is_passed, is_next = course.has_passed(lesson), lesson is course.next
        self.badge = Badge(number, self.is_passed, is_next, round(2.6 * self.fontMetrics().height()))
        if self.is_passed:
            state = "Passed"
        elif is_next:
            state = "Up next"
        elif course.is_open(lesson):
            state = counted(lesson.minutes, "minute")
        else:
            state = "Opens later"
        self.setEnabled(course.is_open(lesson))
        self.setAccessibleName(lesson.title)
        self.setAccessibleDescription(f"{state}. {lesson.about}")
        self.setToolTip(tooltip(lesson.about))
        self.setStyleSheet("LessonStone:!focus:!hover { border-color: transparent; background: transparent; }")
        column.setContentsMargins(4, 6, 4, 6)
        column.setSpacing(2)
        column.addWidget(self.badge, 0, Qt.AlignmentFlag.AlignHCenter)
        for words in (label(lesson.title), label(state, "good" if is_next else "muted")):
            words.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(words)
        column.addStretch(1)


class UnitRow(QWidget):
    def __init__(self, stones: list[LessonStone]) -> None:
        super().__init__()
        self._stones = stones
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for stone in stones:
            row.addWidget(stone, 1)
        if len(stones) < _STONES:
            row.addStretch(_STONES - len(stones))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for stone, following in pairwise(self._stones):
                ends = (QPointF(each.badge.mapTo(self, each.badge.rect().center())) for each in (stone, following))
                painter.setPen(QPen(QColor(colors().accent if stone.is_passed else colors().border), 4))
                painter.drawLine(*ends)


class CoursePath(QWidget):
    chosen = Signal(object)  # an Item

    def __init__(self, course: CourseRecord) -> None:
        super().__init__()
        needed = course.needed
        self.panel = progress_panel("Your course", sum(map(course.has_passed, needed)), len(needed))
        self.stones = [LessonStone(lesson, number, course) for number, lesson in enumerate(course.lessons, 1)]
        for number, (unit, group) in enumerate(groupby(self.stones, lambda stone: stone.lesson.unit), 1):
            stones = list(group)
            heading = label(unit if stones[0].lesson.is_extra else f"Unit {number}: {unit}")
            heading.setStyleSheet("font-weight: 600")
            self.panel.body.addSpacing(8)
            self.panel.body.addWidget(heading)
            self.panel.body.addWidget(UnitRow(stones))
        for stone in self.stones:
            stone.clicked.connect(partial(self._choose, stone.lesson))
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.panel)

    def _choose(self, lesson: Lesson, _checked: bool = False) -> None:
        self.chosen.emit(lesson_item(lesson))
