"""How well a system's tags follow what each card is really worth."""

from collections.abc import Sequence
from statistics import correlation

from trainer.counting.system import System

INSURANCE_EFFECTS = (4.0,) * 9 + (-9.0,)


def tag_correlation(system: System, effects: Sequence[float]) -> float:
    """`effects` are those of removing one card, A to T. The ten stands for four of the thirteen ranks."""
    tags = [float(tag) for tag in system.mean_tags]
    return correlation([*tags, *tags[-1:] * 3], [*effects, *[effects[-1]] * 3])
