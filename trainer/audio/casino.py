"""The noise of a casino floor, as a loop without a seam: talk, chips, cards and slot machines."""

import numpy as np
from numpy.random import Generator

from trainer.audio.effects import card, chips
from trainer.audio.synthesis import Wave, filtered, hiss, in_a_hall, laid_out, struck, swell, times, with_level
from trainer.audio.voice import RATE

SECONDS = 24
LEVEL = 0.045
_TALKERS = 9
_VOWELS = ((730, 1090), (530, 1840), (300, 2200), (570, 840), (320, 900), (660, 1700), (490, 1350))  # formants
_SCALE = (523.3, 587.3, 659.3, 784, 880, 1046.5, 1318.5)  # pentatonic, so that two machines never clash


def casino_loop(rng: Generator) -> Wave:
    talk, tables, machines = (np.zeros(SECONDS * RATE) for _ in range(3))
    for _ in range(_TALKERS):
        _add_talker(rng, talk)
    for start in rng.uniform(0, SECONDS, 44):
        _add(tables, start, rng.uniform(0.15, 1) * (chips if rng.random() < 0.65 else card)(rng))
    for start in np.arange(0, SECONDS, 2.4):
        _add(machines, start + rng.uniform(0, 2), rng.uniform(0.3, 1) * _jingle(rng))
    near = with_level(talk, 0.4) + with_level(tables, 0.25) + with_level(machines, 0.12)
    far = in_a_hall(rng, with_level(talk, 1) + with_level(tables, 0.2) + with_level(machines, 0.4), 0.22)
    return with_level(near + with_level(far, 1) + 0.25 * hiss(rng, SECONDS, 180, 1.2), LEVEL)


def _add(loop: Wave, start: float, wave: Wave) -> None:
    """What runs past the end comes in at the start."""
    loop[(round(start * RATE) + np.arange(len(wave))) % len(loop)] += wave


def _add_talker(rng: Generator, loop: Wave) -> None:
    pitch, loudness = rng.uniform(95, 220), rng.uniform(0.4, 1)
    syllables = [_syllable(rng, pitch) for _ in range(12)]
    now = rng.uniform(0, SECONDS)
    end = now + SECONDS
    while now < end:
        for _ in range(rng.integers(4, 14)):
            syllable = syllables[rng.integers(len(syllables))]
            _add(loop, now, loudness * rng.uniform(0.5, 1) * syllable)
            now += 0.8 * len(syllable) / RATE
        now += rng.uniform(0.2, 1.3)


def _syllable(rng: Generator, pitch: float) -> Wave:
    seconds = rng.uniform(0.14, 0.32)
    t = times(seconds)
    glide = pitch * rng.uniform(0.88, 1.18) * (1 + rng.uniform(-0.5, 0.3) * t)
    buzz = np.cumsum(glide) / RATE % 1 - 0.5 + 0.05 * rng.standard_normal(len(t))
    low, high = _VOWELS[rng.integers(len(_VOWELS))]
    vowel = filtered(buzz, low, 0.35) + filtered(buzz, high, 0.2)
    return with_level(vowel, 1) * swell(seconds, 0.04, seconds)


def _jingle(rng: Generator) -> Wave:
    """A few bells that climb, once or several times over."""
    notes = sorted(rng.choice(_SCALE, rng.integers(3, 6), replace=False)) * int(rng.integers(1, 4))
    gap = rng.uniform(0.08, 0.14)
    return laid_out(
        (place * gap, struck(0.4, 0.003, [(hertz, 1, 0.11), (3 * hertz, 0.2, 0.05)]))
        for place, hertz in enumerate(notes)
    )
