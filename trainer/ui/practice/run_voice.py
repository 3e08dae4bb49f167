"""Spoken answers in a run's view: the switch, the line that shows that it listens, and the read-back."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.audio.words import Words
from trainer.drills.script import Ask, Wait
from trainer.practice.entry import CLEAR_KEY
from trainer.practice.offers import ASIDE, ONWARD, Offer
from trainer.practice.run import Run
from trainer.ui.context import Context
from trainer.ui.icons import SIDE, Tool, icon_for
from trainer.ui.practice.bar import Prompt
from trainer.ui.practice.run_sound import RunSound
from trainer.ui.theme import colors, zoomed
from trainer.ui.widgets import KeyButton, label

if TYPE_CHECKING:  # the first frame needs no numpy
    from trainer.audio.hearing.dialogue import Attempt, Dialogue
    from trainer.audio.hearing.recogniser import Heard
    from trainer.audio.hearing.utterances import Began, Ended

MICROPHONE_KEY = "F9"
NOTICING = 0.25  # seconds that it can take to learn that somebody has begun to speak
_NO, _YES = Offer(CLEAR_KEY, "No", ASIDE, "Del"), Offer("enter", "Yes", ONWARD, "Enter", primary=True)
_BARS, _QUIETEST_DB, _DB_A_BAR = 5, -56, 8


class VoicedView(Protocol):
    context: Context
    run: Run | None
    sound: RunSound

    def add_key(self, key: str, cap: str, text: str) -> KeyButton: ...
    def isVisible(self) -> bool: ...
    def press(self, key: str) -> None: ...
    def heard(self) -> None: ...


class Meter(QWidget):
    """A microphone, and bars that rise with what it hears."""

    _lit = 0

    def show_level(self, level: float) -> None:
        lit = math.ceil((20 * math.log10(level + 1e-9) - _QUIETEST_DB) / _DB_A_BAR)
        if (lit := min(max(lit, 0), _BARS)) != self._lit:
            self._lit = lit
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(zoomed(2 * SIDE + 4), zoomed(SIDE))

    def paintEvent(self, event: QPaintEvent) -> None:
        def pen(colour: str, width: float) -> QPen:
            return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, (self.height() - zoomed(SIDE)) / 2)
            painter.scale(zoomed(SIDE) / SIDE, zoomed(SIDE) / SIDE)
            painter.strokePath(icon_for(Tool.MICROPHONE), pen(colors().bad, 1.8))
            for bar in range(_BARS):
                painter.setPen(pen(colors().accent if bar < self._lit else colors().outline, 2.2))
                x, reach = SIDE + 3 + 4.4 * bar, 1.5 + 1.3 * bar
                painter.drawLine(QPointF(x, SIDE / 2 - reach), QPointF(x, SIDE / 2 + reach))


class RunVoice:
    def __init__(self, view: VoicedView) -> None:
        self._view, self._switch = view, view.context.sound.microphone
        self.dialogue: Dialogue | None = None  # while the microphone is open for this run
        self.is_away = False  # another window has the user's attention
        self._is_installed = not self._switch.obstacle
        self.button = view.add_key(MICROPHONE_KEY, MICROPHONE_KEY, "Speak")
        self.button.setToolTip("Turns the microphone on, so that you can say your answers.")
        self.off = KeyButton(MICROPHONE_KEY, "Stop listening")
        self.off.clicked.connect(lambda: view.press(MICROPHONE_KEY))
        self.line, self.meter, self.words = QWidget(), Meter(), label("", "muted")
        self.meter.setAccessibleName("The microphone is listening")
        row = QHBoxLayout(self.line)
        row.setContentsMargins(12, 0, 12, 4)
        row.addWidget(self.meter)
        row.addWidget(self.words, 1)
        row.addWidget(self.off)
        self._switch.level_changed.connect(self.meter.show_level)
        self._switch.level_changed.connect(self._follow_the_dealer)

    def come_into_sight(self) -> None:
        self.is_away, self._is_installed = False, not self._switch.obstacle

    def follow(self) -> None:
        run = self._view.run
        is_wanted = bool(run and run.step) and self._view.isVisible() and not self.is_away
        self._switch.want(self, is_wanted)
        listens_to = run if is_wanted and self._switch.is_open else None
        if self.dialogue and self.dialogue.run is not listens_to:
            self.dialogue.drop()
            self.dialogue.run.patience, self.dialogue = 0, None
        if self.dialogue:
            self.dialogue.follow()
        elif listens_to:
            from trainer.audio.hearing.dialogue import Dialogue

            self.dialogue, listens_to.patience = Dialogue(listens_to, self._say), NOTICING
        self._view.sound.awaits_words = bool(self.dialogue and self.dialogue.awaits_words)
        self._show()

    def take(self, key: str) -> str:
        """The key that the view is to act on, which is empty if it was dealt with here."""
        if key == MICROPHONE_KEY:
            self._switch.turn(not self._switch.is_on)
            return ""
        if self.dialogue is None:
            return key
        was_read_back, key = self.dialogue.pending is not None, self.dialogue.take(key)
        if was_read_back:
            self._view.heard()
        return "" if was_read_back and key == _NO.key else key

    def prompt(self, usual: Prompt) -> Prompt:
        dialogue = self.dialogue
        if dialogue and dialogue.pending:
            question = usual.text if "?" in usual.text else ""  # the others only lead in to the entry
            return Prompt(f"Did you say {dialogue.pending.text}?", dialogue.remark or question)
        return replace(usual, hint=dialogue.remark) if dialogue and dialogue.remark else usual

    def offers(self, usual: Sequence[Offer]) -> Sequence[Offer]:
        if not (self.dialogue and self.dialogue.pending):
            return usual
        return [_NO, *(offer for offer in usual if offer.slot not in (ASIDE, ONWARD)), _YES]

    def hear(self, event: Began | Ended) -> None:
        from trainer.audio.hearing.utterances import Began

        dialogue = self.dialogue
        if dialogue is None:
            return
        if isinstance(event, Began):
            if not event.over_ours:
                dialogue.began(lambda: time.monotonic() - event.at)
        else:
            if attempt := dialogue.ended(event):
                self._switch.recognise(event.sound, attempt.grammar, partial(self._heard, dialogue, attempt))
            self._view.heard()

    def _heard(self, dialogue: Dialogue, attempt: Attempt, heard: Heard | None) -> None:
        from trainer.audio.hearing.choices import Command

        if dialogue is not self.dialogue:
            return
        match dialogue.heard(attempt, heard):
            case Command.PAUSE:
                dialogue.run.pause()
            case Command.GO_ON:
                self._view.press("space")
                return
            case Command.END:
                self._view.press("E")
                return
            case Command.REPEAT:
                self._view.sound.say_again()
        self._view.heard()

    def _say(self, said: Words) -> None:
        if player := self._view.context.sound.player:
            player.hush()
            player.say(said)

    def _follow_the_dealer(self, _level: float) -> None:
        if self.dialogue:
            self.words.setText(self._advice())

    def _show(self) -> None:
        switch = self._switch
        self.button.setVisible(self._is_installed and not switch.is_on)
        self.meter.setVisible(self.dialogue is not None)
        self.words.setText(self._advice())
        self.line.setVisible(switch.is_on)

    def _advice(self) -> str:
        run = self._view.run
        if run is None:
            return "The microphone will listen once you start."
        if self.dialogue is None:
            return "The microphone is closed while you are away." if self.is_away else "The microphone is opening…"
        step = run.step
        if self.dialogue.awaits_words and self._switch.is_sounding():
            return "Wait until the dealer has finished."
        if self.dialogue.pending:
            return "Listening. Say “yes” or “no”."
        if run.paused:
            return "Listening. Say “go on”, or “stop” to end the run."
        if isinstance(step, Wait):
            return "Listening. Say “go on”, or “pause”."
        if not isinstance(step, Ask):
            return "Listening. You can say “pause”."
        if step.keys:
            return "Listening. Say the words on a button, or “pause”."
        if step.about_money:
            same = "" if step.default is None else f", or “{step.submit.lower()}” for the one on show"
            return f"Listening. Say an amount{same}."
        return f"Listening. Say the number{', “lost count”' if step.about_count else ''} or “pause”."
