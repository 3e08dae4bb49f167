"""The start page. Its first frame is the banner alone: all else is imported and read after that."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QVBoxLayout, QWidget

from trainer.counting.derived import Progress
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.keyboard import typed
from trainer.ui.pages import Page
from trainer.ui.theme import type_sizes
from trainer.ui.today.banner import Banner
from trainer.ui.widgets import scrolling
from trainer.ui.zoom import ZoomedMargins, growth_for

if TYPE_CHECKING:
    from trainer.coach.plan import Item
    from trainer.coach.today import Today
    from trainer.ui.today.board import Board
    from trainer.ui.today.plan_player import PlanPlayer
    from trainer.ui.today.strategy_card import StrategyCard

_FULL_DAY = 66, 40  # lines of text, across and down


class TodayPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.jobs, self.banner = context, Jobs(self), Banner()
        self.today: Today | None = None  # None while it is being read
        self.board: Board | None = None
        self.plan_player: PlanPlayer | None = None
        self.strategy_card: StrategyCard | None = None
        self._shown = False
        self._when_ready: Callable[[], None] | None = None
        self._outcome = ""
        self._taught_with: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Today")
        self.banner.title.setText(_greeting())
        self.banner.text.setText("Getting your plan ready…")
        self.banner.start.clicked.connect(self.start)
        self.banner.skip.clicked.connect(self.skip_course)
        self.banner.painted.connect(self._after_frame)
        content = QWidget()
        ZoomedMargins(content)
        self._rows = QVBoxLayout(content)
        self._rows.setContentsMargins(18, 14, 18, 14)
        self._rows.setSpacing(12)
        self._rows.addWidget(self.banner)
        self._rows.addStretch()
        self._stack = QStackedLayout(self)
        self._sheet = scrolling(content)
        self._stack.addWidget(self._sheet)

    def enter(self) -> None:
        if self.plan_player and self._taught_with != self._settings_now():
            self.plan_player.leave()
        elif self._shown and not self.plan_player:
            self._load()

    def go_home(self) -> None:
        if self.plan_player:
            self.plan_player.leave()

    def skip_course(self) -> None:
        if self.today and self.today.meets_a_new_table:
            self.today.skip_table_lessons()
            self.today.save(self.context.store)
            self._reload_soon("The lessons on your table stay open in the course below.")
        else:
            self._set_skipped(True)

    def start(self) -> None:
        if self.today and self.today.day != datetime.now().date():  # left open overnight
            self._load()
        if self.today is None:
            self._when_ready = self.start
        else:
            self.begin(self.today.suggested)

    def start_test(self) -> None:
        if self.today and (parts := self.today.placement()):
            self.begin(parts[0])

    def begin(self, item: "Item") -> None:
        from trainer.ui.today.plan_player import PlanPlayer

        if self.plan_player:
            self.plan_player.leave()
        if self.today is None:
            self._when_ready = partial(self.begin, item)
            return
        if self.today.shows_a_newcomer(item) and not self.context.learned.is_answered:
            self.context.learned.start_as_newcomer()
        self._taught_with = self._settings_now()
        self.plan_player = PlanPlayer(self.context, self.today, item)
        self.plan_player.ended.connect(self._end_plan)
        self._stack.addWidget(self.plan_player)
        self._stack.setCurrentWidget(self.plan_player)
        self.setFocusProxy(self.plan_player)
        self.plan_player.begin(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.plan_player or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.start()
        elif typed(event) == "P":
            self.start_test()
        elif typed(event) == "K" and self.banner.skip.isVisible():
            self.skip_course()
        elif typed(event) == "R" and self.today and self.today.review:
            self.begin(self.today.review)
        elif typed(event) == "D" and self.board:
            self.board.shoe.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_type()

    def _fit_type(self) -> None:
        growth = growth_for(self, _FULL_DAY)
        points = growth * QApplication.font().pointSizeF()
        style = f"QWidget {{ font-size: {points:.1f}pt; }}{type_sizes(points)}" if growth > 1 else ""
        if style != self._sheet.styleSheet():
            self._sheet.setStyleSheet(style)

    def _settings_now(self) -> object:
        """What a lesson's pages are written for. Passing a lesson changes the ticks, so they are left out."""
        setup = self.context.settings.setup
        return setup.rules, setup.convention, setup.system, setup.chart_name, setup.sides, self.context.settings.betting

    def _set_skipped(self, is_skipped: bool) -> None:
        if self.today is None:
            return
        self.today.set_skipped(is_skipped)
        self.today.save(self.context.store)
        if is_skipped:
            self.context.learned.stop_being_new()
        self._sheet.ensureVisible(0, 0)
        self._reload_soon("You have skipped the course. Its lessons stay open below." if is_skipped else "")

    def _after_frame(self) -> None:
        if not self._shown:
            self._shown = True
            QTimer.singleShot(0, self, self._load)

    def _end_plan(self, outcome: str) -> None:
        assert self.plan_player
        plan_player, self.plan_player, self._outcome = self.plan_player, None, outcome
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self._stack.setCurrentIndex(0)
        self._stack.removeWidget(plan_player)
        plan_player.rest()
        self.setFocus()
        self._load()

    def _load(self) -> None:
        self.context.learned.hold_back_indices()
        open_store = self.context.store.for_worker()
        table = self.context.settings.table

        def work(_: Progress) -> "Today":
            from trainer.coach.today import read_today

            with open_store() as store:
                return read_today(store, table)

        self.today = None
        self.jobs.replace(work, self._show, self.banner.text.setText)

    def _show(self, today: "Today") -> None:
        from trainer.coach.agenda import greeting
        from trainer.coach.course.bookmark import left_off
        from trainer.history.statistics import streak
        from trainer.ui.today.board import Board

        self.today = today
        today.save(self.context.store)
        if self.board:
            if self.board.isAncestorOf(self.focusWidget()):
                self.setFocus()
            self.board.hide()
            self.board.deleteLater()
        self.board = Board(today)
        self.board.chosen.connect(self.begin)
        self.board.rating.clicked.connect(self._show_progress)
        self.board.path.test_requested.connect(self.start_test)
        self.board.path.skip_requested.connect(self._set_skipped)
        self._ask_for_strategy(today)
        # With a history, the day's plan comes before that question.
        self._rows.insertWidget(1 if today.learner.has_history else self._rows.count() - 1, self.board, 1)
        self.context.navigator.learning.emit(today.learner.is_learning)
        title, text, action = greeting(today, _greeting(), left_off(self.context.store, today.system))
        self.banner.title.setText(title)
        self.banner.text.setText(f"{self._outcome} {text}".strip())
        self.banner.start.setText(action)
        self.banner.skip.setText("I know my table already" if today.meets_a_new_table else "I already count cards")
        self.banner.skip.setVisible(today.meets_a_new_table or today.course.next is today.course.lessons[0])
        self.banner.show_days(today.days, today.day, streak(today.days, today.day))
        wanted, self._when_ready, self._outcome = self._when_ready, None, ""
        if wanted and self.isVisible():
            wanted()

    def _show_progress(self) -> None:
        self.context.navigator.page_wanted.emit(Page.PROGRESS)

    def _ask_for_strategy(self, today: "Today") -> None:
        """A learner has no strategy to name yet."""
        if self.context.learned.is_answered or today.learner.is_learning:
            if self.strategy_card:
                self.strategy_card.hide()
            return
        if self.strategy_card is None:
            from trainer.ui.today.strategy_card import StrategyCard

            self.strategy_card = StrategyCard(self.context, has_history=bool(today.days))
            self.strategy_card.answered.connect(self._reload_soon)
            self.strategy_card.course_wanted.connect(self._take_course)
            self._rows.insertWidget(1, self.strategy_card)
        self.strategy_card.show()

    def _take_course(self) -> None:
        self._set_skipped(False)

    def _reload_soon(self, outcome: str) -> None:
        """The page stays as it is for a moment, so that a double click does not land on something else."""
        self._outcome = outcome
        self.today = None
        self.jobs.cancel()
        self.setFocus()
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self._enter_if_on_show)

    def _enter_if_on_show(self) -> None:
        """The window may have been closed meanwhile, and its history with it."""
        if self.isVisible():
            self.enter()


def _greeting() -> str:
    hour = datetime.now().hour
    return f"Good {'morning' if 4 <= hour < 12 else 'afternoon' if 12 <= hour < 18 else 'evening'}"
