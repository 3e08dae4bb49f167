"""Finds where speech starts and ends, in a whole recording or as it comes from the microphone."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float32]  # one channel at `RATE`

RATE = 16000
FRAME_SECONDS = 0.02
FRAME = round(FRAME_SECONDS * RATE)
# These are in frames.
LONGEST = 250  # no answer takes longer to say
MARGIN = 10  # kept on both sides, for a soft first or last consonant
ONSET = 3  # a click is shorter
GAP = 25  # of quiet ends an answer
GAP_AFTER_OURS = 6  # so that a prompt answer does not join the dealer's last word
ECHO = 10  # our own sound may still be on its way to the microphone
MEMORY = 150  # over which the room's noise is judged
# These are ratios of levels.
ABOVE_NOISE, STILL_ABOVE_NOISE, UNDER_PEAK = 3.0, 2.0, 0.02
STEADY = 1.3  # speech varies by more
FAINTEST = 5e-4  # of full scale

_WINDOW = np.hanning(FRAME)
_SPEECH_BAND = slice(4, 100)  # 200 Hz to 5 kHz, so that hum and rumble do not count


def levels_of(sound: Sound) -> NDArray[np.float64]:
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    spectra = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * _WINDOW)[:, _SPEECH_BAND]
    return np.asarray(np.linalg.norm(spectra, axis=1) * np.sqrt(2 / FRAME / np.sum(_WINDOW**2)))


def spoken_part(sound: Sound) -> Sound | None:
    """However quiet it is. None for silence, a steady noise, a click, or more talk than an answer holds."""
    size = np.abs(sound)
    sounding = np.flatnonzero(size > 1e-3 * size.max(initial=0))
    if len(sounding) < 2 * ONSET * FRAME:
        return None
    sound = sound[sounding[0] : sounding[-1] + 1]
    levels = levels_of(sound)
    peak, noise = levels.max(), np.percentile(levels, 5)
    if peak <= STEADY * noise:
        return None
    loud = np.flatnonzero(levels > max(UNDER_PEAK * peak, min(ABOVE_NOISE * noise, peak / 2)))
    bursts = np.split(loud, np.flatnonzero(np.diff(loud) > GAP) + 1)
    energies = [np.sum(levels[burst] ** 2) for burst in bursts]
    # A breath, or the click that stopped the recording, is left out.
    loud = np.concatenate([each for each, own in zip(bursts, energies, strict=True) if own > max(energies) / 10])
    if len(loud) < ONSET or loud[-1] - loud[0] > LONGEST:
        return None
    return sound[max(0, loud[0] - MARGIN) * FRAME : (loud[-1] + 1 + MARGIN) * FRAME]


class Captured(NamedTuple):
    sound: Sound
    until: float  # when its last sample was heard
    ours: bool  # Countroom itself was making a sound


@dataclass(frozen=True)
class Began:
    at: float
    over_ours: bool  # it may be our own sound, so it is never an answer


@dataclass(frozen=True)
class Ended:
    sound: Sound
    over_ours: bool
    outlasted_ours: bool = False  # by so much that somebody else must have been speaking


class Splitter:
    """Cuts a stream into utterances. It holds only the one under way, and a moment before it."""

    def __init__(self) -> None:
        self.level = 0.0
        self._left: Sound = np.zeros(0, np.float32)
        self._room: deque[float] = deque(maxlen=MEMORY)
        self._frames: list[Sound] = []
        self._began: Began | None = None
        self._loud = self._quiet = 0  # frames on end
        self._since_ours = MEMORY
        self._peak = 0.0

    def feed(self, block: Captured) -> Iterator[Began | Ended]:
        sound = np.concatenate([self._left, block.sound])
        levels = levels_of(sound)
        self._left = sound[len(levels) * FRAME :]
        for place, self.level in enumerate(levels.tolist()):
            self._since_ours = 0 if block.ours else self._since_ours + 1
            self._frames.append(sound[place * FRAME : (place + 1) * FRAME])
            self._room.append(self.level)
            noise = sorted(self._room)[len(self._room) // 8]
            until = block.until - (len(sound) - (place + 1) * FRAME) / RATE
            if event := self._follow(self._began, noise) if self._began else self._await(noise, until):
                yield event

    def _await(self, noise: float, until: float) -> Began | None:
        del self._frames[: -MARGIN - ONSET]
        self._loud = self._loud + 1 if self.level > max(FAINTEST, ABOVE_NOISE * noise) else 0
        if self._loud >= ONSET:
            self._began = Began(until - ONSET * FRAME_SECONDS, self._since_ours < ECHO + ONSET)
            self._loud, self._quiet, self._peak = 0, 0, self.level
        return self._began

    def _follow(self, began: Began, noise: float) -> Ended | None:
        self._peak = max(self._peak, self.level)
        is_loud = self.level > max(FAINTEST, STILL_ABOVE_NOISE * noise, UNDER_PEAK * self._peak)
        self._quiet = 0 if is_loud else self._quiet + 1
        is_after_ours = began.over_ours and self._since_ours > 0
        if self._quiet < (GAP_AFTER_OURS if is_after_ours else GAP) and len(self._frames) < LONGEST + 2 * GAP:
            return None
        sound, self._frames, self._began = np.concatenate(self._frames), [], None
        # Words that we began to say in the middle of it are in it too.
        over_ours = began.over_ours or self._since_ours < len(sound) // FRAME
        return Ended(sound, over_ours, over_ours and self._since_ours - self._quiet > 2 * ECHO)
