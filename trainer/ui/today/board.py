"""The panels under the banner: the plan, the coach's findings and the lessons."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trainer.coach.plan import Item, finding_item, lesson_item
from trainer.coach.today import Today
from trainer.drills.registry import TITLES
from trainer.ui.theme import colors
from trainer.ui.today.laid_out_button import LaidOutButton
from trainer.ui.widgets import Button, Panel, button, label

MOST_FINDINGS = 3


class Badge(QWidget):
    def __init__(self, number: int, done: bool, current: bool, side: int) -> None:
        super().__init__()
        self._text, self._done, self._current = "✓" if done else str(number), done, current
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, disc = colors(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        font = self.font()
        font.setBold(True)
        font.setPixelSize(self.height() // 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(c.accent if self._done or self._current else c.outline), 1 + self._current))
            painter.setBrush(QColor(c.accent if self._done else c.tint if self._current else c.surface))
            painter.drawEllipse(disc)
            painter.setFont(font)
            painter.setPen(QColor(c.on_accent if self._done else c.accent if self._current else c.muted))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, self._text)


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
        words.addWidget(label(title, "heading" if why else ""))
        if why:
            words.addWidget(label(why, "muted"))
        aside.setWordWrap(False)
        line.setContentsMargins(8, 8 if why else 4, 8, 8 if why else 4)
        line.setSpacing(12)
        line.addWidget(badge)
        line.addLayout(words, 1)
        line.addWidget(aside)


class Board(QWidget):
    chosen = Signal(object)  # an Item
    test_requested = Signal()

    def __init__(self, today: Today, readiness: QWidget) -> None:
        super().__init__()
        self.main, self.side = QVBoxLayout(), QVBoxLayout()
        self.main.addWidget(self._plan(today))
        self.main.addWidget(self._coach(today))
        self.side.addWidget(self._lessons(today))
        # A beginner's path matters more than what is missing for a figure.
        self.main.insertWidget(2 if today.is_new else 1, readiness)
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(14)
        for column, share in ((self.main, 5), (self.side, 3)):
            column.setSpacing(14)
            column.addStretch(1)
            columns.addLayout(column, share)

    def _offer(self, control: Button, item: Item) -> Button:
        control.clicked.connect(partial(self._choose, item))
        return control

    def _choose(self, item: Item, _checked: bool = False) -> None:
        self.chosen.emit(item)

    def _plan(self, today: Today) -> Panel:
        panel = _panel("Today's plan", sum(bool(item.result) for item in today.items), len(today.items))
        for number, item in enumerate(today.items, 1):
            badge = Badge(number, bool(item.result), item is today.next, 32)
            row = PlanRow(badge, item.title, item.why, item.result or f"{item.minutes} min")
            panel.body.addWidget(self._offer(row, item))
        return panel

    def _coach(self, today: Today) -> Panel:
        panel = Panel("What the coach sees")
        for finding in today.learner.findings[:MOST_FINDINGS]:
            words, line = QVBoxLayout(), QHBoxLayout()
            words.setSpacing(2)
            words.addWidget(label(finding.message))
            words.addWidget(label(finding.evidence, "muted"))
            line.addLayout(words, 1)
            if finding.drill in TITLES:
                aimed = Button("Drill it")
                aimed.setAccessibleName(f"Drill it: {finding.message}")
                line.addWidget(self._offer(aimed, finding_item(finding, TITLES)))
            panel.body.addLayout(line)
        if not today.learner.findings:
            quiet = "No habit stands out in your recent answers." if today.days else "Nothing yet: start the plan."
            panel.body.addWidget(label(f"{quiet} When mistakes form a pattern, it is named here.", "muted"))
        return panel

    def _lessons(self, today: Today) -> Panel:
        learner = today.learner
        needed = sum(lesson.needed for lesson in learner.lessons)
        panel = _panel("Lessons", needed - len(learner.ahead), needed)
        for number, lesson in enumerate(learner.lessons, 1):
            done, current = lesson.name in learner.passed, [lesson] == learner.ahead[:1]
            note = "next" if current else "" if lesson.needed or done else "optional"
            row = PlanRow(Badge(number, done, current, 24), lesson.title, "", note)
            row.setAccessibleDescription(f"Done. {lesson.about}" if done else lesson.about)
            row.setToolTip(lesson.about)
            panel.body.addWidget(self._offer(row, lesson_item(lesson)))
        if today.placement() and not today.is_new:
            test = button("Skip ahead: placement test")
            test.clicked.connect(self.test_requested)
            panel.body.addSpacing(6)
            panel.body.addWidget(test)
        return panel


def _panel(title: str, done: int, total: int) -> Panel:
    panel, head, bar = Panel(), QHBoxLayout(), QProgressBar()
    panel.setAccessibleName(title)
    bar.setRange(0, total)
    bar.setValue(done)
    bar.setAccessibleName(f"{title}: {done} of {total} done")
    tally = label(f"{done} of {total} done", "muted")
    tally.setWordWrap(False)
    head.addWidget(label(title, "heading"), 1)
    head.addWidget(tally)
    panel.body.setSpacing(2)
    panel.body.addLayout(head)
    panel.body.addSpacing(4)
    panel.body.addWidget(bar)
    panel.body.addSpacing(6)
    return panel
