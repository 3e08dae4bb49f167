"""Shows a run, and feeds it the keys and the time."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QStackedLayout, QStackedWidget, QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.counting.strategy import Strategy
from trainer.drills.picture import Notice, Picture
from trainer.drills.script import Ask, Drill, Report, Show, Wait
from trainer.drills.skills import Skill
from trainer.game.hand import Action
from trainer.game.scene import Scene
from trainer.library.own_game import game_mismatch
from trainer.library.sides import sides_for
from trainer.practice.ambiguous_keys import SIX_OR_MINUS, WAS_A_PLUS
from trainer.practice.number_pad import with_digits
from trainer.practice.offers import START, Offer, offers_for
from trainer.practice.pricing import Mistake, prepare_bet_prices
from trainer.practice.result.outcome import RunResult
from trainer.practice.run import GO, Run
from trainer.practice.score import Feedback
from trainer.readiness.scoring import prepare_pricing
from trainer.ui.announcing import announce, is_heard
from trainer.ui.context import Context
from trainer.ui.gate import ChartGate
from trainer.ui.jobs import Jobs
from trainer.ui.keyboard import PlusKey, typed
from trainer.ui.paint.description import as_sentences, describe
from trainer.ui.paint.stage import Stage
from trainer.ui.paint.subjects import LIGHTS
from trainer.ui.practice.backdrop import Backdrop
from trainer.ui.practice.bar import AnswerBar, Prompt, prompt_of
from trainer.ui.practice.commentary import Commentary, OnShow
from trainer.ui.practice.head import RunHead
from trainer.ui.practice.result.screen import ResultScreen
from trainer.ui.practice.run_sound import RunSound
from trainer.ui.practice.run_voice import MICROPHONE_KEY, RunVoice
from trainer.ui.theme import zoomed
from trainer.ui.why import WhyPanel
from trainer.ui.widgets import KeyButton, Panel, label, scrolling

_NAMED = {
    Qt.Key.Key_Space: "space",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
    Qt.Key.Key_Backspace: "backspace",
    Qt.Key.Key_Delete: "delete",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Escape: "escape",
    Qt.Key.Key_F9: MICROPHONE_KEY,
}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_WIDEST = 1180  # of the panel that explains a play
REFRESH_MS = 50  # for the clocks on show
# Shown until a spoken question ends, since its time starts there and reading it would give a head start.
_LISTEN = Picture(Notice("Listen", ("The question appears when the dealer has finished.",)))
_JUDGING = Picture(Notice("That was the last round", ("Working out what your answers come to in money…",)))
_PLAY_SKILLS = {Skill.PLAY, Skill.INSURANCE, Skill.SWITCH}


class RunView(QWidget):
    left = Signal()  # the user wants to go back
    finished = Signal()  # before the result is shown, so that `onward` can still be set
    went_on = Signal()
    onward = ""  # the label of the result's button that leads on, if anything follows
    milestone = ""  # a sentence for the result to celebrate

    def __init__(self, context: Context, drill: Drill[Any], can_leave: bool = True) -> None:
        super().__init__()
        self._plus_key = PlusKey()
        self.context, self.drill = context, drill
        self.run: Run | None = None
        self.stage = Stage(has_cloth=False)
        self.bar = AnswerBar()
        self.head = RunHead()
        self.warning = label("", "warn")
        self.gate = ChartGate(
            context.settings, lambda: context.runs.setup_for(self.drill) if self.drill.uses_chart else None
        )
        self.prices = Jobs(self)
        self._reports = Jobs(self)
        self.why: WhyPanel | None = None
        self.result: ResultScreen | None = None  # made when the first run ends
        self._help: QWidget | None = None
        self._can_leave = can_leave
        self._begun_with: object = None
        self._veiled = False
        self._hurry = ""  # as it is on show
        self._rehearsed: Show | None = None
        self._commentary = Commentary()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.stage.painted.connect(self._painted)
        self.stage.spot_clicked.connect(self.press)
        self.bar.pad.pressed.connect(self.press)
        self.bar.remarked.connect(self._announce_remark)
        self.bar.reason.linkActivated.connect(self._stop_for_a_term)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(drill.title)
        self._escape = self.add_key("escape", "Esc", "Pause")
        self._why_key = self.add_key("W", "W", "Why?")
        self.sound = RunSound(self)
        self.voice = RunVoice(self)
        context.sound.changed.connect(self._follow_sound)
        self._lay_out()
        self._follow_with_sound()  # only now, since a widget that is shown without a parent opens as a window

    def _lay_out(self) -> None:
        self.warning.setContentsMargins(16, 0, 16, 4)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.stage)
        self._backdrop = Backdrop(self._middle, self.bar)
        self._beside = QHBoxLayout()
        self._beside.addWidget(self._backdrop, 1)
        self._playing = QWidget()
        rows = self.rows = QVBoxLayout(self._playing)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        for each in (self.head, self.sound.hint, self.voice.line, self.warning, self.gate):
            rows.addWidget(each)
        rows.addLayout(self._beside, 1)
        self._screens = QStackedLayout(self)
        self._screens.addWidget(self._playing)

    def add_key(self, key: str, cap: str, text: str, at_the_end: bool = False) -> KeyButton:
        button = self.head.add_button(cap, text, at_the_end)
        button.clicked.connect(lambda: self.press(key))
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
        self._drop_run()
        self.drill = drill
        self._commentary = Commentary()
        self.gate.when_ready(self.refresh, needs_indices=drill.uses_indices)
        self.refresh()

    def start(self) -> None:
        self._drop_run()
        self.gate.when_ready(self._begin, needs_indices=self.drill.uses_indices)
        self.refresh()

    def _drop_run(self) -> None:
        if self.run:
            self.run.log_what_waits()
        self.run = None

    def _begin(self) -> None:
        run = self.run = self.context.runs.start(self.drill, self.sound.listening)
        run.defers_slow_report = True
        self._commentary = Commentary()
        self._begun_with = self._grading()
        if Skill.BET in self.drill.skills and Skill.COUNTDOWN not in self.drill.skills:  # it would slow a timed deck
            self.prices.add(partial(prepare_bet_prices, run.practice.strategy), lambda _: None, lambda _: None)
        if self.drill.slow_report:
            self.prices.add(partial(prepare_pricing, self.context.settings.table), lambda _: None, lambda _: None)
        if not self.isVisible() and self.window().isVisible():
            self.pause()
        self._moved_on()

    def press(self, key: str) -> None:
        run = self.run
        key = self.voice.take(key)
        if not key or not (key := self.sound.take(key)):
            return
        if run is None:
            self._press_before_the_start(key)
            return
        if run.step is None:
            if not run.awaits_report:
                self._result_screen().press(key)
            return
        if key == "W" and not self._explaining:
            self._explain(run)
        elif key == "escape" or key == "W":
            if run.paused:
                run.resume()
            else:
                run.pause()
        elif key == "E" and run.paused:
            run.finish()
        else:
            run.press(key)
        self._moved_on()

    def _press_before_the_start(self, key: str) -> None:
        if key in GO:
            self.start()
        elif key == "escape" and self.gate.jobs.busy:
            self.gate.cancel()
        elif key == "escape" and self._can_leave:
            self.left.emit()

    def pause(self) -> None:
        # Between rounds, with a bare felt, there is nothing to hide and no clock to stop.
        if self.run and self.run.step and not self.run.waits_for_bet:
            self.run.pause()
            self.refresh()

    def _stop_for_a_term(self) -> None:
        """Where no clock runs, the cards stay on show beside the explanation."""
        if self.run and (self.run.clock_face or not isinstance(self.run.step, Wait)):
            self.pause()

    def refresh(self) -> None:
        run = self.run
        self._follow_with_sound()
        if run and run.step is None:
            return
        if self._screens.currentWidget() is not self._playing:
            if self.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()
            self._screens.setCurrentWidget(self._playing)
        if self.stage.hasFocus():  # a reader would say each new description of it, and so every card twice
            self.setFocus()
        if not (run and run.paused):
            self._middle.setCurrentWidget(self.stage)
        self._why_key.setVisible(not _PLAY_SKILLS.isdisjoint(self.drill.skills))
        self._why_key.setEnabled(bool(run and run.last_play))
        self.head.title.setText(self.drill.title)
        name = f"{self.drill.title}, paused" if run and run.paused else self.drill.title
        if name != self.accessibleName():
            self.setAccessibleName(name)
        self.warning.setText(_chart_warning(run.practice.strategy) if run else "")
        self.warning.setVisible(bool(self.warning.text()))
        self.stage.motion = self.context.settings.appearance.motion
        self._escape.setText("Pause" if run else "Back")
        self._escape.setVisible(bool(run) or self._can_leave)
        if run:
            self._show_step(run)
        else:
            self._show_introduction()
        self._backdrop.set_under_a_table(isinstance(self.stage.picture.subject, Scene))
        self._wind_clocks()
        self._announce()

    def _announce(self) -> None:
        """What comes up during a pause, or while the dealer speaks, is said once it is on show."""
        run, picture = self.run, self.stage.picture
        if not is_heard(self) or (run and (run.step is None or run.paused or self._veiled)):
            return
        if run:
            now = OnShow(picture, self._prompt(run), run.feedback, self._offers(run), run.step, len(run.score.answers))
        else:
            now = OnShow(picture, Prompt(hint=self.sound.about), Feedback(), [START])
        self.stage.setAccessibleName(now.prompt.text or "Table")
        announce(self, self._commentary.follow(now))

    def _announce_remark(self) -> None:
        if self.run and self.bar.feedback is self.run.feedback:
            self._announce()
        else:
            announce(self, self._commentary.remark(self.bar.feedback))

    def _show_introduction(self) -> None:
        settings = self.context.settings
        primer = self.drill.primer(settings.setup.system, settings.betting) if self.drill.primer else ()
        if self.drill.opening:
            self.stage.show_picture(
                self.drill.opening(settings.setup.rules, settings.betting, sides_for(settings.setup))
            )
        else:
            self.stage.show_picture(Picture(Notice(self.drill.title, tuple(primer))))
        self.stage.show_verdict(None)
        self.bar.show_words(Prompt(hint=self.sound.about), Feedback())
        self.bar.pad.show_offers(with_digits([START]) if self.sound.on_the_pad else [START])

    def _show_step(self, run: Run) -> None:
        if isinstance(run.step, Show):
            self.stage.motion_ms = min(220, round(0.6 * run.step.ms))
        self._veiled = run.is_listening and isinstance(run.step, Ask) and run.step.stated is not None
        self._hurry = run.hurry
        self.stage.show_picture(_LISTEN if self._veiled else run.picture)
        self.stage.show_verdict(None if run.paused else run.judged)
        self.bar.show_words(self._prompt(run), run.feedback)
        self.bar.pad.show_offers(self._offers(run))

    def _prompt(self, run: Run) -> Prompt:
        return self.voice.prompt(prompt_of(run))

    def _offers(self, run: Run) -> Sequence[Offer]:
        return self.voice.offers(self.offers_of(run))

    def _result_screen(self) -> ResultScreen:
        if self.result is None:
            self.result = ResultScreen(self.context)
            self.result.again.connect(self.start)
            self.result.left.connect(self._leave_result)
            self.result.went_on.connect(self.went_on)
            self._screens.addWidget(self.result)
        return self.result

    def _leave_result(self) -> None:
        if self._can_leave:
            self.left.emit()
        else:
            self.open(self.drill)

    def offers_of(self, run: Run) -> Sequence[Offer]:
        return with_digits(offers_for(run)) if self.sound.on_the_pad else offers_for(run)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = self.sound.pad_digit(event) or _NAMED.get(Qt.Key(event.key())) or typed(event)
        if self._plus_key.was_a_plus(event) and self.run:
            self.run.press(WAS_A_PLUS)
        if key == SIX_OR_MINUS and self.run and isinstance(self.run.step, Ask) and self.run.step.keys:
            key = "6"
        if not key or key == "?" or event.modifiers() & _COMMAND:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() or (key in ("up", "down", "backspace") and self._typing):
            self.press(key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the cards goes on. One that fell through a disabled button does not."""
        self.setFocus()
        run = self.run
        on_the_cards = self.stage.rect().contains(self.stage.mapFrom(self, event.position().toPoint()))
        if run is None or not on_the_cards or self._explaining:
            return
        if run.paused or isinstance(run.step, Wait) or (isinstance(run.step, Ask) and run.step.only_goes_on):
            self.press(GO[0])

    def event(self, event: QEvent) -> bool:
        # Only the window itself is sent ActivationChange.
        if event.type() in (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate):
            self.voice.is_away = event.type() == QEvent.Type.WindowDeactivate
            if self.voice.is_away:
                self.pause()
            self._follow_sound()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.context.navigator.run_shown.emit(self, True)
        self.follow_settings()
        self.context.sound.open()
        self.voice.come_into_sight()
        self._follow_with_sound()
        QTimer.singleShot(0, self, self._announce)  # after the focus has come, at which a reader breaks off

    def _follow_with_sound(self) -> None:
        self.voice.follow()
        self.sound.follow()

    def _follow_sound(self) -> None:
        if self.isVisible():
            self.refresh()

    def follow_settings(self) -> None:
        """A run must not go on grading by a game, a chart or a ramp that the user has left."""
        if self.run and self.run.step and self._begun_with != self._grading():
            self.open(self.drill)

    def _grading(self) -> object:
        settings = self.context.settings
        return settings.setup, settings.leniency, settings.betting

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.navigator.run_shown.emit(self, False)
        self.sound.stop()
        self.voice.follow()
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
            self._middle.addWidget(scrolling(_centred(panel)))
        chosen = None if graded.reply.value is None else Action(str(graded.reply.value))
        self.why.show_play(run.practice.strategy, graded.play, chosen)
        self._middle.setCurrentIndex(1)
        announce(self, as_sentences(each.text() for each in self.why.findChildren(QLabel) if each.isVisible()))

    def _price(self, run: Run, mistake: Mistake) -> None:
        def done(cost: float) -> None:
            run.priced(mistake, cost)
            if run is self.run and run.step:
                self.bar.show_feedback(run.feedback)

        self.prices.add(mistake.cost, done, lambda _: None)  # with too few cards left there is no price

    def _painted(self) -> None:
        if self.run is None:
            return
        self.run.painted()
        step = self.run.step
        if isinstance(step, Show) and step.leads_to and step is not self._rehearsed:
            self._rehearsed = step
            self.stage.rehearse(step.leads_to)

    def tick(self) -> None:
        if self.run and self.run.step:
            step = self.run.step
            self.run.tick()
            is_still = self.run.step is step and (self.run.is_listening or not self._veiled)
            if is_still and self.run.hurry == self._hurry:
                self._wind_clocks()
            else:
                self._moved_on()

    def heard(self) -> None:
        """Something was said, which may have moved the run."""
        if self.run:
            self._moved_on()

    def _moved_on(self) -> None:
        self.refresh()
        while self.run and self.run.unpriced:
            self._price(self.run, self.run.unpriced.pop(0))
        run = self.run
        if run and run.step is None:
            self._timer.stop()
            if run.awaits_report:
                self._write_report(run)
                return
            self.finished.emit()
            if run is self.run:
                self._result_screen().show_run(run, self.onward, self.milestone)
                self._screens.setCurrentWidget(self._result_screen())

    def _write_report(self, run: Run) -> None:
        def done(report: Report | None) -> None:
            run.report = report
            if run is self.run:
                self._moved_on()
            else:  # the user has gone on to something else, and Progress must still learn how it ended
                RunResult(run).save(self.context.store)

        self.stage.show_picture(_JUDGING)
        announce(self, describe(_JUDGING))
        self.bar.show_words(Prompt(), Feedback())
        self.bar.pad.show_offers([])
        self._reports.add(lambda _: run.write_report(), done, lambda why: done(Report("Not judged", (why,), ())))

    def _wind_clocks(self) -> None:
        run = self.run
        if run is None:
            self.head.show_progress("", None)
            self.bar.show_time("", None)
            self.stage.show_lights(None)
            self._timer.stop()
            return
        step, left, clock = run.step, run.time_left(), run.clock_face
        share_left = lit = None
        is_patient = isinstance(step, Ask) and step.hurry is not None and not self._hurry
        if left is not None and isinstance(step, Ask) and not is_patient:
            share_left = min(max(0, 1000 * left / (step.limit_ms - (step.hurry.after_ms if step.hurry else 0))), 1)
        elif left is not None and isinstance(step, Show) and step.leads_to:
            lit = 1 + int(LIGHTS * (1 - 1000 * left / (run.duration_ms() or step.ms)))
        self.head.show_progress(run.status, run.progress)
        self.bar.show_time(clock, share_left)
        self.stage.show_lights(lit)
        if step and not run.paused and (left is not None or clock or self._veiled or is_patient):
            if left is not None and isinstance(step, Ask):
                left = None if run.is_held else left + run.patience
            self._timer.start(REFRESH_MS if left is None else max(0, min(REFRESH_MS, math.ceil(1000 * left))))
        else:
            self._timer.stop()


def _centred(panel: QWidget) -> QWidget:
    panel.setMaximumWidth(zoomed(_WIDEST))
    sheet = QWidget()
    QHBoxLayout(sheet).addWidget(panel)
    return sheet


def _chart_warning(strategy: Strategy) -> str:
    return sentences(strategy.rounding_mismatch(), game_mismatch(strategy.chart, strategy.rules))
