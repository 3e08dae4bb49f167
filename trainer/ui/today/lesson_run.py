"""Shows the runs of a plan. Those of a lesson or of the placement test are left with Esc, and lose nothing by it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent

from trainer.drills.script import Ask, Drill
from trainer.practice.offers import ASIDE, Offer
from trainer.practice.run import Run
from trainer.practice.trail import Resumable, WelcomeBack
from trainer.ui.context import Context
from trainer.ui.practice.view import RunView
from trainer.ui.today.lesson import START_OVER_KEY

_SKIP_KEY = "E"


class LessonRunView(RunView):
    started_over = Signal()

    def __init__(self, context: Context, drill: Drill[Any]) -> None:
        super().__init__(context, drill)
        self._left_behind: Run | None = None
        self.skip = self.add_key(_SKIP_KEY, _SKIP_KEY, "Skip to the test")

    def press(self, key: str) -> None:
        run = self._resumable
        if run is None or self._explaining:
            super().press(key)
        elif key == "escape":
            self.left.emit()
        elif key == START_OVER_KEY and _rests(run):
            self.started_over.emit()
        elif key != _SKIP_KEY or (_is_an_answer(run, key) and not run.paused):
            super().press(key)
        elif self.drill.aided:
            run.finish()
            self._moved_on()

    def offers_of(self, run: Run) -> Sequence[Offer]:
        offers = super().offers_of(run)
        if self._resumable and _rests(run):
            start_over = Offer(START_OVER_KEY, "Start over", ASIDE, START_OVER_KEY)
            return [start_over, *(offer for offer in offers if offer.slot != ASIDE)]
        return offers

    def refresh(self) -> None:
        super().refresh()
        self.skip.setVisible(bool(self._resumable) and self.drill.aided)
        if self._resumable:
            self._escape.setText("Leave")

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._left_behind = None if event.spontaneous() else self._resumable

    def showEvent(self, event: QShowEvent) -> None:
        """Whoever comes back from another page may have forgotten the count, so the run is resumed afresh."""
        super().showEvent(event)
        if self._left_behind and self._left_behind is self._resumable:
            self.start()

    @property
    def _resumable(self) -> Run | None:
        """The run under way, if it is one."""
        return self.run if self.run and self.run.step and isinstance(self.drill, Resumable) else None


def _rests(run: Run) -> bool:
    return run.paused or isinstance(run.step, WelcomeBack)


def _is_an_answer(run: Run, key: str) -> bool:
    return isinstance(run.step, Ask) and any(each.key == key for each in run.step.keys)
