"""The tab that Progress opens on: levels, what to work on, this week, and readiness. It needs no plots."""

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QVBoxLayout, QWidget

from trainer.coach.progress import words as words
from trainer.coach.progress.overview import Overview, load_overview
from trainer.drills.registry import DRILLS
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.pages import Page
from trainer.ui.progress.leaks import drill_for_leak
from trainer.ui.progress.parts import ProgressTab
from trainer.ui.progress.skills import SkillList
from trainer.ui.theme import colors
from trainer.ui.widgets import Panel, button, label, scrolling

_DAYS = 7
_FEWEST_LINES = 3  # of height, in which the bars can be read


class WeekBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._answers: dict[date, int] = {}
        self.setAccessibleName("Answers on each of the last seven days")

    def display(self, answers: Mapping[date, int], today: date) -> None:
        days = [today - timedelta(ago) for ago in reversed(range(_DAYS))]
        self._answers = {day: answers.get(day, 0) for day in days}
        self.setAccessibleDescription(", ".join(f"{day:%A}: {count}" for day, count in self._answers.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        if self.height() < _FEWEST_LINES * line:
            return
        c = colors()
        fill = QColor(c.accent)
        fill.setAlphaF(0.45)  # the effort should not outshine the levels
        step = self.width() / _DAYS
        floor = self.height() - line
        most = max([1, *self._answers.values()])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (day, answers) in enumerate(self._answers.items()):
                left = place * step
                height = max(3, (floor - 1.3 * line) * answers / most)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fill if answers else QColor(c.border))
                painter.drawRoundedRect(QRectF(left + 0.2 * step, floor - height, 0.6 * step, height), 3, 3)
                painter.setPen(QColor(c.muted))
                painter.drawText(QRectF(left, floor, step, line), Qt.AlignmentFlag.AlignCenter, f"{day:%a}")
                if answers:
                    above = QRectF(left, floor - height - line, step, line)
                    painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(answers))


_SIDE_BY_SIDE_LINES = 46  # the width, in lines of text, from which two columns fit
_WIDEST_LINES = 104
_TALLEST_LINES = 46


class OverviewTab(ProgressTab):
    filtered = False

    def __init__(self, context: Context) -> None:
        super().__init__(context.store)
        self._context = context
        self._overview: Overview | None = None
        self.skills = SkillList(context.navigator)
        self.work_title = label("", "heading")
        self.work_reason = explained("")
        self.work = button("", primary=True)
        self.missed_hand = button("")
        self.week = label("", "muted")
        self.gains = explained("")
        self.bars = WeekBars()
        self.readiness = explained("")
        self.see_readiness = button("Details")
        self.see_readiness.setAccessibleName("Details of your readiness")
        self.work.clicked.connect(self._work_on_skill)
        self.missed_hand.clicked.connect(self._work_on_hand)

        side = QVBoxLayout()
        side.setSpacing(10)
        for panel in (self._work_panel(), self._week_panel(), self._readiness_panel()):
            panel.body.setSpacing(6)
            panel.body.setContentsMargins(16, 12, 16, 12)
            side.addWidget(panel)
        side.setStretch(1, 1)  # the week's bars take what is left
        self._sheet = QWidget()
        self._columns = QBoxLayout(QBoxLayout.Direction.LeftToRight, self._sheet)
        self._columns.setContentsMargins(0, 0, 0, 0)
        self._columns.setSpacing(10)
        self._columns.addWidget(self.skills, 3)
        self._columns.addLayout(side, 2)
        self.area = scrolling(self._sheet)
        holder = QVBoxLayout(self.content)
        holder.setContentsMargins(0, 0, 0, 0)
        holder.addWidget(self.area)
        for before, after in pairwise([self.skills.drill, self.work, self.missed_hand, self.see_readiness]):
            self.setTabOrder(before, after)

    def _work_panel(self) -> Panel:
        panel = Panel()
        buttons = QHBoxLayout()
        buttons.addWidget(self.work)
        buttons.addWidget(self.missed_hand)
        buttons.addStretch()
        panel.body.addWidget(self.work_title)
        panel.body.addWidget(self.work_reason)
        panel.body.addLayout(buttons)
        return panel

    def _week_panel(self) -> Panel:
        panel = Panel("This week")
        panel.body.addWidget(self.week)
        panel.body.addWidget(self.gains)
        panel.body.addWidget(self.bars, 1)
        return panel

    def _readiness_panel(self) -> Panel:
        panel = Panel()
        top = QHBoxLayout()
        top.addWidget(label("Readiness", "heading"), 1)
        top.addWidget(self.see_readiness, 0, Qt.AlignmentFlag.AlignTop)
        panel.body.addLayout(top)
        panel.body.addWidget(self.readiness)
        return panel

    def refresh(self) -> None:
        system = self._context.settings.setup.system
        overview = self._overview = load_overview(self.store, system, date.today())
        self.skills.display(system.title, overview.skills, overview.to_work_on)
        self._show_work(overview)
        self.week.setText(words.week(overview))
        self.gains.setText(words.gains(overview))
        self.gains.setVisible(bool(overview.improved))
        self.bars.display(overview.week, date.today())
        self.reveal()

    def _show_work(self, overview: Overview) -> None:
        skill = overview.to_work_on
        self.work_title.setText(f"Work on: {skill.track.title}")
        self.work_reason.setText(words.what_to_work_on(overview))
        self.work.setText("Drill it" if skill.latest.answers else "Go to Today")
        self.missed_hand.setVisible(overview.missed_hand is not None)
        if overview.missed_hand:
            self.missed_hand.setText(f"Drill {overview.missed_hand.spot}")

    def _work_on_skill(self) -> None:
        assert self._overview
        skill = self._overview.to_work_on
        if skill.latest.answers:
            self._context.navigator.drill_wanted.emit(DRILLS[skill.track.drill])
        else:
            self._context.navigator.page_wanted.emit(Page.TODAY)

    def _work_on_hand(self) -> None:
        assert self._overview
        assert self._overview.missed_hand
        drill = drill_for_leak(self.store, self._overview.missed_hand.spot)
        self._context.navigator.drill_wanted.emit(drill)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = self.fontMetrics().height()
        is_wide = self.width() >= _SIDE_BY_SIDE_LINES * line
        self._columns.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self.bars.setMinimumHeight(0 if is_wide else 5 * line)
        self._sheet.setMaximumWidth(_WIDEST_LINES * line)
        self._sheet.setMaximumHeight(_TALLEST_LINES * line if is_wide else 4 * _TALLEST_LINES * line)
