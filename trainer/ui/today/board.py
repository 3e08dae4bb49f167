"""The panels under the banner: the course, the plan, the coach's findings and readiness."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.coach.findings import Finding
from trainer.coach.plan import Item, finding_item
from trainer.coach.today import Today
from trainer.drills.registry import TITLES
from trainer.ui.glossary.terms import explained
from trainer.ui.today.course_path import CoursePath
from trainer.ui.today.parts import Badge, LaidOutButton, progress_panel
from trainer.ui.widgets import Button, Panel, label

MOST_FINDINGS = 3
_SHARES = (4, 3)  # of the width, for the two columns
_LINES_FOR_TWO_COLUMNS = 44  # the least width, in heights of a line of text


class PlanRow(LaidOutButton):
    """A whole line that can be pressed."""

    def __init__(self, badge: Badge, title: str, why: str, note: str) -> None:
        line = QHBoxLayout()
        super().__init__(line)
        self.setAccessibleName(f"{title}, {note}" if note else title)
        self.setAccessibleDescription(why)
        self.setStyleSheet("PlanRow:!focus { border-color: transparent; }")
        words, aside = QVBoxLayout(), label(note, "muted")
        words.setSpacing(1)
        words.addWidget(label(title, "heading"))
        words.addWidget(label(why, "muted"))
        aside.setWordWrap(False)
        line.setContentsMargins(8, 8, 8, 8)
        line.setSpacing(12)
        line.addWidget(badge)
        line.addLayout(words, 1)
        line.addWidget(aside)


class Board(QWidget):
    """A learner sees the course first, and no figures. Anyone else sees the plan first."""

    chosen = Signal(object)  # an Item
    test_requested = Signal()
    skip_requested = Signal(bool)  # False takes the course up again

    def __init__(self, today: Today, readiness: QWidget) -> None:
        super().__init__()
        learner = today.learner
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._columns = QHBoxLayout()
        self.path = CoursePath(today.course)
        self.path.chosen.connect(self.chosen)
        self.skip = Button("Take the course" if today.course.is_skipped else "Skip the course")
        self.skip.clicked.connect(partial(self._toggle_skip, not today.course.is_skipped))
        self.test = Button("Take the placement test")
        self.test.clicked.connect(self.test_requested)
        self._add_shortcuts(today)
        findings = [finding for finding in learner.findings if learner.may_be_set(finding.drill)]
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(14)
        readiness.setParent(self)
        readiness.setVisible(not learner.is_learning)
        if today.is_new:
            self._rows.addWidget(self.path)
        elif learner.is_learning:
            coach = [self._coach(findings)] if findings else []
            self._add_columns([self.path], [self._plan(today), *coach])
        else:
            self._add_columns([self._plan(today), self._coach(findings)], [readiness])
            self._rows.addWidget(self.path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < _LINES_FOR_TWO_COLUMNS * self.fontMetrics().height()
        direction = QHBoxLayout.Direction
        self._columns.setDirection(direction.TopToBottom if is_narrow else direction.LeftToRight)
        for place, share in enumerate(_SHARES):
            self._columns.setStretch(place, 0 if is_narrow else share)

    def _add_columns(self, main: Sequence[QWidget], side: Sequence[QWidget]) -> None:
        self._columns.setSpacing(14)
        for panels in (main, side):
            column = QVBoxLayout()
            for panel in panels:
                column.addWidget(panel)
            column.addStretch(1)
            self._columns.addLayout(column)
        self._rows.addLayout(self._columns)

    def _add_shortcuts(self, today: Today) -> None:
        line = QHBoxLayout()
        line.setSpacing(8)
        line.addWidget(self.test)
        line.addWidget(self.skip)
        line.addStretch(1)
        self.path.panel.body.addSpacing(10)
        self.path.panel.body.addLayout(line)
        self.test.setVisible(bool(today.placement()))
        self.skip.setVisible(today.course.is_skipped or bool(today.course.ahead))

    def _toggle_skip(self, is_skipped: bool, _checked: bool = False) -> None:
        self.skip_requested.emit(is_skipped)

    def _offer(self, control: Button, item: Item) -> Button:
        control.clicked.connect(partial(self._choose, item))
        return control

    def _choose(self, item: Item, _checked: bool = False) -> None:
        self.chosen.emit(item)

    def _plan(self, today: Today) -> Panel:
        panel = progress_panel("Today's plan", sum(bool(item.result) for item in today.items), len(today.items))
        for number, item in enumerate(today.items, 1):
            badge = Badge(number, bool(item.result), item is today.next, 2 * self.fontMetrics().height())
            why = item.why
            if item.last_try and not item.result:
                why = f"You got {item.last_try} right, which is not enough yet. Try again."
            row = PlanRow(badge, item.title, why, item.result or f"{item.minutes} min")
            panel.body.addWidget(self._offer(row, item))
        return panel

    def _coach(self, findings: Sequence[Finding]) -> Panel:
        panel = Panel("What the coach sees")
        for finding in findings[:MOST_FINDINGS]:
            words, line = QVBoxLayout(), QHBoxLayout()
            words.setSpacing(2)
            words.addWidget(explained(finding.message))
            words.addWidget(label(finding.evidence, "muted"))
            line.addLayout(words, 1)
            if finding.drill in TITLES:
                aimed = Button("Drill it")
                aimed.setAccessibleName(f"Drill it: {finding.message}")
                line.addWidget(self._offer(aimed, finding_item(finding, TITLES)))
            panel.body.addLayout(line)
        if not findings:
            panel.body.addWidget(label("When your mistakes form a pattern, it is named here. None does now.", "muted"))
        return panel
