"""The raw material of every effect: shaped noise, struck notes and a room to put them in."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from trainer.audio.voice import RATE

Wave = NDArray[np.float64]


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def filtered(wave: Wave, centre: float, octaves: float) -> Wave:
    """Keeps a soft band around `centre`. It wraps round, so a loop stays a loop."""
    hertz = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1)
    band = np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2)
    return np.fft.irfft(np.fft.rfft(wave) * band, len(wave))


def hiss(rng: Generator, seconds: float, centre: float, octaves: float) -> Wave:
    return with_level(filtered(rng.standard_normal(round(seconds * RATE)), centre, octaves), 1)


def swell(seconds: float, rise: float, fall: float) -> Wave:
    """An envelope that starts and ends at nothing, so that nothing clicks."""
    t = times(seconds)
    ending = np.minimum((t[-1] - t) / (seconds / 4), 1)
    opening = np.sin(np.pi / 2 * np.minimum(t / rise, 1)) ** 2
    return np.asarray(opening * np.exp(-np.maximum(t - rise, 0) / fall) * ending)


def struck(seconds: float, rise: float, partials: Iterable[tuple[float, float, float]]) -> Wave:
    """Each partial is a pitch, a strength and the time in which it dies away."""
    t = times(seconds)
    wave = np.zeros(len(t))
    for hertz, strength, fall in partials:
        if hertz < RATE / 2:
            wave += strength * np.sin(2 * np.pi * hertz * t) * swell(seconds, rise, fall)
    return wave


def laid_out(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Each wave starts at its own time, in seconds."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def in_a_hall(rng: Generator, loop: Wave, fall: float) -> Wave:
    """The loop as heard from across a large room. The echo of its end falls on its start."""
    echo = hiss(rng, 5 * fall, 900, 2) * swell(5 * fall, 0.01, fall)
    return np.fft.irfft(np.fft.rfft(loop) * np.fft.rfft(echo, len(loop)), len(loop))


def with_peak(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))


def with_level(wave: Wave, level: float) -> Wave:
    return wave * (level / float(wave.std()))
