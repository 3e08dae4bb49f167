"""Adds up whatever is sounding, a block at a time. The device's thread reads while the window's thread adds."""

import time
from dataclasses import dataclass
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from trainer.audio.synthesis import Wave

MOST_EFFECTS = 8
UNDER_SPEECH = 0.55  # the share of the noise that is left while the dealer speaks
_NOISE_STEP = 0.06  # how far the noise may rise or fall in a block
_NOISE_CUT = 0.4  # and fall as it stops, since a spoken answer may be waiting
_LINGERS = 0.05  # seconds, so that no block of the microphone's misses a short sound


@dataclass
class _Track:
    wave: Wave
    at: int = 0  # below zero until it starts
    is_speech: bool = False
    is_cut: bool = False

    @property
    def left(self) -> int:
        return len(self.wave) - self.at

    def add_to(self, block: Wave) -> None:
        wait = min(max(-self.at, 0), len(block))
        part = self.wave[max(self.at, 0) :][: len(block) - wait]
        if self.is_cut:
            part = part * np.linspace(1, 0, len(part)) if self.at > 0 else part[:0]
        block[wait : wait + len(part)] += part
        self.at = len(self.wave) if self.is_cut else self.at + len(block)


class Mixer:
    def __init__(self) -> None:
        self.gain = 1.0
        self.noise: Wave | None = None
        self.noise_gain = 0.0
        self._tracks: list[_Track] = []
        self._lock = Lock()
        self._gain_now: float | None = None
        self._noise_now = 0.0
        self._noise_at = 0
        self._sounded = -_LINGERS

    @property
    def is_sounding(self) -> bool:
        """Or about to be."""
        return bool(self._tracks and self.gain) or time.monotonic() - self._sounded < _LINGERS

    def play(self, wave: Wave) -> None:
        with self._lock:
            if sum(not track.is_speech for track in self._tracks) < MOST_EFFECTS:
                self._tracks.append(_Track(wave))

    def speak(self, wave: Wave, delay: int = 0) -> None:
        """It follows whatever is still being said."""
        with self._lock:
            waits = [track.left for track in self._tracks if track.is_speech and not track.is_cut]
            self._tracks.append(_Track(wave, -max([delay, *waits]), is_speech=True))

    def hush(self) -> None:
        """The speech fades out within a block, so that it does not click."""
        with self._lock:
            for track in self._tracks:
                track.is_cut = track.is_speech

    def read(self, frames: int) -> NDArray[np.int16]:
        block = np.zeros(frames)
        with self._lock:
            for track in self._tracks:
                track.add_to(block)
            self._tracks = [track for track in self._tracks if track.left > 0]
            speaking = any(track.is_speech for track in self._tracks)
        self._add_noise(block, self.noise_gain * (UNDER_SPEECH if speaking else 1))
        before, self._gain_now = self._gain_now, self.gain
        block *= self._gain_now if before in (None, self._gain_now) else np.linspace(before, self._gain_now, frames)
        if block.any():
            self._sounded = time.monotonic()
        return (np.clip(block, -1, 1) * 32767).astype(np.int16)

    def _add_noise(self, block: Wave, wanted: float) -> None:
        before = self._noise_now
        if self.noise is None or not (before or wanted):
            return
        self._noise_now = min(max(wanted, before - (_NOISE_STEP if wanted else _NOISE_CUT)), before + _NOISE_STEP)
        places = (self._noise_at + np.arange(len(block))) % len(self.noise)
        block += self.noise[places] * np.linspace(before, self._noise_now, len(block))
        self._noise_at = int(places[-1]) + 1
