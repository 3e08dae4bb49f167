"""Progress: the rating, the mistakes, readiness, and talk and stamina. Only the tab on show reads the history."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.coach.today import load_course
from trainer.counting.derived import Progress
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.progress.casino import CasinoTab
from trainer.ui.progress.mistakes import MistakesTab
from trainer.ui.progress.parts import GAP
from trainer.ui.progress.rating import RatingTab
from trainer.ui.progress.systems import SystemBox
from trainer.ui.readiness.card import ReadinessCard
from trainer.ui.table_picker import TablePicker
from trainer.ui.widgets import label, scrolling
from trainer.ui.zoom import ZoomedMargins


class ProgressPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.tabs, self.systems, self.table_picker = QTabWidget(), SystemBox(context), TablePicker(context)
        self.rating, self.mistakes, self.readiness = RatingTab(context), MistakesTab(context), ReadinessCard(context)
        self._context, self.jobs, self.casino = context, Jobs(self), CasinoTab(context)
        self._views = (self.rating, self.mistakes, self.readiness, self.casino)
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, GAP, 0, 0)
        rows.addWidget(self.readiness)
        rows.addStretch()
        self.tabs.tabBar().setAccessibleName("Views of your progress")
        for tab, title in ((self.rating, "Rating"), (self.mistakes, "Mistakes"), (sheet, "Readiness")):
            self.tabs.addTab(scrolling(tab), title)
        self.tabs.setTabVisible(self.tabs.addTab(scrolling(self.casino), "Talk and stamina"), False)
        self.tabs.currentChanged.connect(self._show_tab)
        self.systems.picked.connect(self._show_tab)
        ZoomedMargins(self)
        self.table_picker.switched.connect(self.enter)

        top = QHBoxLayout()
        top.addWidget(label("Progress", "title"))
        top.addWidget(self.table_picker)
        top.addStretch()
        top.addWidget(self.systems)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 16, 24, 14)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self.tabs, 1)

    def enter(self) -> None:
        open_store, setup = self._context.store.for_worker(), self._context.settings.setup

        def is_course_done(_: Progress) -> bool:
            with open_store() as store:
                return not load_course(store, setup).ahead

        show_casino = partial(self.tabs.setTabVisible, self._views.index(self.casino))
        self.jobs.replace(is_course_done, show_casino, lambda _: None)  # the tab on show says what went wrong
        self.systems.start_over()
        self._show_tab()

    def go_home(self) -> None:
        self.mistakes.show_costliest()
        self._turn_to(self.rating)

    def show_readiness(self) -> None:
        self._turn_to(self.readiness)

    def _turn_to(self, tab: QWidget) -> None:
        self.tabs.setCurrentIndex(self._views.index(tab))

    def _show_tab(self) -> None:
        view = self._views[self.tabs.currentIndex()]
        self.systems.set_applies(view is not self.readiness)
        if isinstance(view, ReadinessCard):
            view.refresh()
        else:
            view.display(self.systems.system)
