"""Holds a page back while the chart for new rules is worked out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from trainer.library import charts
from trainer.library.setup import Setup
from trainer.profile.settings import Settings
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import button, label


class ChartGate(QWidget):
    """A strip with progress and a cancel button. It is hidden unless there is something to wait for."""

    def __init__(self, settings: Settings, setup: Callable[[], Setup | None] | None = None) -> None:
        """`setup` gives the one to wait for, if any."""
        super().__init__()
        self._setup, self.jobs = setup or (lambda: settings.setup), Jobs(self)
        self._then: Callable[[], None] = self.hide
        self.text, self.bar, self.button = label(""), QProgressBar(), button("Cancel")
        self.bar.setAccessibleName("Working out the chart")
        self.bar.setFixedWidth(200)
        self.jobs.progressed.connect(lambda share: self.bar.setValue(round(100 * share)))
        self.button.clicked.connect(lambda: self.cancel() if self.jobs.busy else self.when_ready(self._then))
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 4, 16, 4)
        row.addWidget(self.text, 1)
        row.addWidget(self.bar)
        row.addWidget(self.button)
        self.hide()

    def when_ready(self, then: Callable[[], None]) -> None:
        """Calls `then` once `Settings.strategy` is instant: at once, if it already is."""
        self._then = then
        self.jobs.cancel()
        setup = self._setup()
        if setup is None or charts.is_ready(setup):
            self.hide()
            then()
            return
        self.bar.setValue(0)
        self._say("Countroom is working out the best plays for these rules. It has to do this only once.", working=True)
        self.jobs.add(partial(charts.prepare, setup), lambda _: self.when_ready(then), self._stopped)

    def cancel(self) -> None:
        self.jobs.cancel()
        self._stopped(
            "Your plays cannot be graded until the best plays are worked out. "
            "To start at once, choose one of the listed games and Hi-Lo in Settings."
        )

    def _stopped(self, why: str) -> None:
        self._say(why, working=False)

    def _say(self, text: str, working: bool) -> None:
        self.text.setText(text)
        self.button.setText("Cancel" if working else "Work it out")
        self.bar.setVisible(working)
        self.show()
