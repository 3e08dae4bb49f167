"""The sound of a run's view, and the keys of an eyes-free drill."""

import sys
from dataclasses import replace
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from trainer.audio.cues import Effect
from trainer.audio.narration import of_digits
from trainer.audio.narrator import GO_ON, GO_ON_BY_VOICE, Narrator, Wanted, card_ms
from trainer.drills.asking import KEYS
from trainer.drills.script import Ask, Drill, Show
from trainer.drills.skills import Skill
from trainer.drills.spoken import Listening
from trainer.drills.sprints.contest import Contest
from trainer.practice.entry import CLEAR_KEY, NUMBER_KEYS
from trainer.practice.number_pad import LOST_ENTRY, REPEAT_KEY, STOP_KEY, digits_for
from trainer.practice.run import LOST_KEY, Run
from trainer.ui.context import Context
from trainer.ui.gate import ChartGate
from trainer.ui.widgets import KeyButton, label

EYES_FREE_KEY = "Y"
_WITHOUT_NUM_LOCK = {
    Qt.Key.Key_Insert: "0",
    Qt.Key.Key_End: "1",
    Qt.Key.Key_Down: "2",
    Qt.Key.Key_PageDown: "3",
    Qt.Key.Key_Left: "4",
    Qt.Key.Key_Clear: "5",
    Qt.Key.Key_Right: "6",
    Qt.Key.Key_Home: "7",
    Qt.Key.Key_Up: "8",
    Qt.Key.Key_PageUp: "9",
    Qt.Key.Key_Delete: ".",
}
_NUMBERS = "Type your answer on the number pad."
_COUNTS = f"{_NUMBERS} If you lost the count, press the point and then Enter."
_DIVISIONS = f"{_NUMBERS} You are told the decks left, so these answers do not count toward your level."
_PLAYS = "Press 1 to hit, 2 to stand, 3 to double, 4 to split, 5 to surrender or rescue, 6 to insure or 0 to decline."
_HOW_TO_ANSWER = {Skill.PLAY: _PLAYS, Skill.RUNNING_COUNT: _COUNTS, Skill.TRUE_COUNT: _DIVISIONS}
_OTHER_KEYS = "Enter goes on, * repeats and erases, / pauses, and a second / stops."


class SoundedView(Protocol):
    context: Context
    drill: Drill[Any]
    run: Run | None
    gate: ChartGate

    def add_key(self, key: str, cap: str, text: str) -> KeyButton: ...
    def isVisible(self) -> bool: ...
    def isActiveWindow(self) -> bool: ...


class RunSound:
    def __init__(self, view: SoundedView) -> None:
        self._view = view
        self._sound, self._settings = view.context.sound, view.context.settings
        self._narrator: Narrator | None = None
        self._said_ready = False
        self.awaits_words = False  # the microphone does, so the casino is quiet
        self.button = view.add_key(EYES_FREE_KEY, EYES_FREE_KEY, "Eyes-free")
        self.button.setToolTip("Do this drill by ear, with one hand on the number pad.")
        self.hint = label("", "muted")
        self.hint.setContentsMargins(12, 0, 12, 4)
        self.hint.hide()

    @property
    def is_offered(self) -> bool:
        """Not in a lesson or a test, nor where all that is left to ask is a tray."""
        drill = self._view.drill
        return drill.eyes_free and not (drill.aided or drill.pass_mark is not None or self._asks_only_a_tray)

    @property
    def _asks_only_a_tray(self) -> bool:
        drill = self._view.drill
        return drill.eyes_free and Skill.TRAY in drill.skills and self._settings.setup.system.divisor is None

    @property
    def on_the_pad(self) -> bool:
        return self.is_offered and self._settings.sound.eyes_free

    @property
    def about(self) -> str:
        drill = self._view.drill
        has_no_tray = self.on_the_pad and Skill.TRUE_COUNT in drill.skills
        return "Divide the running count by the decks left." if has_no_tray else drill.about

    def listening(self) -> Listening:
        wanted = self._wanted()
        if wanted is None or not wanted.speech:
            # A device that is still opening will be ready in time to repeat the question.
            return Listening(eyes_free=self.on_the_pad and self._sound.jobs.busy)
        return Listening(card_ms(wanted.speaker, self._settings.setup.system), wanted.eyes_free)

    def follow(self) -> None:
        run = self._view.run
        self._show_controls()
        heard = self._wanted() if self._view.isVisible() else None
        is_going = bool(run and run.step and not run.paused) and not self.awaits_words
        self._sound.want_noise(self, is_going and heard is not None and self._view.isActiveWindow())
        if run is None:
            self._narrator = None
            is_ready = bool(heard and heard.eyes_free) and not self._view.gate.jobs.busy
            if heard and is_ready and not self._said_ready:
                heard.speaker.say(("ready", *GO_ON))
            self._said_ready = is_ready
            return
        if self._narrator is None or self._narrator.run is not run:
            self._narrator, self._said_ready = Narrator(run), False
        self._narrator.go_on = GO_ON_BY_VOICE if self._sound.microphone.is_on else GO_ON
        self._narrator.follow(heard)

    def stop(self) -> None:
        self._said_ready = False
        self._sound.want_noise(self, False)
        if self._sound.player:
            self._sound.player.hush()

    def say_again(self) -> None:
        if player := self._sound.player:
            player.hush()
            self._narrator.repeat(player) if self._view.run and self._narrator else player.say(("ready", *GO_ON))

    def pad_digit(self, event: QKeyEvent) -> str:
        """With shut eyes nobody knows whether Num Lock is on. A Mac has none, and counts its arrows as the pad's."""
        is_pad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier and sys.platform != "darwin"
        return _WITHOUT_NUM_LOCK.get(Qt.Key(event.key()), "") if is_pad and self.on_the_pad else ""

    def take(self, key: str) -> str:
        """The key that the view is to act on, which is empty if it was dealt with here."""
        run = self._view.run
        if key == EYES_FREE_KEY and self.is_offered:
            self._toggle()
            return ""
        if not self.on_the_pad:
            return key
        if key == REPEAT_KEY:
            return self._repeat(run)
        if run is None:
            return key
        if run.step is None:
            return "space" if key == "enter" else key
        if key == STOP_KEY:
            return "E" if run.paused else "escape"
        if isinstance(run.step, Show) and run.step.about_verdict and key in NUMBER_KEYS:
            return ""  # unseen, it would become part of the next answer
        return self._answer(run, run.step, key) if isinstance(run.step, Ask) and not run.paused else key

    def _answer(self, run: Run, ask: Ask, key: str) -> str:
        player = self._sound.player
        if key == "enter" and ask.about_count and run.entry.text == LOST_ENTRY:
            return LOST_KEY
        if key == "enter" and run.entry.number is None and not run.is_listening:
            return self._repeat(run)  # silence would leave the user wondering what is wanted
        if ask.keys and key in digits_for(ask):
            return KEYS[digits_for(ask)[key]].key
        if player and ask.keys and key in NUMBER_KEYS:
            player.hush()
            player.say(of_digits(ask))
        elif player and key in NUMBER_KEYS:
            player.play(Effect.KEY)
        return key

    def _repeat(self, run: Run | None) -> str:
        """The pad has no Backspace, so this also rubs out what was typed."""
        if run and isinstance(run.step, Show) and not run.paused:
            return ""
        self.say_again()
        return CLEAR_KEY if run and isinstance(run.step, Ask) else ""

    def _toggle(self) -> None:
        options = self._settings.sound
        self.stop()
        self._settings.set_sound(replace(options, eyes_free=not options.eyes_free))
        if self.on_the_pad and self._sound.trouble:
            self._sound.look_again()

    def _wanted(self) -> Wanted | None:
        player, options, drill = self._sound.player, self._settings.sound, self._view.drill
        if player is None:
            return None
        speaks = options.speaks and drill.spoken and not isinstance(drill, Contest)
        return Wanted(
            player, options.cards, options.verdicts, speaks or self.on_the_pad, self.on_the_pad, options.speaks
        )

    def _show_controls(self) -> None:
        self.button.setVisible(self.is_offered)
        self.button.setText("Leave eyes-free" if self.on_the_pad else "Eyes-free")
        self.hint.setText(self._advice())
        self.hint.setHidden(not self.hint.text())

    def _advice(self) -> str:
        if self._settings.sound.eyes_free and self._asks_only_a_tray:
            return "With your count this drill asks only about the tray, so it cannot be done by ear."
        if not self.on_the_pad:
            return ""
        if not self._settings.sound.gain:
            return "The sound is muted, so the questions are only on the screen. Press F8 to hear them."
        if self._sound.trouble:
            return f"{self._sound.trouble} The questions are only on the screen."
        if self._sound.microphone.is_on:
            return ""
        answers = next((_HOW_TO_ANSWER[each] for each in self._view.drill.skills if each in _HOW_TO_ANSWER), _NUMBERS)
        return f"{answers}\n{_OTHER_KEYS}"
