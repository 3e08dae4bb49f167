"""Shows a run, and feeds it the keys and the time."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.counting.strategy import Strategy
from trainer.drills.picture import Notice, Picture
from trainer.drills.script import Ask, Drill, Show, Wait
from trainer.game.hand import PLAYS, Action
from trainer.game.scene import Scene
from trainer.game.signals import signal
from trainer.library.own_game import game_mismatch
from trainer.practice.pricing import Mistake
from trainer.practice.run import GO, Run
from trainer.practice.score import Feedback
from trainer.ui.context import Context
from trainer.ui.gate import ChartGate
from trainer.ui.jobs import Jobs
from trainer.ui.paint.stage import Stage
from trainer.ui.practice.bar import KEYPAD, AnswerBar, Offer
from trainer.ui.practice.report import save_report
from trainer.ui.why import WhyPanel
from trainer.ui.widgets import KeyButton, Panel, label

_NAMED = {
    Qt.Key.Key_Space: "space",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
    Qt.Key.Key_Backspace: "backspace",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Escape: "escape",
}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_CAPS = {"space": "Space", "enter": "Enter", "left": "←", "right": "→", "up": "↑", "down": "↓", "-": "−"}
REFRESH_MS = 100  # for the clocks on show


class RunView(QWidget):
    left = Signal()  # the user wants to go back
    finished = Signal()  # before the result is shown, so that `onward` can still be set
    went_on = Signal()
    onward = ""  # the label of the result's button that leads on, if anything follows

    def __init__(self, context: Context, drill: Drill[Any], can_leave: bool = True) -> None:
        super().__init__()
        self.context, self.drill = context, drill
        self.run: Run | None = None
        self.stage, self.bar = Stage(), AnswerBar()
        self.title, self.status, self.warning = label("", "heading"), label("", "muted"), label("", "warn")
        self.gate, self.prices = (
            ChartGate(context.settings, lambda: context.runs.setup_for(self.drill) if self.drill.uses_chart else None),
            Jobs(self),
        )
        self.why: WhyPanel | None = None
        self._middle = QStackedWidget()
        self._middle.addWidget(self.stage)
        self._can_leave = can_leave
        self._begun_with: object = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.stage.painted.connect(self._painted)
        self.bar.pressed.connect(self.press)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(drill.title)
        self.title.setWordWrap(False)
        self.status.setWordWrap(False)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.warning.setContentsMargins(16, 0, 16, 4)
        self.head = QHBoxLayout()
        self.head.setContentsMargins(16, 6, 16, 6)
        self.head.setSpacing(4)
        self.head.addWidget(self.title)
        self.head.addSpacing(10)
        self.head.addWidget(self.status, 1)
        self._escape = self.add_key("escape", "Esc", "Pause")
        self._why_key = self.add_key("W", "W", "Why?")
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        rows.addLayout(self.head)
        rows.addWidget(self.warning)
        rows.addWidget(self.gate)
        self._help: QWidget | None = None
        self._beside = QHBoxLayout()
        self._beside.addWidget(self._middle, 1)
        rows.addLayout(self._beside, 1)
        rows.addWidget(self.bar)

    def add_key(self, key: str, cap: str, text: str) -> KeyButton:
        button = KeyButton(cap, text)
        button.clicked.connect(lambda: self.press(key))
        self.head.insertWidget(3, button)
        return button

    def set_help(self, widget: QWidget | None) -> None:
        """Stands a widget beside the cards. The one that it replaces is deleted."""
        if self._help is not None and self._help is not widget:
            self._help.hide()
            self._help.deleteLater()
        self._help = widget
        if widget is not None:
            self._beside.addWidget(widget)

    def open(self, drill: Drill[Any]) -> None:
        """Ready to start."""
        self.drill, self.run = drill, None
        self.gate.when_ready(self.refresh)
        self.setAccessibleName(drill.title)
        self.refresh()

    def start(self) -> None:
        self.run = None
        self.gate.when_ready(self._begin)
        self.refresh()

    def _begin(self) -> None:
        self.bar.prepare_keypad()
        self.run = self.context.runs.start(self.drill)
        self._begun_with = self._grading()
        if not self.isVisible() and self.window().isVisible():
            self.pause()
        self.refresh()

    def press(self, key: str) -> None:
        run = self.run
        if run is None or run.step is None:
            if key == "space" or (key == "enter" and run is None):
                self.start()
            elif key == "P" and run and run.report:
                self.bar.show_feedback(save_report(self, self.drill.title, run.practice.strategy.rules, run.report))
            elif key == "escape" and self.gate.jobs.busy:
                self.gate.cancel()
            elif key == "escape" and self._can_leave:
                self.left.emit()
            return
        if key == "W" and not self._explaining:
            self._explain(run)
        elif key == "escape" or key == "W":
            run.resume() if run.paused else run.pause()
        elif key == "E" and run.paused:
            run.finish()
        else:
            run.press(key)
        self._moved_on()

    def pause(self) -> None:
        # Between rounds, with a bare felt, there is nothing to hide and no clock to stop.
        if self.run and not self.run.waits_for_bet:
            self.run.pause()
            self.refresh()

    def refresh(self) -> None:
        run, system = self.run, self.context.settings.setup.system
        if not (run and run.paused):
            self._middle.setCurrentWidget(self.stage)
        self._why_key.setVisible(bool(run and run.step and run.last_play))
        self.title.setText(self.drill.title)
        self.warning.setText(_chart_warning(run.practice.strategy) if run else "")
        self.warning.setVisible(bool(self.warning.text()))
        self.stage.motion = self.context.settings.appearance.motion
        running = bool(run and run.step)
        self._escape.setText("Pause" if running else "Back")
        self._escape.setVisible(running or self._can_leave)
        if run is None:
            primer = self.drill.primer(system, self.context.settings.betting) if self.drill.primer else ()
            lines = (self.drill.about, *primer)
            self.stage.show_picture(Picture(Notice(self.drill.title, lines)))
            self.bar.show_feedback(Feedback())
            self.bar.show_question("", None, [("space", "Space", "Start")])
        else:
            if isinstance(run.step, Show):
                self.stage.motion_ms = min(220, round(0.6 * run.step.ms))
            self.stage.show_picture(self.picture_of(run))
            self.bar.show_feedback(run.feedback)
            self.bar.show_question(*self.question_of(run), _signals(run))
        self._wind_clocks()

    def picture_of(self, run: Run) -> Picture:
        return run.picture

    def question_of(self, run: Run) -> tuple[str, str | None, Sequence[Offer]]:
        return _question(run)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _NAMED.get(Qt.Key(event.key())) or event.text().upper().replace("−", "-")
        if not key or event.modifiers() & _COMMAND:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() or (key in ("up", "down", "backspace") and self._typing):
            self.press(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if self.run and (self.run.paused or isinstance(self.run.step, Wait)):
            self.press(GO[0])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.pause()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_settings()

    def follow_settings(self) -> None:
        """A run must not go on grading by a game, a chart or a ramp that the user has left."""
        if self.run and self.run.step and self._begun_with != self._grading():
            self.open(self.drill)

    def _grading(self) -> object:
        settings = self.context.settings
        return settings.setup, settings.leniency, settings.betting

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    @property
    def _typing(self) -> bool:
        run = self.run
        return bool(run and not run.paused and isinstance(run.step, Ask) and not run.step.keys)

    @property
    def _explaining(self) -> bool:
        return self._middle.currentWidget() is not self.stage

    def _explain(self, run: Run) -> None:
        graded = run.ask_why()
        if graded is None or graded.play is None:
            return
        if self.why is None:
            self.why = WhyPanel()
            panel = Panel()
            panel.body.addWidget(self.why)
            self._middle.addWidget(panel)
        chosen = None if graded.reply.value is None else Action(str(graded.reply.value))
        self.why.show_play(run.practice.strategy, graded.play, chosen)
        self._middle.setCurrentIndex(1)

    def _price(self, run: Run, mistake: Mistake) -> None:
        def done(cost: float) -> None:
            run.priced(mistake, cost)
            if run is self.run:
                self.bar.show_feedback(run.feedback)

        self.prices.add(lambda _: mistake.cost(), done, lambda _: None)  # with too few cards left there is no price

    def _painted(self) -> None:
        if self.run:
            self.run.painted()

    def tick(self) -> None:
        if self.run and self.run.step:
            step = self.run.step
            self.run.tick()
            self._wind_clocks() if self.run.step is step else self._moved_on()

    def _moved_on(self) -> None:
        self.refresh()
        while self.run and self.run.unpriced:
            self._price(self.run, self.run.unpriced.pop(0))
        if self.run and self.run.step is None:
            self.finished.emit()

    def _wind_clocks(self) -> None:
        run = self.run
        self.status.setText(run.status if run else "")
        left = run.time_left() if run else None
        limit_ms = run.step.limit_ms if run and isinstance(run.step, Ask) else 0
        self.bar.show_time_left(1000 * left / limit_ms if limit_ms and left is not None else None)
        if run and run.step and not run.paused and (left is not None or run.practice.options.minutes):
            self._timer.start(REFRESH_MS if left is None else max(0, min(REFRESH_MS, math.ceil(1000 * left))))
        else:
            self._timer.stop()


def _chart_warning(strategy: Strategy) -> str:
    return sentences(strategy.rounding_mismatch(), game_mismatch(strategy.chart, strategy.rules))


def _signals(run: Run) -> dict[str, str]:
    """By key, at the table."""
    step = run.step
    if run.paused or not isinstance(step, Ask) or not isinstance(scene := step.picture.subject, Scene):
        return {}
    playing = (box for box in scene.boxes if any(hand.active for hand in box.hands))
    in_hand = scene.rules.face_down and all(len(box.hands) <= scene.rules.differences.hands_per_box for box in playing)
    return {key.key: signal(Action(key.value), in_hand) for key in step.keys if key.value in PLAYS}


def _question(run: Run) -> tuple[str, str | None, Sequence[Offer]]:
    step = run.step
    if step is None:
        again = ("space", "Space", "Again")
        return "", None, [("P", "P", "Save the report as PDF"), again] if run.report else [again]
    if run.paused:
        return "Paused", None, [("E", "E", "End and see the summary"), ("space", "Space", "Go on")]
    if isinstance(step, Show):
        return "", None, []
    if isinstance(step, Wait):
        return step.prompt, None, [("space", "Space", "Go on")]
    if step.keys:
        return step.prompt, None, [(key.key, _CAPS.get(key.key, key.key), key.label) for key in step.keys]
    if step.default is not None:
        return (
            step.prompt,
            run.entry.text,
            [("down", "↓", "Less"), ("up", "↑", "More"), ("space", "Space", step.submit)],
        )
    return step.prompt, run.entry.text, [*KEYPAD, ("enter", "Enter", step.submit)]
