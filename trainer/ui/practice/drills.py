"""The Drills page: the tiles, one drill's options, or a run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QWidget

from trainer.coach.contests import standing_before
from trainer.coach.drill_records import DrillRecords, read_records
from trainer.counting.betting import Betting
from trainer.counting.system import System
from trainer.drills.script import Drill
from trainer.drills.sprints.contest import Contest
from trainer.drills.sprints.minute import SPRINTS
from trainer.library.charts import is_ready
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.practice.menu import DrillMenu
from trainer.ui.practice.options import DrillOptionsSheet
from trainer.ui.practice.tiles import DrillCard, PracticeCard
from trainer.ui.practice.view import RunView
from trainer.ui.widgets import scrolling

_WIDEST = 98  # lines of text


class DrillsPage(QStackedWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.jobs = Jobs(self)
        self.menu = DrillMenu()
        self.sheet: DrillOptionsSheet | None = None
        self._card: DrillCard = self.menu.daily  # where the focus returns to
        content = QWidget()
        margins = QHBoxLayout(content)
        margins.setContentsMargins(24, 16, 24, 16)
        margins.addWidget(self.menu)
        self._front = scrolling(content)
        self.view = RunView(context, self._card.drill)
        self.addWidget(self._front)
        self.addWidget(self.view)
        self.menu.opened.connect(self._open_card)
        self.menu.options_wanted.connect(self._show_options)
        self.menu.eyes_free_wanted.connect(self._open_eyes_free)
        self.menu.reached.connect(self._front.ensureWidgetVisible)
        self.view.left.connect(self.go_home)
        self._fit_text()
        self._show_records(DrillRecords(context.runs.today()))
        self._show(self._front, self._card)

    def enter(self) -> None:
        if self.currentWidget() is self.view:
            self.view.refresh()
        else:
            self._read_records()

    def go_home(self) -> None:
        """Back to the tiles. What was answered in a run is already saved."""
        self._show(self._front, self._card)
        self._front.ensureWidgetVisible(self._card)
        self._read_records()

    def open(self, drill: Drill[Any]) -> None:
        self._card = self.menu.cards.get(drill.name, self._card)
        self.view.open(self._with_stakes(drill) if isinstance(drill, Contest) else drill)
        self._show(self.view, self.view)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._fit_text()
        return super().event(event)

    def _fit_text(self) -> None:
        self.menu.setMaximumWidth(_WIDEST * self.fontMetrics().height())

    def _show(self, screen: QWidget, focus: QWidget) -> None:
        self.setCurrentWidget(screen)
        self.setFocusProxy(focus)
        focus.setFocus()
        if self.sheet and screen is not self.sheet:
            self.removeWidget(self.sheet)
            self.sheet.deleteLater()
            self.sheet = None

    def _open_card(self, card: DrillCard) -> None:
        """A drill that is new to the user, or one that is scored, first says what it will ask."""
        self.open(card.drill)
        if isinstance(card, PracticeCard) and card.tried:
            self.view.start()

    def _open_eyes_free(self, card: PracticeCard) -> None:
        """It waits for Enter, so that there is time to find the number pad."""
        settings = self._context.settings
        settings.set_sound(replace(settings.sound, eyes_free=True))
        self.open(card.drill)

    def _show_options(self, card: PracticeCard) -> None:
        self._card = card
        self.sheet = DrillOptionsSheet(self._context.settings, card.drill)
        self.sheet.left.connect(self.go_home)
        self.sheet.started.connect(partial(self._open_card, card))
        self.addWidget(self.sheet)
        self._show(self.sheet, self.sheet)

    def _read_records(self) -> None:
        open_store = self._context.store.for_worker()
        system = self._context.settings.setup.system.name
        today = self._context.runs.today()

        def read(_progress: object) -> DrillRecords:
            with open_store() as store:
                return read_records(store, system, today)

        self.jobs.replace(read, self._show_records)

    def _show_records(self, records: DrillRecords) -> None:
        self.menu.daily.show_records(records)
        for sprint in SPRINTS:
            self.menu.sprints[sprint.name].show_scores(records.sprints.get(sprint.name), self._obstacle(sprint))
        for name, card in self.menu.practice.items():
            card.show_marks(records.drills.get(name), records.best_seconds.get(name))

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
