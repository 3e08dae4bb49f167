"""Starts, watches and cancels an experiment."""

import time
from functools import partial
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from trainer.base.options import options_of
from trainer.counting.derived import Progress
from trainer.lab.experiments import Experiment
from trainer.profile.lab_options import LabOptions
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import button, set_role

_REDRAW_SECONDS = 0.4
_IDLE = options_of(LabOptions)["millions"].help


def _work(experiment: Experiment, progress: Progress) -> None:
    import_module("trainer.ui.lab.marks")  # slow, and it builds no widget
    experiment.run(progress)


class RunStrip(QWidget):
    wanted = Signal()
    found = Signal()

    def __init__(self, action: str) -> None:
        super().__init__()
        self.jobs, self._action, self._drawn = Jobs(self), action, 0.0
        self.experiment: Experiment | None = None
        self.button, self.text, self.bar = button(action, primary=True), explained(_IDLE, "muted"), QProgressBar()
        self.button.setMinimumWidth(110)
        self.button.clicked.connect(lambda: self.cancel() if self.jobs.busy else self.wanted.emit())
        self.bar.setAccessibleName("Progress of the run")
        self.bar.setFixedWidth(140)
        self.bar.hide()
        self.jobs.progressed.connect(self._look)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.setSpacing(12)
        self.row.addWidget(self.button)
        self.row.addWidget(self.text, 1)
        self.row.addWidget(self.bar)

    def start(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.jobs.replace(partial(_work, experiment), lambda _: self._end("Done"), self.refuse)
        self.button.setText("Cancel")
        self.bar.show()
        self._look(0)
        self.found.emit()

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self._end("Stopped")

    def refuse(self, why: str) -> None:
        self._end("Stopped")
        self._say(f"✗ This cannot be simulated: {why}.", "bad")

    def _look(self, share: float) -> None:
        assert self.experiment
        self._say(f"{self._action}  ·  {self.experiment.stage}")
        self.bar.setMaximum(100 if self.experiment.measured else 0)
        self.bar.setValue(round(100 * share))
        if self.experiment.found and time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self.found.emit()
            self._drawn = time.monotonic()

    def _end(self, how: str) -> None:
        rounds = sum(each.rounds for each in self.experiment.found) if self.experiment else 0
        self.button.setText(self._action)
        self.bar.hide()
        self._say(f"{how} after {rounds:,} rounds. Each ± is one standard error." if rounds else f"{how}.")
        self.found.emit()

    def _say(self, text: str, role: str = "muted") -> None:
        self.text.setText(text)
        set_role(self.text, role)
