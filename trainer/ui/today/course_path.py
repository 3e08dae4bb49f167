"""The course: a chip for each unit, and the stepping stones of one. The other units stay folded."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.words import counted
from trainer.coach.course.outline import Lesson
from trainer.coach.course.record import CourseRecord
from trainer.coach.plan import lesson_item
from trainer.coach.today import Today
from trainer.ui.theme import colors
from trainer.ui.today.parts import Badge, LaidOutButton
from trainer.ui.widgets import Button, Panel, label, tooltip


class LessonStone(LaidOutButton):
    def __init__(self, lesson: Lesson, number: int, course: CourseRecord) -> None:
        column = QVBoxLayout()
        super().__init__(column)
        self.lesson = lesson
        self.is_passed, is_next = course.has_passed(lesson), lesson is course.next
        self.badge = Badge(str(number), self.is_passed, is_next, 2.6)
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
        self.setToolTip(tooltip(self.accessibleDescription()))
        self.setStyleSheet("LessonStone:!focus:!hover { border-color: transparent; background: transparent; }")
        column.setContentsMargins(4, 6, 4, 6)
        column.setSpacing(2)
        column.addWidget(self.badge, 0, Qt.AlignmentFlag.AlignHCenter)
        title = label(lesson.title, "good" if is_next else "")
        title.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        column.addWidget(title, 1)


class UnitRow(QWidget):
    def __init__(self, stones: list[LessonStone]) -> None:
        super().__init__()
        self._stones = stones
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for stone in stones:
            row.addWidget(stone, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for stone, following in pairwise(self._stones):
                ends = (QPointF(each.badge.mapTo(self, each.badge.rect().center())) for each in (stone, following))
                painter.setPen(QPen(QColor(colors().accent if stone.is_passed else colors().border), 4))
                painter.drawLine(*ends)


class UnitChip(LaidOutButton):
    def __init__(self, number: int, title: str, is_finished: bool) -> None:
        face = QHBoxLayout()
        super().__init__(face)
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(f"{title}, finished" if is_finished else title)
        self.setToolTip(tooltip(title))
        self.setStyleSheet("UnitChip:!focus:!checked { border-color: transparent; }")
        face.setContentsMargins(3, 3, 3, 3)
        face.addWidget(Badge(str(number), is_finished, False, 1.4))


class CoursePath(Panel):
    chosen = Signal(object)  # an Item
    test_requested = Signal()
    skip_requested = Signal(bool)  # False takes the course up again

    def __init__(self, today: Today) -> None:
        super().__init__()
        course = self._course = today.course
        self.setAccessibleName("The course")
        self.title = label("", "heading")
        self.chips: dict[str, UnitChip] = {}
        self.stones: list[LessonStone] = []
        self._rows: dict[str, UnitRow] = {}
        self._titles: dict[str, str] = {}
        head = QHBoxLayout()
        head.setSpacing(2)
        head.addWidget(self.title, 1)
        self.body.setContentsMargins(18, 8, 12, 8)
        self.body.setSpacing(2)
        self.body.addLayout(head)
        for number, (unit, lessons) in enumerate(course.units.items(), 1):
            self._titles[unit] = unit if lessons[0].is_extra else f"Unit {number}: {unit}"
            chip = self.chips[unit] = UnitChip(number, self._titles[unit], course.has_finished(lessons))
            chip.clicked.connect(partial(self._toggle, unit))
            head.addWidget(chip)
            stones = [LessonStone(lesson, place, course) for place, lesson in enumerate(lessons, 1)]
            for stone in stones:
                stone.clicked.connect(partial(self._choose, stone.lesson))
            self.stones += stones
            self._rows[unit] = UnitRow(stones)
            self.body.addWidget(self._rows[unit], 1)
        self.more = Button("Skip ahead" if course.ahead else "Take the course")
        if course.is_skipped:
            self.more.clicked.connect(partial(self._skip, False))
        else:
            menu = QMenu(self.more)
            menu.addAction("Take the placement test", self.test_requested.emit).setVisible(bool(today.placement()))
            menu.addAction("Skip the whole course", partial(self._skip, True))
            self.more.setMenu(menu)
        head.addSpacing(10)
        head.addWidget(self.more)
        self.more.setVisible(course.is_skipped or bool(course.ahead))
        self.unfold(course.ahead[0].unit if today.learner.is_learning else "")

    def unfold(self, unit: str) -> None:
        """Folds the others."""
        for each, row in self._rows.items():
            row.setVisible(each == unit)
            self.chips[each].setChecked(each == unit)
        course = self._course
        folded = "The course" if course.is_skipped or course.ahead else "You have finished the course"
        self.title.setText(self._titles.get(unit, folded))

    def _toggle(self, unit: str, _checked: bool = False) -> None:
        self.unfold(unit if self.chips[unit].isChecked() else "")

    def _skip(self, is_skipped: bool, _checked: bool = False) -> None:
        self.skip_requested.emit(is_skipped)

    def _choose(self, lesson: Lesson, _checked: bool = False) -> None:
        self.chosen.emit(lesson_item(lesson))
