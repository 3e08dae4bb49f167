"""Progress: an overview and tabs of detail, of which only the one on show reads the history."""

from importlib import import_module

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.history import statistics
from trainer.history.store import StorageError
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page
from trainer.ui.progress.bests import BestsTab
from trainer.ui.progress.filters import FilterBar
from trainer.ui.progress.leaks import LeaksTab
from trainer.ui.progress.over_time import OverTimeTab
from trainer.ui.progress.overview import OverviewTab
from trainer.ui.progress.pace import PaceTab
from trainer.ui.progress.parts import Blank, ProgressTab
from trainer.ui.progress.past_runs import PastRunsTab
from trainer.ui.progress.readiness import ReadinessTab
from trainer.ui.table_picker import TablePicker
from trainer.ui.threads import create_qt_classes
from trainer.ui.widgets import button, label, scrolling


class _Tabs(QTabWidget):
    """Asks only for what the tab on show needs, or every tab would scroll as far as the tallest."""

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.currentWidget().minimumSizeHint() + QSize(0, self.tabBar().sizeHint().height())


class ProgressPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._store = store = context.store
        self._can_plot = False
        self._filters_are_stale = True
        self.jobs = Jobs(self)
        self.setAccessibleName("Progress")
        self.filters, self.tabs, self.blank = FilterBar(), _Tabs(), Blank()
        self.table_picker = TablePicker(context)
        self.table_picker.switched.connect(self.enter)
        self.overview = OverviewTab(context)
        self.over_time = OverTimeTab(store)
        self.pace = PaceTab(store)
        self.leaks = LeaksTab(store, context.navigator)
        self.bests = BestsTab(store)
        self.runs = PastRunsTab(store)
        self.readiness = ReadinessTab(context)
        self.start = button("Go to Today", primary=True)
        self.start.clicked.connect(lambda: context.navigator.page_wanted.emit(Page.TODAY))
        self.blank.body.insertWidget(self.blank.body.count() - 1, self.start, 0, Qt.AlignmentFlag.AlignCenter)
        self.tabs.tabBar().setAccessibleName("Views of your progress")
        self.tabs.addTab(self.overview, "Overview")
        self.tabs.addTab(self.over_time, "Over time")
        self.tabs.addTab(self.pace, "Pace")
        self.tabs.addTab(self.leaks, "Mistakes")
        self.tabs.addTab(self.bests, "Bests")
        self.tabs.addTab(self.runs, "Runs")
        self.tabs.addTab(self.readiness, "Readiness")
        self.readiness.card.summarised.connect(self.overview.readiness.setText)
        self.overview.see_readiness.clicked.connect(lambda: self.tabs.setCurrentWidget(self.readiness))
        self.tabs.currentChanged.connect(self._show_tab)
        self.filters.changed.connect(self._show_tab)

        top = QHBoxLayout()
        top.addWidget(label("Progress", "title"), 0, Qt.AlignmentFlag.AlignTop)
        top.addWidget(self.table_picker, 0, Qt.AlignmentFlag.AlignTop)
        top.addStretch()
        top.addWidget(self.filters, 1)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(24, 16, 24, 14)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.blank, 1)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(scrolling(content))

    def enter(self) -> None:
        try:
            if statistics.last_drill(self._store) is None:
                self._show_nothing(
                    "Your progress will appear here",
                    "Take a lesson on Today, or try one of the Drills.\n"
                    "This page will then show your level in each skill, what has improved and what to work on.",
                )
                self.start.show()
                return
        except StorageError as error:
            self._show_nothing("Progress cannot be shown", str(error))
            return
        self.blank.hide()
        self.tabs.show()
        self._filters_are_stale = True
        self._show_tab()
        self.readiness.card.refresh()

    def go_home(self) -> None:
        self.tabs.setCurrentWidget(self.overview)

    def show_readiness(self) -> None:
        self.tabs.setCurrentWidget(self.readiness)

    def _show_tab(self) -> None:
        tab = self.tabs.currentWidget()
        assert isinstance(tab, ProgressTab)
        self.filters.setVisible(tab.filtered)
        self.tabs.updateGeometry()
        if tab.plotted and not self._can_plot:
            tab.say("", "Drawing…")
            if not self.jobs.busy:  # the import is slow, and builds no widget
                create_qt_classes()
                self.jobs.add(lambda _: import_module("trainer.ui.plots"), self._plots_imported, self._cannot_plot)
            return
        try:
            if tab.filtered and self._filters_are_stale:
                self.filters.offer(self._store)
                self._filters_are_stale = False
            tab.display(self.filters.wanted())
        except StorageError as error:
            tab.say("Progress cannot be shown", str(error))

    def _plots_imported(self, _: object) -> None:
        self._can_plot = True
        self._show_tab()

    def _cannot_plot(self, why: str) -> None:
        tab = self.tabs.currentWidget()
        if isinstance(tab, ProgressTab) and tab.plotted:
            tab.say("This cannot be drawn", why)

    def _show_nothing(self, notice: str, advice: str) -> None:
        self.start.hide()
        self.filters.hide()
        self.tabs.hide()
        self.blank.say(notice, advice)
