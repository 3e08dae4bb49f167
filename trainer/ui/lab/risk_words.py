"""Times and ranges of chances, as the Risk tab says them."""

import math

from trainer.base.words import counted
from trainer.lab.words import chance


def probable_range(low: float, high: float) -> str:
    return "" if chance(low) == chance(high) else f"The chance is probably {chance(low)} to {chance(high)}."


def hours_text(rounds: float, pace: float) -> str:
    return counted(math.ceil(rounds / pace), "hour")
