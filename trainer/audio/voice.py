"""Joins the shipped clips into speech."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import cast

import numpy as np
from numpy.typing import NDArray

from trainer.base.errors import InputError
from trainer.base.folders import resource

RATE = 22050
GAP = RATE // 20  # the samples of silence after each clip

Samples = NDArray[np.int16]


def sound_library() -> ModuleType:
    """Everything but sound works without it, so it is imported only when it is needed."""
    try:
        import miniaudio
    except ImportError as error:
        raise InputError("Sound needs the miniaudio library, which is missing on this computer.") from error
    return cast(ModuleType, miniaudio)


def clip_path(name: str) -> Path:
    return resource("voice") / f"{name}.ogg"


@cache
def _clip(name: str) -> Samples:
    decoded = sound_library().decode(clip_path(name).read_bytes(), nchannels=1, sample_rate=RATE)
    return np.pad(np.frombuffer(decoded.samples, np.int16), (0, GAP))


def speech(words: Sequence[str]) -> Samples:
    """One channel at `RATE`. `words` are names of clips, from `words.py`."""
    return np.concatenate([np.zeros(0, np.int16), *map(_clip, words)])


def seconds(words: Sequence[str]) -> float:
    return sum(len(_clip(name)) for name in words) / RATE
