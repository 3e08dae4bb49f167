"""Decides what an utterance meant, or that it is unsure. benchmarks/hearing.py measures these limits."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from trainer.audio.hearing.grammar import Grammar, Meaning
from trainer.audio.hearing.moonshine import Chances, Moonshine
from trainer.audio.hearing.utterances import RATE, Sound, levels_of, spoken_part

# The model spreads its belief over all of English, so even a small chance for one of a few answers says much.
LEAST_CHANCE = 0.0003
LEAST_CHANCE_OF_TWO = 0.01  # "to" is so common a word that the model hears a little of it in any noise
LEAST_AGAINST_OTHER_WORDS = 0.001
LEAST_SHARE = 0.6  # among the answers that may be given
SURE_CHANCE, SURE_SHARE = 0.05, 0.9
STEPS, FEWEST_STEPS = 11, 4  # of the decoder: for all the looks together, and for one that is worth taking
LOUDEST = 0.17  # the level that speech is brought to
# Each look has a speed, and seconds of silence before and after. The second is taken only if the first leaves doubt.
LOOKS = ((1.0, 0.3, 0.3), (1.07, 0.15, 0.4))


class Heard(NamedTuple):
    meaning: Meaning
    is_sure: bool  # enough to act on without reading it back


class Recogniser:
    def __init__(self, folder: Path) -> None:
        """Slow. Raises InputError."""
        self._model = Moonshine(folder)

    def hear(self, sound: Sound, grammar: Grammar) -> Heard | None:
        speech, looks, heard = spoken_part(sound), [], None
        if speech is None:
            return None
        steps = STEPS
        for look in LOOKS:
            looks.append(self._model.chances(prepared(speech, *look), grammar, steps))
            heard, steps = judged(looks), steps - looks[-1].steps
            if (heard and heard.is_sure) or steps < FEWEST_STEPS:
                break
        return heard


def prepared(speech: Sound, speed: float, before: float, after: float) -> Sound:
    level = (speech - speech.mean()) * (LOUDEST / levels_of(speech).max())
    padded = np.pad(level, (round(before * RATE), round(after * RATE)))
    return np.fft.irfft(np.fft.rfft(padded), round(len(padded) / speed)).astype(np.float32)


def judged(looks: Sequence[Chances]) -> Heard | None:
    chances: dict[Meaning, float] = defaultdict(float)
    for look in looks:
        for meaning, chance in look.meanings.items():
            chances[meaning] += chance / len(looks)
    if not any(chances.values()):
        return None
    best = max(chances, key=chances.__getitem__)
    chance, share = chances[best], chances[best] / sum(chances.values())
    other = sum(look.other for look in looks) / len(looks)
    least = LEAST_CHANCE_OF_TWO if best == 2 else LEAST_CHANCE
    if chance < max(least, LEAST_AGAINST_OTHER_WORDS * other) or share < LEAST_SHARE:
        return None
    return Heard(best, chance >= max(SURE_CHANCE, other) and share >= SURE_SHARE)
