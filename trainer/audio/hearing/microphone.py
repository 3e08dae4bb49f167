"""The computer's usual microphone. Its sound waits in memory until it is taken, and is never written down."""

import atexit
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from trainer.audio.hearing.utterances import FRAME_SECONDS, MEMORY, RATE, Captured
from trainer.audio.player import real_backends
from trainer.audio.voice import sound_library
from trainer.base.errors import InputError


class Microphone:
    def __init__(self, is_sounding: Callable[[], bool]) -> None:
        """Slow. `is_sounding` says whether Countroom is making a sound, and is asked on the device's thread."""
        miniaudio = sound_library()
        self._blocks: deque[Captured] = deque(maxlen=MEMORY)
        stream = self._stream(is_sounding)
        next(stream)
        try:
            self._device = miniaudio.CaptureDevice(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=round(1000 * FRAME_SECONDS),
                backends=real_backends(),
                app_name="Countroom",
            )
            self._device.start(stream)
        except miniaudio.MiniaudioError as error:
            raise InputError("No microphone was found.") from error
        atexit.register(self.close)  # its thread must not call into an interpreter that is shutting down

    def _stream(self, is_sounding: Callable[[], bool]) -> Generator[None, Any, None]:
        while True:
            samples = yield
            self._blocks.append(Captured(np.frombuffer(samples, np.float32), time.monotonic(), is_sounding()))

    def take(self) -> list[Captured]:
        return [self._blocks.popleft() for _ in range(len(self._blocks))]

    def close(self) -> None:
        atexit.unregister(self.close)
        self._device.close()
        self._blocks.clear()
