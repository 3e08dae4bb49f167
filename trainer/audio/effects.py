"""Cards, chips, the shuffle, right and wrong. They are short, soft and low, to be heard hundreds of times a day."""

from collections.abc import Callable, Mapping

from numpy.random import Generator

from trainer.audio.cues import Effect
from trainer.audio.synthesis import Wave, hiss, laid_out, struck, swell, with_peak


def card(rng: Generator) -> Wave:
    """It slides out of the shoe, and lands on the cloth."""
    slide = rng.uniform(0.045, 0.07)
    swish = hiss(rng, slide + 0.03, rng.uniform(2200, 3000), 0.7) * swell(slide + 0.03, 0.7 * slide, 0.015)
    return laid_out([(0, 0.22 * swish), (slide, _pat(rng))])


def _pat(rng: Generator) -> Wave:
    edge = hiss(rng, 0.05, rng.uniform(1100, 1500), 0.9) * swell(0.05, 0.001, 0.007)
    cloth = struck(0.07, 0.002, [(rng.uniform(160, 200), 1, 0.014)])
    return laid_out([(0, 0.6 * edge), (0, 0.7 * cloth)])


def clack(rng: Generator) -> Wave:
    """Clay on clay: a few pitches that are out of tune with each other, and gone at once."""
    pitch = rng.uniform(2100, 2600)
    ring = struck(0.05, 0.0004, [(pitch, 1, 0.007), (1.58 * pitch, 0.6, 0.005), (2.3 * pitch, 0.25, 0.003)])
    return ring + 0.35 * hiss(rng, 0.05, 1400, 1) * swell(0.05, 0.0004, 0.003)


def chips(rng: Generator) -> Wave:
    """A few chips settle, each sooner and softer than the last."""
    parts, start, gap = [], 0.0, rng.uniform(0.045, 0.065)
    for place in range(rng.integers(3, 6)):
        parts.append((start, 0.72**place * clack(rng)))
        start, gap = start + gap, gap * rng.uniform(0.65, 0.85)
    return laid_out(parts)


def shuffle(rng: Generator) -> Wave:
    """A riffle that quickens, the halves pushed together, and two taps to square the pack."""
    parts, start, flicks = [], 0.0, 40
    for place in range(flicks):
        share = (place + 1) / (flicks + 1)
        flick = hiss(rng, 0.02, rng.uniform(1500, 2600), 0.9) * swell(0.02, 0.001, 0.004)
        parts.append((start, (share * (1 - share)) ** 0.5 * rng.uniform(0.7, 1.2) * flick))
        start += (0.019 - 0.011 * share) * rng.uniform(0.75, 1.25)
    push = 0.14 * hiss(rng, 0.2, 1900, 0.9) * swell(0.2, 0.1, 0.05)
    return laid_out([*parts, (start, push), (start + 0.24, _pat(rng)), (start + 0.36, 0.7 * _pat(rng))])


def _wooden_note(rng: Generator, hertz: float, fall: float) -> Wave:
    """Only the touch varies. A pitch that wandered would sound out of tune."""
    bright = rng.uniform(0.7, 1.3)
    partials = [(hertz, 1, fall), (2 * hertz, 0.2 * bright, fall / 2), (4 * hertz, 0.07 * bright, fall / 5)]
    return struck(4.5 * fall, 0.005, partials)


def right(rng: Generator) -> Wave:
    """Two quick notes, up a fourth."""
    return laid_out([(0, 0.7 * _wooden_note(rng, 587.3, 0.04)), (0.07, _wooden_note(rng, 784, 0.06))])


def wrong(rng: Generator) -> Wave:
    """Two slower notes, down a third. They are no louder than `right`, and high enough for a laptop's speakers."""
    return laid_out([(0, _wooden_note(rng, 349.2, 0.055)), (0.13, _wooden_note(rng, 293.7, 0.075))])


def key(rng: Generator) -> Wave:
    return struck(0.04, 0.001, [(rng.uniform(950, 1000), 1, 0.007)])


_MAKERS: Mapping[Effect, tuple[Callable[[Generator], Wave], float]] = {
    Effect.CARD: (card, 0.26),
    Effect.CHIPS: (chips, 0.26),
    Effect.SHUFFLE: (shuffle, 0.28),
    Effect.RIGHT: (right, 0.2),
    Effect.WRONG: (wrong, 0.2),
    Effect.KEY: (key, 0.14),
}


def take_of(effect: Effect, rng: Generator) -> Wave:
    """No two are quite alike."""
    make, peak = _MAKERS[effect]
    return with_peak(make(rng), peak * rng.uniform(0.82, 1))
