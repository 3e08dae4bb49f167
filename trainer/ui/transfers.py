"""Exports, imports and restores: the jobs that closing the window must not abandon."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from trainer.history.transfer import Progress
from trainer.ui.jobs import Jobs

T = TypeVar("T")
LONGEST_STOP = 10.0  # seconds


class Transfer(Jobs):
    """Its owner starts one at a time."""

    ended = Signal(str)  # why it failed, or nothing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.name = ""  # such as "export"
        self._idle = Event()
        self._idle.set()

    def start(
        self, name: str, work: Callable[[Progress], T], done: Callable[[T], None], failed: Callable[[str], None]
    ) -> None:
        def run(progress: Callable[[float], None]) -> T:
            try:
                return work(lambda _: progress(0))  # each report is a chance to stop
            finally:
                self._idle.set()

        def succeed(result: T) -> None:
            done(result)
            self.ended.emit("")

        def fail(why: str) -> None:
            failed(why)
            self.ended.emit(why)

        self.name = name
        self._idle.clear()
        self.add(run, succeed, fail)

    def stop(self) -> None:
        """Returns once the work has undone what it began."""
        self.cancel()
        self._idle.wait(LONGEST_STOP)
