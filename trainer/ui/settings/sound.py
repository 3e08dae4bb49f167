"""Settings: the volume, the effects, casino noise, the dealer's voice and spoken answers."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.audio.cues import Effect
from trainer.profile.options import NOISE, VOICE
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.form import OptionsForm
from trainer.ui.settings.sheet import from_the_left, lay_out, panel_of
from trainer.ui.settings.spoken_answers import SpokenAnswers
from trainer.ui.widgets import button, label

_SAMPLE = (Effect.SHUFFLE, None, Effect.CHIPS, Effect.CARD, Effect.CARD, Effect.RIGHT, Effect.WRONG)
_BEAT_MS = 600


class SoundSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.forms = {group: OptionsForm(context.settings.sound, group) for group in ("", NOISE, VOICE)}
        for form in self.forms.values():
            form.changed.connect(context.settings.set_sound)
        self.sample, self.look = button("Play a sample"), button("Look for a device")
        self.trouble = label("", "warn")
        self._to_play: list[Effect | None] = []
        self._beat = QTimer(self, interval=_BEAT_MS)
        self._beat.timeout.connect(self._play_next)
        self.sample.clicked.connect(self._play_sample)
        self.look.clicked.connect(context.sound.look_again)
        context.sound.changed.connect(self.refresh)
        effects = panel_of("Sound", self.forms[""], self.trouble, from_the_left(self.sample, self.look))
        others = (panel_of(group, self.forms[group]) for group in (VOICE, NOISE))
        self.spoken = SpokenAnswers(context.sound.microphone)
        lay_out(self, Columns([stacked(effects, self.spoken), stacked(*others)]))
        self.refresh()

    def refresh(self) -> None:
        sound = self._context.sound
        for form in self.forms.values():
            form.set_value(self._context.settings.sound)
        self.trouble.setText(sound.trouble)
        self.trouble.setVisible(bool(sound.trouble))
        self.look.setVisible(bool(sound.trouble))
        self.sample.setEnabled(sound.player is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self._context.sound.open()

    def hideEvent(self, event: QHideEvent) -> None:
        self._end_sample()

    def _play_sample(self) -> None:
        self._to_play = list(_SAMPLE)
        self._context.sound.want_noise(self, True)
        self._beat.start()
        self._play_next()

    def _play_next(self) -> None:
        player = self._context.sound.player
        if player and self._to_play:
            if effect := self._to_play.pop(0):
                player.play(effect)
            return
        if player:
            player.say(("what-is-the-running-count",))
        self._end_sample()

    def _end_sample(self) -> None:
        self._beat.stop()
        self._context.sound.want_noise(self, False)
