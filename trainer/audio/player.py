"""Plays effects, speech and casino noise on the sound device. Opening and closing are slow; nothing else waits."""

import atexit
import ctypes
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from trainer.audio import voice, words
from trainer.audio.casino import casino_loop
from trainer.audio.cues import Effect
from trainer.audio.effects import take_of
from trainer.audio.mixer import Mixer
from trainer.base.errors import InputError

BLOCK_MS = 30  # short enough to keep up with the cards, and long enough to ride out a busy interpreter
TAKES = 7  # of each effect
SPEECH_GAIN = 0.7 / 32768
_ALSA = "libasound.so.2"
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)


def real_backends() -> list[object]:
    """Left to itself, miniaudio would fall back on its null backend, and nobody would learn that there is no device."""
    _quieten_alsa()
    return [each for each in voice.sound_library().Backend if each.name not in ("NULL", "CUSTOM")]


@cache
def _quieten_alsa() -> None:
    """On Linux without a sound card, it would print dozens of lines about each name that it tries."""
    with suppress(OSError):
        ctypes.CDLL(_ALSA).snd_lib_error_set_handler(_IGNORE)


class SoundPlayer:
    def __init__(self, null_backend: bool = False) -> None:
        """Raises InputError if there is no device. The null backend plays in real time, to nobody."""
        self.mixer = Mixer()
        self.blocks = 0  # it stands still once the device has gone
        self._rng = np.random.default_rng()
        miniaudio = voice.sound_library()
        try:
            self._device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=voice.RATE,
                buffersize_msec=BLOCK_MS,
                backends=[miniaudio.Backend.NULL] if null_backend else real_backends(),
                app_name="Countroom",
            )
            self._takes = {effect: deque(take_of(effect, self._rng) for _ in range(TAKES)) for effect in Effect}
            voice.seconds(list(words.CLIPS))  # reads every clip now, and not at a card
            stream = self._stream()
            next(stream)
            self._device.start(stream)
        except miniaudio.MiniaudioError as error:
            raise InputError("No sound device was found.") from error
        atexit.register(self.close)  # its thread must not call into an interpreter that is shutting down

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self.blocks += 1
            frames = yield self.mixer.read(frames).tobytes()

    def play(self, effect: Effect) -> None:
        """Never one of the last few takes."""
        takes = self._takes[effect]
        take = takes[place := int(self._rng.integers(TAKES // 2))]
        del takes[place]
        takes.append(take)
        self.mixer.play(take)

    def seconds(self, said: Sequence[str]) -> float:
        return voice.seconds(said)

    def say(self, said: Sequence[str], after: float = 0) -> None:
        self.mixer.speak(voice.speech(said).astype(np.float64) * SPEECH_GAIN, round(after * voice.RATE))

    def hush(self) -> None:
        self.mixer.hush()

    def make_noise(self) -> None:
        """Slow, so it is left until somebody wants casino noise."""
        self.mixer.noise = casino_loop(np.random.default_rng())

    def close(self) -> None:
        atexit.unregister(self.close)
        self._device.close()
