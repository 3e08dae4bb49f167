"""The Drills page: the tiles, one drill's options, or a run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.coach.contests import standing_before
from trainer.coach.drill_records import DrillRecord, read_records, set_aside
from trainer.coach.today import load_course
from trainer.counting.betting import Betting
from trainer.counting.system import System
from trainer.drills.script import Drill
from trainer.drills.sprints.contest import Contest, Sprint
from trainer.drills.sprints.minute import SPRINT_OF
from trainer.library.charts import is_ready
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.practice.drill_view import DrillView
from trainer.ui.practice.menu import DrillMenu
from trainer.ui.practice.options import DrillOptionsSheet
from trainer.ui.practice.tiles import DrillCard, DrillMode
from trainer.ui.widgets import scrolling


class DrillsPage(QStackedWidget):
    """A run that is left keeps its view, so that each drill can have one under way."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.jobs = Jobs(self)
        self.menu = DrillMenu()
        self.sheet: DrillOptionsSheet | None = None
        self._records: dict[str, DrillRecord] = {}
        self._course_is_done = False
        self._card = next(iter(self.menu.cards.values()))  # where the focus returns to
        self._front = scrolling(self.menu)
        self.addWidget(self._front)
        self._views = [self._new_view(self._card.drill)]  # the one that was last on show comes first
        self.menu.opened.connect(self._open_card)
        self.menu.mode_chosen.connect(self._open_mode)
        self.menu.reached.connect(self._front.ensureWidgetVisible)
        self.menu.resume.clicked.connect(lambda: self._show_view(self._paused[0]))
        self._show_records()
        self._show(self._front, self._card)

    @property
    def view(self) -> DrillView:
        return self._views[0]

    def enter(self) -> None:
        if self.currentWidget() is self.view:
            self.view.refresh()
        else:
            self._read_records()

    def go_home(self) -> None:
        """Back to the tiles, where a run that is under way waits. A result that is about to come is waited for."""
        if self.currentWidget() is self.view and self.view.run and self.view.run.awaits_report:
            return
        self._read_records()
        self._show(self._front, self._card)
        self._front.ensureWidgetVisible(self._card)

    def open(self, drill: Drill[Any]) -> None:
        """Goes back to its paused run if it has one. Another page's variant of it replaces only a short drill."""
        paused = self._paused_view(drill)
        if paused and (paused.drill == drill or drill.report):
            self._show_view(paused)
        else:
            self._open_afresh(drill)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus.setFocus()  # a focus proxy would make Tab jump over whatever comes before it

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.Resize):
            self.menu.fit(self.size(), self.font())
        return super().event(event)

    @property
    def _paused(self) -> list[DrillView]:
        return [view for view in self._views if view.is_under_way]

    def _paused_view(self, drill: Drill[Any]) -> DrillView | None:
        return next((view for view in self._paused if view.drill.name == drill.name), None)

    def _new_view(self, drill: Drill[Any]) -> DrillView:
        view = DrillView(self._context, drill)
        view.left.connect(self.go_home)
        self.addWidget(view)
        return view

    def _open_afresh(self, drill: Drill[Any]) -> None:
        free = (view for view in self._views if not view.is_under_way)
        view = self._paused_view(drill) or next(free, None) or self._new_view(drill)
        view.open(self._with_stakes(drill) if isinstance(drill, Contest) else drill)
        self._show_view(view)

    def _show_view(self, view: DrillView) -> None:
        drill = view.drill
        self._card = self.menu.cards.get(drill.mode_of if isinstance(drill, Sprint) else drill.name, self._card)
        self._views = [view, *(each for each in self._views if each is not view)]
        self._show(view, view)

    def _show(self, screen: QWidget, focus: QWidget) -> None:
        self.setCurrentWidget(screen)
        self._focus = focus
        focus.setFocus()
        if self.sheet and screen is not self.sheet:
            self.removeWidget(self.sheet)
            self.sheet.deleteLater()
            self.sheet = None

    def _open_card(self, card: DrillCard) -> None:
        if paused := self._paused_view(card.drill):
            self._show_view(paused)
        else:
            self._start(card)

    def _start(self, card: DrillCard) -> None:
        """A drill that is new to the user first says what it will ask."""
        self._open_afresh(card.drill)
        if card.record.is_tried:
            self.view.start()

    def _open_mode(self, card: DrillCard, mode: DrillMode) -> None:
        """Each waits for a key, so that there is time to read the terms or to find the number pad."""
        settings = self._context.settings
        match mode:
            case DrillMode.SPRINT:
                self._open_afresh(SPRINT_OF[card.drill.name])
            case DrillMode.EYES_FREE:
                settings.set_sound(replace(settings.sound, eyes_free=True))
                self.open(card.drill)
            case DrillMode.OPTIONS:
                self._show_options(card)

    def _show_options(self, card: DrillCard) -> None:
        self._card = card
        self.sheet = DrillOptionsSheet(self._context.settings, card.drill)
        if self._paused_view(card.drill):
            self.sheet.start.setText("End the paused run and start")
        self.sheet.left.connect(self.go_home)
        self.sheet.started.connect(partial(self._start, card))
        self.addWidget(self.sheet)
        self._show(self.sheet, self.sheet)

    def _read_records(self) -> None:
        open_store = self._context.store.for_worker()
        setup = self._context.settings.setup
        today = self._context.runs.today()

        def read(_progress: object) -> tuple[dict[str, DrillRecord], bool]:
            with open_store() as store:
                return read_records(store, setup.system, today), not load_course(store, setup).ahead

        def take(found: tuple[dict[str, DrillRecord], bool]) -> None:
            self._records, self._course_is_done = found
            self._show_records()

        self._show_records()
        self.jobs.replace(read, take)

    def _show_records(self) -> None:
        aside = set_aside(self._context.settings.setup, self._records, self._course_is_done)
        self.menu.show_records(self._records, aside, [view.drill for view in self._paused])
        self.menu.fit(self.size(), self.font())
        if self._card.isHidden():
            self._card = next(card for card in self.menu.cards.values() if not card.isHidden())
            if self.currentWidget() is self._front:
                self.setFocusProxy(self._card)

    def _with_stakes(self, contest: Contest) -> Contest:
        def primer(system: System, betting: Betting) -> Sequence[str]:
            usual = contest.primer(system, betting) if contest.primer else ()
            standing = standing_before(contest, self._context.store, system.name, self._context.runs.today())
            return (*usual, self._obstacle(contest) or standing)

        return replace(contest, primer=primer)

    def _obstacle(self, contest: Contest) -> str:
        if contest.uses_chart and not is_ready(self._context.settings.setup):
            return ""  # it is not worth waiting for the chart to say so
        return contest.obstacle(self._context.runs.contest_strategy(contest))
