"""A window's sound: it opens the device on a worker, follows the settings, and notices when the device goes."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from trainer.history.store import Store
from trainer.profile import schema
from trainer.profile.options import VOLUME
from trainer.profile.settings import Change, Settings
from trainer.ui.jobs import Jobs
from trainer.ui.microphone import MicrophoneSwitch

if TYPE_CHECKING:  # the first frame needs neither numpy nor miniaudio
    from trainer.audio.player import SoundPlayer

OUTPUT_VARIABLE = "COUNTROOM_SOUND"  # "null" plays to nobody, and "off" opens nothing
OPEN_AFTER_MS = 1000
WATCH_MS, MOST_MISSES = 500, 4  # a wireless headset can take a second or more to wake
CLOSING_SECONDS = 1
NOISE_GAINS = {"off": 0.0, "quiet": 0.5, "busy": 1.2}
_GOING_ON = "Countroom goes on without sound. You can look for a device again in Settings › Sound."


def _open_player(null_backend: bool, _progress: object) -> SoundPlayer:
    from trainer.audio.player import SoundPlayer

    return SoundPlayer(null_backend)


class Sound(QObject):
    changed = Signal()  # the settings, the microphone, or whether there is a device
    failed = Signal(str)

    def __init__(self, settings: Settings, store: Store, data_folder: Path) -> None:
        super().__init__()
        self._settings, self._store = settings, store
        self.trouble = ""  # why there is no device
        self._player: SoundPlayer | None = None
        self._in_casino: object = None  # whoever wants the noise
        self._blocks = self._misses = 0
        self.jobs, self._noise_jobs = Jobs(self), Jobs(self)
        self.microphone = MicrophoneSwitch(data_folder, self._is_sounding)
        self.microphone.changed.connect(self.changed)
        self.microphone.failed.connect(self.failed)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self.check_device)
        self._soon = QTimer(self, singleShot=True, interval=OPEN_AFTER_MS)
        self._soon.timeout.connect(self.open)
        self._was_on = bool(settings.sound.gain)
        settings.on_change(Change.SOUND, self._follow_settings)

    @property
    def player(self) -> SoundPlayer | None:
        """None while nothing can be heard."""
        return self._player if self._settings.sound.gain else None

    def open_soon(self) -> None:
        self._soon.start()

    def open(self) -> None:
        output = os.environ.get(OUTPUT_VARIABLE) or ("off" if QGuiApplication.platformName() == "offscreen" else "")
        if output != "off" and self._settings.sound.gain and not (self._player or self.jobs.busy or self.trouble):
            self.jobs.add(partial(_open_player, output == "null"), self._opened, self._fail)

    def look_again(self) -> None:
        self.trouble = ""
        self.open()
        self.changed.emit()

    def close(self) -> None:
        self._soon.stop()
        self.microphone.close()
        self.jobs.cancel()
        self._let_go().join(CLOSING_SECONDS)

    def toggle_mute(self) -> None:
        options = self._settings.sound
        volume = options.volume or 5 * VOLUME.step
        self._settings.set_sound(replace(options, muted=bool(options.gain), volume=volume))

    def turn_up(self) -> None:
        self._turn(VOLUME.step)

    def turn_down(self) -> None:
        self._turn(-VOLUME.step)

    def want_noise(self, asker: object, wanted: bool) -> None:
        if wanted or self._in_casino is asker:
            self._in_casino = asker if wanted else None
            self._set_levels()

    def check_device(self) -> None:
        """A device that is unplugged just stops asking for sound."""
        if self._player:
            self._misses = self._misses + 1 if self._player.blocks == self._blocks else 0
            self._blocks = self._player.blocks
            if self._misses >= MOST_MISSES:
                self._let_go()
                self._fail("The sound device has stopped, or was unplugged.")

    def _is_sounding(self) -> bool:
        player = self._player
        return player is not None and player.mixer.is_sounding

    def _turn(self, by: int) -> None:
        from trainer.audio.cues import Effect

        options = self._settings.sound
        volume = min(max(options.volume + by, VOLUME.low), VOLUME.high)
        self._settings.set_sound(replace(options, volume=volume, muted=options.muted and by < 0))
        if self.player:
            self.player.play(Effect.KEY)

    def _opened(self, player: SoundPlayer) -> None:
        self._player, self._misses = player, 0
        self._watch.start()
        if schema.TOLD_OF_NO_SOUND.read(self._store):
            schema.TOLD_OF_NO_SOUND.write(self._store, False)
        self._set_levels()
        self.changed.emit()

    def _fail(self, trouble: str) -> None:
        self.trouble = trouble
        if not schema.TOLD_OF_NO_SOUND.read(self._store):
            schema.TOLD_OF_NO_SOUND.write(self._store, True)
            self.failed.emit(f"{trouble} {_GOING_ON}")
        self.changed.emit()

    def _let_go(self) -> Thread:
        """A device that has gone may never finish closing."""
        player, self._player = self._player, None
        self._watch.stop()
        closing = Thread(target=player.close if player else None, daemon=True)
        closing.start()
        return closing

    def _follow_settings(self) -> None:
        was_on, self._was_on = self._was_on, bool(self._settings.sound.gain)
        self._set_levels()
        if self._was_on and not was_on:
            self.look_again()
        else:
            self.changed.emit()

    def _set_levels(self) -> None:
        player, options = self._player, self._settings.sound
        if player is None:
            return
        player.mixer.gain = options.gain
        player.mixer.noise_gain = NOISE_GAINS[options.noise] if self._in_casino else 0
        if not options.gain:
            player.hush()
        if NOISE_GAINS[options.noise] and player.mixer.noise is None and not self._noise_jobs.busy:
            self._noise_jobs.add(lambda _: player.make_noise(), lambda _: None)
