"""Generated audio: the dealer's own clips stand in for a speaker."""

import numpy as np

from trainer.audio import voice
from trainer.audio.hearing.utterances import RATE


def spoken(*clips, rate=RATE):
    samples = voice.speech(clips) / 32768
    return np.fft.irfft(np.fft.rfft(samples), len(samples) * rate // voice.RATE).astype(np.float32)


def hiss(seconds, level=0.001):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)
