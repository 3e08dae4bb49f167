"""Takes the user through lessons, the plan's drills or the placement test, item after item."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from trainer.coach.course import exercises
from trainer.coach.course.bookmark import PLACEMENT, Keeper, LessonPart
from trainer.coach.course.figures import Figure
from trainer.coach.course.milestones import milestone
from trainer.coach.course.outline import Lesson, indices_to_teach, lessons_for
from trainer.coach.course.quiz import Quiz, choices_to_pass
from trainer.coach.course.teaching import LessonPage, Teaching, worked_out
from trainer.coach.plan import Item
from trainer.coach.today import Today, drill_for
from trainer.counting.strategy import Strategy
from trainer.drills.script import Drill
from trainer.library import charts
from trainer.ui.context import Context
from trainer.ui.gate import ChartGate
from trainer.ui.today.figures.view import FigureView
from trainer.ui.today.lesson import LessonView
from trainer.ui.today.lesson_run import LessonRunView
from trainer.ui.today.quiz_view import QuizView
from trainer.ui.today.score_view import ScoreView

_HELP_SHARE = 0.36  # of the width


class PlanPlayer(QStackedWidget):
    ended = Signal(str)  # with a word on the outcome, if there is one

    def __init__(self, context: Context, today: Today, item: Item) -> None:
        super().__init__()
        self.context, self.today, self.item = context, today, item
        self.teaching: Teaching | None = None
        self._following: Item | None = None
        self._outcome = ""
        self._keeper: Keeper | None = None  # of the place in a lesson or in a part of the placement test
        self._run_view: LessonRunView | None = None  # one for all items, so that late prices still arrive
        self._help: FigureView | None = None
        self._gate = ChartGate(context.settings)
        self._waiting = QWidget()
        QVBoxLayout(self._waiting).addWidget(self._gate)
        self.addWidget(self._waiting)

    def begin(self, item: Item) -> None:
        """From where it was left, if it was."""
        self.item, self.teaching, self._keeper = item, None, None
        lesson = self.today.course.lesson(item.lesson)
        if (lesson and lesson.uses_chart) or self._places_indices:
            self._show(self._waiting)
            self._gate.when_ready(self._open, needs_indices=not lesson or lesson.uses_indices)
        else:
            self._open()

    def leave(self) -> None:
        self._gate.jobs.cancel()
        self.ended.emit(self._outcome)

    def rest(self) -> None:
        """Deletes it once the last wrong plays have their price."""
        if self._run_view and self._run_view.prices.busy:
            QTimer.singleShot(200, self, self.rest)
        else:
            self.deleteLater()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_help()

    def _fit_help(self) -> None:
        if self._help:
            self._help.setFixedWidth(round(_HELP_SHARE * self.width()))

    @property
    def _places_indices(self) -> bool:
        return self.item.test and self.item.drill == "deviations"

    @property
    def _lesson(self) -> Lesson:
        assert self.teaching
        return self.teaching.lesson

    def _open(self) -> None:
        settings = self.context.settings
        if not self.item.lesson:
            drill = drill_for(self.item)
            if self._places_indices:
                drill = replace(drill, script=partial(exercises.placement_on, indices_to_teach(settings.setup)))
            if self.item.test:
                drill = self._keep(f"{PLACEMENT}{drill.name}").resumable(drill)
            self._run(drill)
            return
        # Which indices a lesson teaches is known only once the chart has been worked out.
        lesson = next((each for each in lessons_for(settings.setup) if each.name == self.item.lesson), None)
        if lesson is None or not self.today.course.is_open(lesson):
            self._outcome = "That lesson is not open yet." if lesson else "Your chart has no more indices to learn."
            self.leave()
            return
        setup, betting = settings.setup, settings.betting
        without_chart = Strategy(setup.rules, setup.system, setup.convention, charts.NO_CHART, charts.NO_CHART)
        strategy = settings.strategy_so_far() if lesson.uses_chart else without_chart
        if lesson.takes_working_out:
            self._show(self._waiting)
            self._gate.jobs.replace(
                lambda _: worked_out(lesson, setup, strategy, betting), self._teach, self.ended.emit
            )
        else:
            self._teach(Teaching(lesson, strategy, betting))

    def _teach(self, teaching: Teaching) -> None:
        self.teaching, lesson = teaching, teaching.lesson
        bookmark = self._keep(lesson.name, grades_indices=lesson.exercise == "whole-shoe").bookmark
        if bookmark.part is LessonPart.TEST:
            self._test()
        elif bookmark.part is LessonPart.READY:
            self._announce_test()
        elif bookmark.part is LessonPart.TRY and lesson.exercise:
            self._practise()
        else:
            self._read(bookmark.page)

    def _keep(self, name: str, grades_indices: bool = False) -> Keeper:
        context = self.context
        self._keeper = Keeper(context.store, context.settings, name, context.runs.rng.getrandbits(32), grades_indices)
        return self._keeper

    def _start_over(self) -> None:
        assert self._keeper
        self._keeper.move_to(LessonPart.PAGES)
        if self.teaching:
            self._read(0)
        else:
            self.begin(self.item)

    def _read(self, place: int) -> None:
        assert self.teaching
        assert self._keeper
        pages, has_a_try = self.teaching.pages(), bool(self._lesson.exercise)
        view = self._show_pages(pages, "Try it" if has_a_try else "Go on", min(place, len(pages) - 1))
        view.turned.connect(partial(self._keeper.move_to, LessonPart.PAGES))
        view.finished.connect(self._practise if has_a_try else self._announce_test)

    def _show_pages(self, pages: list[LessonPage], last_step: str, place: int) -> LessonView:
        view = LessonView(self._lesson.title, pages, last_step, place)
        view.left.connect(self.leave)
        self._show(view)
        return view

    def _practise(self) -> None:
        assert self.teaching
        assert self._keeper
        self.today.begin(self._lesson)
        self.today.save(self.context.store)
        self._run(self._keeper.resumable(exercises.practice_drill(self._lesson)), self.teaching.help())

    def _announce_test(self) -> None:
        assert self.teaching
        assert self._keeper
        self._keeper.move_to(LessonPart.READY)
        pages = self.teaching.pages()
        last = LessonPage("Now on your own", self.teaching.what_passes(), self.teaching.help() or pages[-1].figure)
        self._show_pages([*pages, last], "Start the test", len(pages)).finished.connect(self._test)

    def _test(self) -> None:
        assert self.teaching
        keeper = self._keeper
        assert keeper
        if not self._lesson.questions:
            self._run(keeper.resumable(exercises.final_drill(self._lesson)))
            return
        quiz = Quiz(self.teaching.questions(keeper.bookmark.seed), keeper.bookmark.marks)
        if quiz.question is None:
            self._quiz_finished(quiz)
            return
        keeper.keep_marks(quiz.marks)
        view = QuizView(self._lesson.title, quiz)
        view.left.connect(self.leave)
        view.answered.connect(lambda: keeper.keep_marks(quiz.marks))
        view.finished.connect(partial(self._quiz_finished, quiz))
        view.started_over.connect(self._start_over)
        self._show(view)

    def _quiz_finished(self, quiz: Quiz) -> None:
        onward, reached = self._conclude(quiz.right, len(quiz.questions), quiz.passed)
        view = ScoreView(self.context)
        view.left.connect(self.leave)
        view.again.connect(self._test)
        view.went_on.connect(self._go_on)
        self._show(view)
        asked = len(quiz.questions)
        view.show_score(f"Test: {self._lesson.title}", quiz.right, asked, choices_to_pass(asked), onward, reached)

    def _run(self, drill: Drill[Any], help_figure: Figure | None = None) -> None:
        if self._run_view is None:
            self._run_view = LessonRunView(self.context, drill)
            self._run_view.started_over.connect(self._start_over)
            self._run_view.left.connect(self.leave)
            self._run_view.finished.connect(self._run_finished)
            self._run_view.went_on.connect(self._go_on)
        self._help = None
        if help_figure:
            self._help = FigureView()
            self._help.show_figure(help_figure)
        self._run_view.set_help(self._help)
        self._fit_help()
        self._run_view.open(drill)
        self._show(self._run_view)
        self._run_view.start()

    def _run_finished(self) -> None:
        view = self._run_view
        assert view
        assert view.run
        if self.teaching and view.drill.aided:  # a try has no score to show
            QTimer.singleShot(0, self, self._announce_test)
            return
        run = view.run
        passed = run.completed if run.passed is None else run.passed
        view.onward, view.milestone = self._conclude(run.score.right, len(run.score.answers), passed)

    def _conclude(self, right: int, asked: int, passed: bool) -> tuple[str, str]:
        """The label of the button that leads on, and the milestone."""
        before = self.today.course
        if self.item.test:
            self._place(passed)
        else:
            self._record(right, asked, passed)
        if self._keeper and self.teaching and not passed:
            self._keeper.move_to(LessonPart.READY)
            return "Read the lesson again", ""
        if self._keeper:
            self._keeper.remove()
        course = self.today.course
        if before.ahead and not course.ahead:  # the end of the course is a place to stop
            self._following = None
        following = self._following
        onward = f"Next: {(course.lesson(following.lesson) or following).title}" if following else "Back to Today"
        return onward, milestone(before, course) if self._keeper else ""

    def _place(self, passed: bool) -> None:
        today = self.today
        if passed:
            today.place(self.item)
        if passed and self._places_indices and self.context.settings.setup.ticks_in_force.cleared:
            self.context.indices.tick(indices_to_teach(self.context.settings.setup))
        self._following = next(iter(today.placement()), None) if passed else None
        ahead = today.course.ahead
        self._outcome = f"Your course starts at “{ahead[0].title}”." if ahead else "You passed every part of the test."
        today.save(self.context.store)

    def _record(self, right: int, asked: int, passed: bool) -> None:
        today = self.today
        if passed and self.teaching and self._lesson.indices:
            self.context.indices.tick(self._lesson.indices)
        today.record(self.item, right, asked, passed)
        today.save(self.context.store)
        self._following = self.item if self.teaching and not passed else today.after(self.item)

    def _go_on(self) -> None:
        if self._following is self.item:
            self._start_over()
        elif self._following:
            self.begin(self._following)
        else:
            self.leave()

    def _show(self, view: QWidget) -> None:
        old = self.currentWidget()
        if self.indexOf(view) < 0:
            self.addWidget(view)
        self.setCurrentWidget(view)
        self.setFocusProxy(view)
        view.setFocus(Qt.FocusReason.OtherFocusReason)
        if old and old not in (view, self._run_view, self._waiting):
            self.removeWidget(old)
            old.deleteLater()
