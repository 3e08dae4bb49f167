"""Reads a WAV file of one answer."""

from pathlib import Path

import numpy as np

from trainer.audio.hearing.utterances import RATE, Sound
from trainer.audio.voice import sound_library
from trainer.base.errors import InputError
from trainer.base.text import read_small_file

LARGEST = 32 * 2**20
MOST_SECONDS = 60


def read_wav(path: Path) -> Sound:
    miniaudio, data = sound_library(), read_small_file(path, LARGEST)
    try:
        seconds = miniaudio.wav_get_info(data).duration
        if seconds > MOST_SECONDS:
            raise InputError(f"{path} lasts {seconds:,.0f} seconds, but a file of one answer may last {MOST_SECONDS}")
        samples = miniaudio.decode(data, miniaudio.SampleFormat.FLOAT32, 1, RATE).samples if seconds else b""
    except miniaudio.MiniaudioError:
        raise InputError(f"{path} is not a WAV file, or is damaged") from None
    return np.nan_to_num(np.frombuffer(samples, np.float32), posinf=0, neginf=0)
