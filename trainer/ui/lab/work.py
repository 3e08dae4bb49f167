"""Does the Lab's slow work, and says at the foot of the page what it is waiting for."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from threading import Lock
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from trainer.counting.derived import Progress
from trainer.pricing.runs import Report
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import DIED, Jobs, not_worked_out
from trainer.ui.threads import create_qt_classes
from trainer.ui.widgets import button, set_role

T = TypeVar("T")
_FIRST_REDRAW, _LATER_REDRAW = 0.1, 0.4  # seconds: the figures move most at first
_DONE = "Each ± is one standard error."


@dataclass
class _Task:
    """The worker only ever replaces `doing` and `newest` whole, so the GUI thread may read them."""

    subject: object
    work: Callable[[Report], Iterable[Any]]
    found: Callable[[Any], None]
    doing: tuple[str, float | None] = ("Working it out…", None)
    newest: tuple[Any] | None = None

    def run(self, turn: "Lock", progress: Progress) -> None:
        def report(doing: str, share: float | None) -> None:
            self.doing = doing, share
            progress(share or 0)

        # A dragged slider asks for one task after another. Those that are overtaken while they wait never begin.
        with turn:
            progress(0)
            import_module("trainer.ui.lab.marks")  # slow, and it builds no widget
            for each in self.work(report):
                self.newest = (each,)
                progress(0)


class WorkStrip(QWidget):
    """It is on show only from `follow` until `stop`."""

    refused = Signal(str)  # in a sentence, where the work cannot be done as it was asked

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.text, self.bar, self.again = explained("", "muted"), QProgressBar(), button("Try again")
        self._task: _Task | None = None
        self._shown: tuple[Any] | None = None
        self._next_redraw, self._pause, self._turn = 0.0, _FIRST_REDRAW, Lock()
        self.bar.setAccessibleName("Progress of the work")
        self.bar.setFixedWidth(140)
        self.again.clicked.connect(self._start)
        self.jobs.progressed.connect(self._look)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.text, 1)
        row.addWidget(self.again)
        row.addWidget(self.bar)
        self.hide()

    def follow(self, subject: object, work: Callable[[Report], Iterable[T]], found: Callable[[T], None]) -> None:
        """Starts `work` on a worker, unless the last call had an equal `subject`.

        `found` gets the first thing that it yields at once, then the newest a few times a second, and always the last.
        """
        if self._task is None or self._task.subject != subject:
            self._task = _Task(subject, work, found)
            self._start()

    def stop(self) -> None:
        self.jobs.cancel()
        self._task = None
        self.hide()

    def _start(self) -> None:
        assert self._task
        self._task = task = _Task(self._task.subject, self._task.work, self._task.found)
        self._shown, self._next_redraw, self._pause = None, 0.0, _FIRST_REDRAW
        create_qt_classes()
        self.jobs.replace(partial(task.run, self._turn), self._finish, self._refuse)
        self.again.hide()
        self.bar.show()
        self.show()
        self._look()

    def _look(self) -> None:
        assert self._task
        doing, share = self._task.doing
        self._say(doing, "muted")
        self.bar.setMaximum(0 if share is None else 100)
        self.bar.setValue(round(100 * (share or 0)))
        if time.monotonic() >= self._next_redraw:
            self._deliver()

    def _deliver(self) -> None:
        assert self._task
        newest = self._task.newest
        if newest is not None and newest is not self._shown:
            self._shown = newest
            self._task.found(newest[0])
            self._next_redraw = time.monotonic() + self._pause
            self._pause = min(1.2 * self._pause, _LATER_REDRAW)

    def _finish(self, _: None) -> None:
        self._end(_DONE)
        self._deliver()

    def _refuse(self, why: str) -> None:
        self._end(f"✗ {not_worked_out(why)}", failed=True)
        if why != DIED:
            self.refused.emit(not_worked_out(why))

    def _end(self, text: str, failed: bool = False) -> None:
        self.bar.hide()
        self.again.setVisible(failed)
        self._say(text, "bad" if failed else "muted")

    def _say(self, text: str, role: str) -> None:
        if text != self.text.text():
            self.text.setText(text)
        set_role(self.text, role)
