"""The Table page: one sitting that goes on until the game is changed."""

from dataclasses import replace

from trainer.drills.table.check_out import DRILL as CHECK_OUT
from trainer.drills.table.levels import dealing_of
from trainer.drills.table.options import TableOptions
from trainer.drills.table.play import TABLE
from trainer.practice import table_controls as controls
from trainer.practice.run import Run
from trainer.practice.score import Feedback
from trainer.ui.context import Context
from trainer.ui.practice.bankroll_line import BankrollLine
from trainer.ui.practice.level_picker import LevelMenu
from trainer.ui.practice.view import RunView
from trainer.ui.table_picker import TablePicker

RESET_KEY, STOP_KEY = "Z", "E"
_SPEEDS = {"F": controls.FASTER, "G": controls.SLOWER}


class TablePage(RunView):
    def __init__(self, context: Context) -> None:
        super().__init__(context, TABLE, can_leave=False)
        self.stop = self.add_key(STOP_KEY, STOP_KEY, "Stop", at_the_end=True)
        self.stop.setToolTip("Ends the sitting, and shows what your play was worth.")
        self.add_key("F", "F", "Faster")
        self.add_key("G", "G", "Slower")
        self._aid = self.add_key("C", "C", "Show count")  # to their left, since its width changes
        self.reset = self.add_key(RESET_KEY, RESET_KEY, "Reset")
        self.table_picker = TablePicker(context)
        self.table_picker.switched.connect(self.enter)
        self.levels = LevelMenu(context)
        self.levels.chosen.connect(self.enter)
        self.levels.menu.addSeparator()
        self.check_out = self.levels.menu.addAction("Take the check-out", self._open_check_out)
        self.levels.menu.addAction(f"Reset the play money…\t{RESET_KEY}", lambda: self.press(RESET_KEY))
        self.levels.about.setContentsMargins(12, 0, 12, 4)
        self.money = BankrollLine(context, self.reset)
        self.head.replace_title(self.levels, self.table_picker)
        self.head.add_under_status(self.money)
        self.rows.insertWidget(1, self.levels.about)

    def enter(self) -> None:
        untaught = self.context.runs.untaught()
        self.levels.show_level(untaught)
        if self.run is None or not self.context.settings.is_current(self.run.practice.strategy):
            self.start()
        elif self.run.step:
            self.run.practice.betting = self.context.settings.betting
            self.run.practice.untaught = untaught
            self.run.adjust(self.context.settings.options(TABLE))
            self.refresh()

    def follow_settings(self) -> None:
        """`enter` does this, and keeps the shoe where only the ramp has changed."""

    def refresh(self) -> None:
        self._aid.setText("Hide count" if self.context.settings.options(TABLE).show_count else "Show count")
        self.money.follow(self.run)
        super().refresh()

    def press(self, key: str) -> None:
        options = self.context.settings.options(TABLE)
        if key != RESET_KEY:
            self.money.keep_bankroll()
        if self.run and self.run.step is None:
            super().press(key)
        elif key == RESET_KEY:
            self.money.press_reset()
        elif key == STOP_KEY and self.run:
            self._stop(self.run)
        elif key == "V":
            self.levels.choose_next()
        elif key == "C":
            self._change(controls.with_count_toggled(options))
        elif key in _SPEEDS:
            options = controls.with_pace_changed(options, _SPEEDS[key])
            self._change(options)
            self.bar.show_feedback(
                Feedback(text=f"The dealer now deals a card every {options.pace_ms / 1000:.2f} seconds.")
            )
        else:
            super().press(key)

    def _open_check_out(self) -> None:
        dealing = dealing_of(self.context.settings.options(TABLE))
        self.context.navigator.drill_wanted.emit(replace(CHECK_OUT, overrides=dealing))

    def _stop(self, run: Run) -> None:
        """In the middle of a round it only pauses, so that a slip of the finger ends nothing."""
        between_rounds = run.waits_for_bet or len(run.practice.ledger) > run.practice.done
        confirmed = run.paused or between_rounds
        run.pause()
        if confirmed:
            super().press(STOP_KEY)
        else:
            self.refresh()
            self.bar.show_feedback(Feedback(text="End the run now to call this round off and see your result."))

    def _change(self, options: TableOptions) -> None:
        self.context.settings.set_options(TABLE, options)
        self.enter()
