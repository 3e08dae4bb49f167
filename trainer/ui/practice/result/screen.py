"""The screen on which every run ends."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.drills.judgement import Judgement
from trainer.practice.result.next_step import NextStep, next_step
from trainer.practice.result.outcome import RunResult
from trainer.practice.run import Run
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.mistakes import ResultMistakes
from trainer.ui.practice.result.money import EARLIER_KEY, LATER_KEY
from trainer.ui.practice.result.report import save_report
from trainer.ui.practice.result.summary import ResultSummary
from trainer.ui.widgets import KeyButton, Panel, label, scrolling, set_role

# Seconds for which keys are ignored, so that one meant for the last question does not skip the result.
SETTLING = 0.35
SETTLING_AFTER_CUT_OFF = 1.0
_PRICES_MS = 300
_CRAMPED_LINES = 27  # as with large text on a laptop
_LINES, _LINES_WITH_MONEY = 38, 54  # the most height that it uses
_ROOM = (54, 33)  # the width and height that it needs, in lines of text


class ResultScreen(QWidget):
    again = Signal()
    left = Signal()
    went_on = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.result: RunResult | None = None
        self._actions: dict[str, Callable[[], None]] = {}
        self._deaf_until = 0.0
        self._points = 0.0
        self._costs: tuple[float, float] = (0, 0)
        self.jobs = Jobs(self)
        self.summary = ResultSummary(context)
        self.mistakes = ResultMistakes()
        self.advice = explained("")
        self.title = label("", "heading")
        self.back = KeyButton("Esc", "Back")
        self.back.clicked.connect(self.left)
        self.buttons = {
            "C": KeyButton("C", "What the pit sees"),
            "P": KeyButton("P", "Save as PDF"),
            "A": KeyButton("A", "Again"),
            "N": KeyButton("N", ""),
            "space": KeyButton("Space", ""),
        }
        self._prices = QTimer(self, interval=_PRICES_MS)
        self._prices.timeout.connect(self._look_for_prices)
        self._lay_out()

    def _lay_out(self) -> None:
        self._summary_area = scrolling(self.summary)
        head = QHBoxLayout()
        head.setSpacing(12)
        head.addWidget(self.back)
        head.addWidget(self.title, 1)
        first_half = QVBoxLayout()
        first_half.addLayout(head)
        first_half.addWidget(self._summary_area, 1)
        halves = QHBoxLayout()
        halves.setSpacing(20)
        halves.addLayout(first_half, 1)
        halves.addWidget(self.mistakes, 1)
        actions = QHBoxLayout()
        actions.addWidget(self.advice, 1)
        for key, button in self.buttons.items():
            button.clicked.connect(partial(self._clicked, key))
            actions.addWidget(button)
        foot = Panel()
        foot.body.setContentsMargins(16, 8, 10, 8)
        foot.body.addLayout(actions)
        # The margins follow the size, so they must not keep the window from shrinking again.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._rows = QVBoxLayout(self)
        self._rows.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._rows.setSpacing(10)
        self._rows.addLayout(halves, 1)
        self._rows.addWidget(foot)

    def show_run(self, run: Run, onward: str = "", milestone: str = "") -> None:
        """`onward` is the label of a button that leads on, as to the next part of a lesson."""
        if self.result and self.result.run is run:
            self._look_for_prices()
            return
        result = self.result = RunResult(run)
        result.save(self._context.store)
        mistakes = result.mistakes(self._context.store)
        self._costs = run.score.cost, run.score.bets_cost
        self._deaf_until = self._context.runs.clock() + (SETTLING_AFTER_CUT_OFF if run.drill.ends_on_time else SETTLING)
        self.title.setText(run.drill.title)
        self.summary.display(result)
        self.mistakes.display(mistakes)
        self.mistakes.setVisible(bool(mistakes))
        self._actions = {}
        if run.practice.ledger and not run.report:  # the pit cannot judge a check-out's stacked shoes
            self._actions["C"] = partial(self._show_pit, run)
        if run.report:
            self._actions["P"] = partial(save_report, self, run, self.jobs, self.advice.setText)
        if onward:
            self._offer_onward(result, onward)
        else:
            self._offer_step(next_step(result, mistakes))
        for key, button in self.buttons.items():
            button.setVisible(key in self._actions)
        self._fit()

    def press(self, key: str) -> bool:
        """Whether the key means anything here."""
        moves: dict[str, Callable[[], None]] = {
            "escape": self.left.emit,
            "up": partial(self._move, -1),
            "down": partial(self._move, 1),
            "left": partial(self.mistakes.replay.step, -1),
            "right": partial(self.mistakes.replay.step, 1),
            EARLIER_KEY: partial(self.summary.money.turn, -1),
            LATER_KEY: partial(self.summary.money.turn, 1),
        }
        action = self._actions.get(key) or moves.get(key)
        if action and (key == "escape" or self._has_settled):
            action()
        return action is not None

    def _show_pit(self, run: Run) -> None:
        from trainer.ui.pit.dialog import PitDialog  # it brings the Lab with it

        PitDialog(self, self._context.settings, run.practice.strategy, run.practice.ledger).open()

    def _move(self, by: int) -> None:
        """Past either end of the mistakes, the arrows scroll the summary."""
        if not self.mistakes.choose(by):
            bar = self._summary_area.verticalScrollBar()
            bar.setValue(bar.value() + by * bar.pageStep() // 2)

    @property
    def _has_settled(self) -> bool:
        return self._context.runs.clock() >= self._deaf_until

    def _clicked(self, key: str) -> None:
        # A button may have appeared under the pointer, between the two halves of a double click.
        if self._has_settled or not self.buttons[key].underMouse():
            self._actions[key]()

    def _offer(self, key: str, text: str, action: Callable[[], None], primary: bool = False) -> None:
        self._actions[key] = action
        self.buttons[key].setText(text)
        set_role(self.buttons[key], "primary" if primary else "")

    def _offer_onward(self, result: RunResult, onward: str) -> None:
        if result.judgement in (None, Judgement.PASSED):
            self.advice.setText("")
            self._offer("space", onward, self.went_on.emit, primary=True)
            self._offer("A", "Again", self.again.emit)
        else:
            self.advice.setText("You have not passed this yet. Try again as often as you like.")
            self._offer("space", "Try again", self.again.emit, primary=True)
            self._offer("N", onward, self.went_on.emit)

    def _offer_step(self, step: NextStep) -> None:
        self.advice.setText(step.advice)
        self._offer("space", "Again", self.again.emit, primary=step.drill is None)
        if step.drill:
            self._offer("N", step.label, partial(self._context.navigator.drill_wanted.emit, step.drill), primary=True)

    def _look_for_prices(self) -> None:
        """A worker prices each mistake, and may finish after the run has."""
        result = self.result
        if result and self._costs != (costs := (result.run.score.cost, result.run.score.bets_cost)):
            self._costs = costs
            self.summary.show_details(result)
            self.mistakes.show_prices(result.mistakes(self._context.store))

    def showEvent(self, event: QShowEvent) -> None:
        self._prices.start()
        self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._prices.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The type grows with the window, and the content keeps to the middle of a large one."""
        line = QFontMetricsF(QApplication.font()).height()
        room = min(self.width() / _ROOM[0], self.height() / _ROOM[1]) / line
        scale = max(1, int(room * 0.85 * 4) / 4)
        self._set_type_size(scale * QApplication.font().pointSizeF())
        line *= scale
        side = max(16, (self.width() - 70 * line) / 2)
        lines = _LINES if self.summary.money.isHidden() else _LINES_WITH_MONEY
        top = max(8, (self.height() - lines * line) / 2)
        self._rows.setContentsMargins(round(side), round(top), round(side), round(top))
        indent = max(0, round((self.width() - 40 * line) / 2 - side)) if self.mistakes.isHidden() else 0
        self.summary.setContentsMargins(indent, 0, indent, 0)
        cramped = self.height() < _CRAMPED_LINES * line
        ring = round(line * (4.5 if cramped else 7))
        self.summary.ring.setFixedSize(ring, ring)
        self.mistakes.fit_list(1 if cramped else 3)

    def _set_type_size(self, points: float) -> None:
        if points != self._points:
            self._points = points
            sizes = {"title": 1.8, "heading": 1.3, "figure": 2.0}
            roles = [f'QLabel[role="{role}"] {{ font-size: {points * size:.1f}pt; }}' for role, size in sizes.items()]
            self.setStyleSheet("\n".join([f"QWidget {{ font-size: {points:.1f}pt; }}", *roles]))
