"""The screen on which every run and every test ends."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from trainer.audio.cues import Effect
from trainer.base.words import counted
from trainer.coach.rating.news import RatingNews
from trainer.drills.judgement import Judgement
from trainer.practice.result.next_step import NextStep, next_step
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import Lead, Mood, lead_of_run, lead_of_test
from trainer.practice.run import Run
from trainer.ui.announcing import announce
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.details import ResultDetails
from trainer.ui.practice.result.front import ResultFront
from trainer.ui.practice.result.growing import stylesheet
from trainer.ui.practice.result.mistakes import ResultMistakes
from trainer.ui.practice.result.money import EARLIER_KEY, LATER_KEY
from trainer.ui.practice.result.report import save_report
from trainer.ui.theme import zoom
from trainer.ui.widgets import KeyButton, label, set_role
from trainer.ui.zoom import growth_for

MISTAKES_KEY, DETAILS_KEY = "M", "D"
_ABOUT_A_SITTING = ("C", "P")  # their buttons stand above its details
# Seconds for which keys are ignored, so that one meant for the last question does not skip the result.
SETTLING = 0.35
SETTLING_AFTER_CUT_OFF = 1.0
_PRICES_MS = 300
# In lines of text: the width and height that it needs, and the most that it uses.
_ROOM, _MOST_ROOM = (50, 35), (60, 38)


class ResultScreen(QWidget):
    """Its front fits any window. The mistakes and a sitting's money are pages behind it."""

    again = Signal()
    left = Signal()
    went_on = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.result: RunResult | None = None
        self._actions: dict[str, Callable[[], None]] = {}
        self._deaf_until = 0.0
        self._scale = (0.0, 0.0)
        self._costs: tuple[float, float] = (0, 0)
        self._is_new = self._has_milestone = False
        self.jobs = Jobs(self)
        self.front = ResultFront(context.store)
        self.mistakes = ResultMistakes()
        self.details = ResultDetails()
        self.title = label("", "heading")
        self.saving = label("", "muted")
        self.back = KeyButton("Esc", "Back")
        self.back.clicked.connect(partial(self.press, "escape"))
        self.buttons = {
            key: KeyButton(key.title(), "") for key in (*_ABOUT_A_SITTING, MISTAKES_KEY, DETAILS_KEY, "A", "N", "space")
        }
        self._behind = {MISTAKES_KEY: self.mistakes, DETAILS_KEY: self.details}
        self._prices = QTimer(self, interval=_PRICES_MS)
        self._prices.timeout.connect(self._look_for_prices)
        self.front.card.arrived.connect(self._rating_arrived)
        self._lay_out()

    def _lay_out(self) -> None:
        self._pages = QStackedWidget()
        for page in (self.front, self.mistakes, self.details):
            self._pages.addWidget(page)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        head, self._foot = QHBoxLayout(), QHBoxLayout()
        head.addWidget(self.back)
        head.addSpacing(6)
        head.addWidget(self.title, 1)
        for key, button in self.buttons.items():
            button.setCheckable(key in self._behind)
            button.clicked.connect(partial(self._clicked, key))
            (head if key in _ABOUT_A_SITTING else self._foot).addWidget(button)
        self._foot.insertStretch(len(self._behind))
        # The margins follow the size, so they must not keep the window from shrinking again.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._rows = QVBoxLayout(self)
        self._rows.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._rows.addLayout(head)
        self._rows.addWidget(self._pages, 1)
        self._rows.addWidget(self.saving)
        self._rows.addLayout(self._foot)

    def show_run(self, run: Run, onward: str = "", milestone: str = "") -> None:
        """`onward` labels a button that leads on, as to the next lesson. `milestone` is a sentence to celebrate."""
        if self.result and self.result.run is run:
            self._look_for_prices()
            return
        result = self.result = RunResult(run)
        result.save(self._context.store)
        mistakes = result.mistakes(self._context.store)
        self._costs = run.score.cost, run.score.bets_cost
        self._actions = {}
        self.mistakes.display(mistakes)
        self.details.display(result)
        if mistakes:
            self._offer(MISTAKES_KEY, counted(len(mistakes), "mistake"), partial(self._turn_over, self.mistakes))
        if run.report or run.practice.ledger:
            self._offer(DETAILS_KEY, "Report" if run.report else "Money", partial(self._turn_over, self.details))
        if run.report:
            self._offer("P", "Save as PDF", partial(save_report, self, run, self.jobs, self._tell))
        elif run.practice.ledger:  # the pit cannot judge a check-out's stacked shoes
            self._offer("C", "What the pit sees", partial(self._show_pit, run))
        advice = ""
        if onward:
            self._offer_onward(onward, passed=result.judgement in (None, Judgement.PASSED))
        else:
            step = next_step(result, mistakes)
            advice = step.advice
            self._offer_step(step)
        self._present(run.drill.title, lead_of_run(result), advice, milestone)

    def show_score(self, title: str, right: int, asked: int, needed: int, onward: str, milestone: str = "") -> None:
        """For a test of multiple choices, which is not a run."""
        self.result, self._actions = None, {}
        self._offer_onward(onward, right >= needed)
        self._present(title, lead_of_test(right, asked, needed), "", milestone)

    def press(self, key: str) -> bool:
        """Whether the key means anything here."""
        action = self._actions.get(key) or self._moves().get(key)
        if action and (key == "escape" or self._has_settled):
            action()
        return action is not None

    def _moves(self) -> dict[str, Callable[[], None]]:
        page = self._pages.currentWidget()
        if page is self.front:
            return {"escape": self.left.emit}
        moves: dict[str, Callable[[], None]] = {"escape": partial(self._turn_to, self.front)}
        for by, arrow, across, bracket in ((-1, "up", "left", EARLIER_KEY), (1, "down", "right", LATER_KEY)):
            if page is self.mistakes:
                moves |= {arrow: partial(self.mistakes.choose, by), across: partial(self.mistakes.replay.step, by)}
            else:
                moves |= {arrow: partial(self.details.scroll_by, by), bracket: partial(self.details.money.turn, by)}
        return moves

    def _present(self, title: str, lead: Lead, advice: str, milestone: str) -> None:
        run = self.result.run if self.result else None
        was_cut_off = run and run.drill.ends_on_time
        self._deaf_until = self._context.runs.clock() + (SETTLING_AFTER_CUT_OFF if was_cut_off else SETTLING)
        self._is_new, self._has_milestone = True, bool(milestone)
        self.title.setText(title)
        self._tell("")
        self.front.display(lead.celebrating(milestone), advice)
        self.front.card.display(run)
        for key, button in self.buttons.items():
            button.setVisible(key in self._actions)
        self._turn_to(self.front)
        self._fit()
        if self.isVisible():
            self._unveil()

    def _unveil(self) -> None:
        """Once for each result, when it can first be seen."""
        if self._is_new:
            self._is_new = False
            self.front.medal.fill(self._context.settings.appearance.motion)
            announce(self, self.front.medal.lead.spoken)
            if self._has_milestone:
                self._celebrate()

    def _rating_arrived(self, news: RatingNews) -> None:
        announce(self, news.spoken)
        fell_short = self.result and self.result.judgement in (Judgement.FAILED, Judgement.NOT_FINISHED)
        if news.new_rank and not fell_short and self.front.medal.lead.mood is not Mood.POOR:
            self._celebrate()

    def _celebrate(self) -> None:
        settings, player = self._context.settings, self._context.sound.player
        if not self.front.medal.is_celebrating:
            self.front.medal.celebrate(settings.appearance.motion)
            if player and settings.sound.verdicts and self.isVisible():
                player.play(Effect.CHIPS)

    def _turn_over(self, page: QWidget) -> None:
        self._turn_to(self.front if self._pages.currentWidget() is page else page)

    def _turn_to(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self._mark_page()
        for key in _ABOUT_A_SITTING:
            self.buttons[key].setVisible(key in self._actions and page is self.details)
        if page is self.mistakes:
            self.mistakes.speak()

    def _mark_page(self) -> None:
        for key, page in self._behind.items():
            self.buttons[key].setChecked(self._pages.currentWidget() is page)

    def _tell(self, how_saving_went: str) -> None:
        self.saving.setText(how_saving_went)
        self.saving.setVisible(bool(how_saving_went))
        announce(self, how_saving_went)

    def _show_pit(self, run: Run) -> None:
        from trainer.ui.pit.dialog import PitDialog  # it brings the Lab with it

        PitDialog(self, self._context.settings, run.practice.strategy, run.practice.ledger).open()

    @property
    def _has_settled(self) -> bool:
        return self._context.runs.clock() >= self._deaf_until

    def _clicked(self, key: str) -> None:
        self._mark_page()
        # A button may have appeared under the pointer, between the two halves of a double click.
        if self._has_settled or not self.buttons[key].underMouse():
            self._actions[key]()

    def _offer(self, key: str, text: str, action: Callable[[], None], primary: bool = False) -> None:
        self._actions[key] = action
        self.buttons[key].setText(text)
        set_role(self.buttons[key], "primary" if primary else "")

    def _offer_onward(self, onward: str, passed: bool) -> None:
        if passed:
            self._offer("space", onward, self.went_on.emit, primary=True)
            self._offer("A", "Again", self.again.emit)
        else:
            self._offer("space", "Try again", self.again.emit, primary=True)
            self._offer("N", onward, self.went_on.emit)

    def _offer_step(self, step: NextStep) -> None:
        self._offer("space", "Again", self.again.emit, primary=step.drill is None)
        if step.drill:
            self._offer("N", step.label, partial(self._context.navigator.drill_wanted.emit, step.drill), primary=True)

    def _look_for_prices(self) -> None:
        """A worker prices each mistake, and may finish after the run has."""
        result = self.result
        if result and self._costs != (costs := (result.run.score.cost, result.run.score.bets_cost)):
            self._costs = costs
            self.mistakes.show_prices(result.mistakes(self._context.store))
            self.details.money.show_prices(result.run)

    def showEvent(self, event: QShowEvent) -> None:
        self._prices.start()
        self._fit()
        self._unveil()

    def hideEvent(self, event: QHideEvent) -> None:
        self._prices.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The type grows with the window, and the content keeps to the middle of a large one."""
        line = QFontMetricsF(QApplication.font()).height()
        scale = growth_for(self, _ROOM)
        self._set_type_size(scale, QApplication.font().pointSizeF())
        line, scale = line * scale, scale * zoom()
        side = round(max(16 * scale, (self.width() - _MOST_ROOM[0] * line) / 2))
        top = round(max(12 * scale, (self.height() - _MOST_ROOM[1] * line) / 2))
        self._rows.setContentsMargins(side, top, side, top)
        self._rows.setSpacing(round(8 * scale))
        on_foot = [self.buttons[key] for key in self._actions if key not in _ABOUT_A_SITTING]
        needed = sum(button.width_needed(with_cap=True) + 8 * scale for button in on_foot)
        for button in on_foot:
            button.show_cap(needed <= self.width() - 2 * side)
        self.front.arrange()
        self.details.arrange(self.width() - 2 * side, round(line))

    def _set_type_size(self, scale: float, points: float) -> None:
        if (scale, points) != self._scale:
            self._scale = scale, points
            self.setStyleSheet(stylesheet(scale, points))
