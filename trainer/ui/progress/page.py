"""Progress: filters over a few tabs, of which only the one on show reads the history."""

from importlib import import_module

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.history import statistics
from trainer.history.store import StorageError
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.progress.bests import BestsTab
from trainer.ui.progress.filters import FilterBar
from trainer.ui.progress.leaks import LeaksTab
from trainer.ui.progress.over_time import OverTimeTab
from trainer.ui.progress.pace import PaceTab
from trainer.ui.progress.parts import Blank, ProgressTab
from trainer.ui.progress.past_runs import PastRunsTab
from trainer.ui.widgets import label, scrolling


class _Tabs(QTabWidget):
    """Asks only for what it needs, or the page would scroll to give the tallest tab all that it would like."""

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class ProgressPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._store = store = context.store
        self._can_plot = False
        self.jobs = Jobs(self)
        self.setAccessibleName("Progress")
        self.filters, self.tabs, self.blank = FilterBar(), _Tabs(), Blank()
        self.over_time, self.pace, self.leaks = OverTimeTab(store), PaceTab(store), LeaksTab(store, context.navigator)
        self.bests, self.runs = BestsTab(store), PastRunsTab(store)
        self.tabs.tabBar().setAccessibleName("Views of your progress")
        self.tabs.addTab(self.over_time, "Over time")
        self.tabs.addTab(self.pace, "Pace")
        self.tabs.addTab(self.leaks, "Chart and leaks")
        self.tabs.addTab(self.bests, "Bests and calendar")
        self.tabs.addTab(self.runs, "Runs")
        self.tabs.currentChanged.connect(self._show_tab)
        self.filters.changed.connect(self._show_tab)

        top = QHBoxLayout()
        top.addWidget(label("Progress", "title"), 0, Qt.AlignmentFlag.AlignTop)
        top.addWidget(self.filters, 1)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(28, 22, 28, 18)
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
                    "No answers yet",
                    "Play a few hands at the Table, or run one of the Drills.\n"
                    "Your accuracy and speed appear here from the first answer.",
                )
                return
            self.filters.offer(self._store)
        except StorageError as error:
            self._show_nothing("Progress cannot be shown", str(error))
            return
        self.blank.hide()
        self.filters.show()
        self.tabs.show()
        self._show_tab()

    def _show_tab(self) -> None:
        tab, wanted = self.tabs.currentWidget(), self.filters.wanted()
        assert isinstance(tab, ProgressTab)
        if tab.plotted and not self._can_plot:
            tab.say("", "Drawing…")
            if not self.jobs.busy:  # the import is slow, and builds no widget
                self.jobs.add(lambda _: import_module("trainer.ui.plots"), self._plots_imported)
            return
        try:
            tab.display(wanted)
        except StorageError as error:
            tab.say("Progress cannot be shown", str(error))

    def _plots_imported(self, _: object) -> None:
        self._can_plot = True
        self._show_tab()

    def _show_nothing(self, notice: str, advice: str) -> None:
        self.filters.hide()
        self.tabs.hide()
        self.blank.say(notice, advice)
