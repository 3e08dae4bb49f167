"""The start page. Its first frame is the banner alone: all else is imported and read after that."""

from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from trainer.base.words import counted
from trainer.counting.derived import Progress
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.keyboard import typed
from trainer.ui.today.banner import Banner
from trainer.ui.widgets import WIDEST, scrolling

if TYPE_CHECKING:
    from trainer.coach.plan import Item
    from trainer.coach.today import Today
    from trainer.ui.readiness.card import ReadinessCard
    from trainer.ui.today.board import Board
    from trainer.ui.today.plan_player import PlanPlayer
    from trainer.ui.today.strategy_card import StrategyCard


class TodayPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.jobs, self.banner = context, Jobs(self), Banner()
        self.today: Today | None = None  # None while it is being read
        self.board: Board | None = None
        self.plan_player: PlanPlayer | None = None
        self.readiness: ReadinessCard | None = None  # it outlives each board, and so does its simulation
        self.strategy_card: StrategyCard | None = None
        self._shown = False
        self._start_when_ready = False
        self._outcome = ""
        self._taught_with: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Today")
        self.banner.title.setText(_greeting())
        self.banner.text.setText("Getting your plan ready…")
        self.banner.start.clicked.connect(self.start)
        self.banner.skip.clicked.connect(self.skip_course)
        self.banner.painted.connect(self._after_frame)
        sheet, column = QWidget(), QWidget()
        column.setMaximumWidth(WIDEST)
        self._rows = QVBoxLayout(column)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(14)
        self._rows.addWidget(self.banner)
        self._rows.addStretch(1)
        margins = QHBoxLayout(sheet)
        margins.setContentsMargins(20, 18, 20, 14)
        margins.addWidget(column)
        self._stack = QStackedLayout(self)
        self._sheet = scrolling(sheet)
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
        self._set_skipped(True)

    def start(self) -> None:
        if self.today and self.today.day != datetime.now().date():  # left open overnight
            self._load()
        if self.today is None:
            self._start_when_ready = True
        else:
            self.begin(self.today.suggested)

    def start_test(self) -> None:
        if self.today and (parts := self.today.placement()):
            self.begin(parts[0])

    def begin(self, item: "Item") -> None:
        from trainer.ui.today.plan_player import PlanPlayer

        if self.today is None or self.plan_player:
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
        elif typed(event) == "R" and self.readiness and self.readiness.isVisible():
            self.readiness.toggle()
            self._sheet.ensureWidgetVisible(self.readiness)
        else:
            super().keyPressEvent(event)

    def _settings_now(self) -> object:
        """What a lesson's pages are written for. Passing a lesson changes the ticks, so they are left out."""
        setup = self.context.settings.setup
        return setup.rules, setup.convention, setup.system, setup.chart_name, self.context.settings.betting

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
            from trainer.coach.review import findings
            from trainer.coach.today import load_today
            from trainer.readiness.scoring import ranking

            with open_store() as store:
                now = datetime.now().astimezone()
                return load_today(store, table.setup, findings(store), now, ranking(store, table))

        self.today = None
        self.jobs.replace(work, self._show, self.banner.text.setText)

    def _show(self, today: "Today") -> None:
        from trainer.history.statistics import streak
        from trainer.ui.readiness.card import ReadinessCard
        from trainer.ui.today.board import Board

        self.today = today
        today.save(self.context.store)
        if self.board:
            if self.board.isAncestorOf(self.focusWidget()):
                self.setFocus()
            self.board.hide()
            self.board.deleteLater()
        if self.readiness is None:
            self.readiness = ReadinessCard(self.context, brief=True)
            self.readiness.worked_out.connect(self.enter)
        self.readiness.refresh()
        self.board = Board(today, self.readiness)
        self.board.chosen.connect(self.begin)
        self.board.test_requested.connect(self.start_test)
        self.board.skip_requested.connect(self._set_skipped)
        self._ask_for_strategy(today)
        self._rows.insertWidget(self._rows.count() - 1, self.board)
        title, text, action = _words(today)
        self.banner.title.setText(title)
        self.banner.text.setText(f"{self._outcome} {text}".strip())
        self.banner.start.setText(action)
        self.banner.skip.setVisible(today.course.next is today.course.lessons[0])
        self.banner.show_days(today.days, today.day, streak(today.days, today.day))
        early, self._start_when_ready, self._outcome = self._start_when_ready, False, ""
        if early and self.isVisible():
            self.start()

    def _ask_for_strategy(self, today: "Today") -> None:
        """A learner has no strategy to name yet."""
        if self.context.learned.is_answered or today.learner.is_learning:
            if self.strategy_card:
                self.strategy_card.hide()
        elif self.strategy_card:
            self.strategy_card.show()
        else:
            from trainer.ui.today.strategy_card import StrategyCard

            self.strategy_card = StrategyCard(self.context, has_history=bool(today.days))
            self.strategy_card.answered.connect(self._reload_soon)
            self.strategy_card.course_wanted.connect(self._take_course)
            self._rows.insertWidget(1, self.strategy_card)

    def _take_course(self) -> None:
        self._set_skipped(False)

    def _reload_soon(self, outcome: str) -> None:
        """The page stays as it is for a moment, so that a double click does not land on something else."""
        self._outcome = outcome
        self.today = None
        self.jobs.cancel()
        self.setFocus()
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.enter)


def _greeting() -> str:
    hour = datetime.now().hour
    return f"Good {'morning' if 4 <= hour < 12 else 'afternoon' if 12 <= hour < 18 else 'evening'}"


def _words(today: "Today") -> tuple[str, str, str]:
    """The banner's title, its text and what Space does."""
    left = counted(sum(item.minutes for item in today.items if not item.result), "minute")
    lesson = today.course.lesson(today.suggested.lesson)
    if today.is_new:
        text = "Learn to play blackjack and count cards, a few minutes at a time. You need to know nothing yet."
        return "Welcome to Countroom", text, "Start the first lesson"
    if today.next is None and lesson:
        return "Done for today", f"If you feel like more, your next lesson is “{lesson.title}”.", "Next lesson"
    if today.next is None:
        return "Done for today", "Tomorrow's plan will build on today's answers.", "Practise more"
    if lesson and today.learner.is_learning:
        return _greeting(), f"Your next lesson is “{lesson.title}”. {lesson.about}", "Start the lesson"
    if any(item.result for item in today.items):
        return _greeting(), f"You have about {left} of practice left today.", "Go on"
    return _greeting(), f"Today's plan takes about {left}.", "Start the plan"
