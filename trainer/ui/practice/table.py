"""The Table page: one sitting that goes on until the game is changed."""

from dataclasses import replace

from trainer.drills.table.options import PACE
from trainer.drills.table.play import TABLE
from trainer.session.profile import Profile
from trainer.ui.practice.view import RunView

_SPEEDS = {"F": 0.8, "G": 1.25}


class TablePage(RunView):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, TABLE, can_leave=False)
        self._aid = self.add_key("C", "C", "Show count")
        self.add_key("F", "F", "Faster")
        self.add_key("G", "G", "Gentler")

    def enter(self) -> None:
        if self.run is None or not self.profile.is_current(self.run.practice.strategy):
            self.start()
        else:
            self.run.adjust(self.profile.options(TABLE))
            self.refresh()

    def refresh(self) -> None:
        self._aid.setText("Hide count" if self.profile.options(TABLE).show_count else "Show count")
        super().refresh()

    def press(self, key: str) -> None:
        options = self.profile.options(TABLE)
        if key == "C":
            options = replace(options, show_count=not options.show_count)
        elif key in _SPEEDS:
            pace = 10 * round(options.pace_ms * _SPEEDS[key] / 10)
            options = replace(options, pace_ms=min(max(pace, PACE.low), PACE.high))
        else:
            super().press(key)
            return
        self.profile.set_options(TABLE, options)
        self.enter()
        if key in _SPEEDS:
            self.bar.reason.setText(f"Dealing a card every {options.pace_ms} ms.")
