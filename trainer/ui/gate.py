"""Holds a page back while the chart for new rules is worked out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from trainer.counting.derived import Progress
from trainer.library import analyses, charts
from trainer.library.setup import Setup
from trainer.profile.settings import Settings
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import button, label

_WORKING_ON_BASICS = "Countroom is working out the best plays for these rules. It has to do this only once."
_WORKING_ON_INDICES = "Basic strategy is ready. Countroom is still working out the indices for these rules."
_NO_BASICS = (
    "Your plays cannot be graded until the best plays are worked out. "
    "To start at once, choose one of the listed games and Hi-Lo in Settings."
)
_NO_INDICES = "The indices for these rules are not worked out yet. You can read and drill basic strategy without them."


class ChartGate(QWidget):
    """A strip with progress and a cancel button. It is hidden unless there is something to wait for."""

    def __init__(self, settings: Settings, setup: Callable[[], Setup | None] | None = None) -> None:
        """`setup` gives the one to wait for, if any."""
        super().__init__()
        self._setup, self.jobs = setup or (lambda: settings.setup), Jobs(self)
        self._go_on: Callable[[], None] = self.hide
        self._if_cancelled = ""
        self.text, self.bar, self.button = label(""), QProgressBar(), button("Cancel")
        self.bar.setAccessibleName("Working out the chart")
        self.bar.setFixedWidth(200)
        self.jobs.progressed.connect(lambda share: self.bar.setValue(round(100 * share)))
        self.button.clicked.connect(lambda: self.cancel() if self.jobs.busy else self._go_on())
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 4, 16, 4)
        row.addWidget(self.text, 1)
        row.addWidget(self.bar)
        row.addWidget(self.button)
        self.hide()

    def when_ready(
        self, then: Callable[[], None], *, needs_indices: bool = True, meanwhile: Callable[[], None] | None = None
    ) -> None:
        """Calls `then` once `Settings.strategy` is instant: at once, if it already is.

        `Settings.strategy_so_far` is instant sooner. That is when `meanwhile` is called, or `then` if it needs no
        indices.
        """
        self._go_on = partial(self.when_ready, then, needs_indices=needs_indices, meanwhile=meanwhile)
        self.jobs.cancel()
        setup = self._setup()
        if setup is None or (charts.is_ready(setup) if needs_indices else charts.has_basics(setup)):
            self.hide()
            then()
        elif not charts.has_basics(setup):
            self._work(partial(analyses.basics, setup.rules), _WORKING_ON_BASICS, _NO_BASICS)
        else:
            self._work(partial(analyses.crossings, setup.rules, setup.system), _WORKING_ON_INDICES, _NO_INDICES)
            if meanwhile:
                meanwhile()

    def cancel(self) -> None:
        self.jobs.cancel()
        self._stopped(self._if_cancelled)

    def _work(self, work: Callable[[Progress], object], text: str, if_cancelled: str) -> None:
        self._if_cancelled = if_cancelled
        self.bar.setValue(0)
        self._say(text, working=True)
        self.jobs.add(work, lambda _: self._go_on(), self._stopped)

    def _stopped(self, why: str) -> None:
        self._say(why, working=False)

    def _say(self, text: str, working: bool) -> None:
        self.text.setText(text)
        self.button.setText("Cancel" if working else "Work it out")
        self.bar.setVisible(working)
        self.show()
