"""The view of a run on the Drills page, which waits while the user is elsewhere."""

from PySide6.QtGui import QHideEvent

from trainer.ui.practice.view import RunView


class DrillView(RunView):
    @property
    def is_under_way(self) -> bool:
        return bool(self.run and self.run.step)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.run:
            self.run.pause()  # even before a bet, or a time limit would run out meanwhile
        super().hideEvent(event)

    def follow_settings(self) -> None:
        was_under_way = self.is_under_way
        super().follow_settings()
        if was_under_way and not self.is_under_way:
            self.context.navigator.news.emit(
                "Your game, chart or bets have changed, so the paused run cannot go on. Its answers are saved."
            )
