"""The one way to do slow work: on a thread, with its result delivered on the GUI thread."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from trainer.base.errors import InputError
from trainer.counting.derived import Progress

T = TypeVar("T")
POLL_MS = 25
DIED = "Something went wrong inside Countroom, so this could not be finished."


def not_worked_out(why: str) -> str:
    """A sentence, from what a job's `failed` is given."""
    return why if why == DIED else f"This cannot be worked out: {why.removesuffix('.')}."


class _CancelledError(Exception):
    pass


@dataclass
class _Job:
    done: Callable[[Any], None]
    failed: Callable[[str], None] | None
    share: float = 0.0
    cancelled: bool = False
    outcome: tuple[Any, BaseException | None] | None = None

    def run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.outcome = work(self._progress), None
        except BaseException as error:
            self.outcome = None, error

    def _progress(self, share: float) -> None:
        if self.cancelled:
            raise _CancelledError
        self.share = share


class Jobs(QObject):
    """Threads never touch a widget or a signal: a timer looks in on them, and dies with its parent."""

    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def add(
        self, work: Callable[[Progress], T], done: Callable[[T], None], failed: Callable[[str], None] | None = None
    ) -> None:
        """`failed` gets the message of an InputError. For anything else it gets `DIED`, and the error is raised."""
        job = _Job(done, failed)
        self._jobs.append(job)
        Thread(target=job.run, args=(work,), daemon=True).start()
        self._timer.start()

    def replace(
        self, work: Callable[[Progress], T], done: Callable[[T], None], failed: Callable[[str], None] | None = None
    ) -> None:
        self.cancel()
        self.add(work, done, failed)

    def cancel(self) -> None:
        """The work stops at its next report of progress, and its result is dropped."""
        for job in self._jobs:
            job.cancelled = True
        self._jobs = []

    def _look(self) -> None:
        while job := next((each for each in self._jobs if each.outcome), None):
            self._jobs = [each for each in self._jobs if each is not job]
            assert job.outcome
            result, error = job.outcome
            if error is None:
                job.done(result)
            elif isinstance(error, InputError) and job.failed:
                job.failed(error.in_form)
            else:
                if job.failed:
                    job.failed(DIED)
                raise error
        if self._jobs:
            self.progressed.emit(self._jobs[0].share)
        else:
            self._timer.stop()
