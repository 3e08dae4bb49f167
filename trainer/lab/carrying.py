"""A betting plan, moved to the counts that mean as much in another system or shoe."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.counting.betting import Betting
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.levels import Levels
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup


def carried_over(betting: Betting, old: Setup, new: Setup) -> Betting:
    """The same bets, hands and cover. Each raise comes about as often, so the risk stays about the same."""
    same_scale = old.system.divisor is not None or old.rules.decks == new.rules.decks
    if old.system == new.system and same_scale:
        return betting

    def moved(count: Fraction) -> Fraction:
        if count <= old.opening_level:
            return low_count(float(count - old.opening_level) / _scale(old), new)
        return Fraction(_levels(new).as_rare_as(math.ceil(count), _levels(old)))

    ramp, tactics = betting.ramp, betting.tactics
    counts: dict[str, Any] = {key: moved(count) for key, count in tactics.stated_counts.items()}
    if "exit_below" in counts:
        counts["exit_below"] = min(counts["exit_below"], counts["enter_at"])
    (first, _), *later = ramp.steps
    sources = {moved(count): count for count, _ in later}  # of steps that fall on one count, the highest holds
    sources[min(sources, default=Fraction(1)) - 1] = first
    hands = {count: number for count, source in sources.items() if (number := ramp.hands_at(source))}
    steps = [(count, ramp.units(source)) for count, source in sources.items()]
    return replace(betting, ramp=Ramp.of(steps, hands), tactics=replace(tactics, **counts))


def low_count(hi_lo: float, setup: Setup) -> Fraction:
    """For a Hi-Lo true count of 0 or less, which is acted on early in a shoe.

    It goes by the distance from the start, because a running count that drifts upward starts far below its average.
    """
    return setup.opening_level + round(hi_lo * _scale(setup))


def _scale(setup: Setup) -> float:
    """The setup's counts in one of Hi-Lo's. A running count takes half the shoe to be left."""
    system = setup.system
    return system.spread / HI_LO_SPREAD * float(system.divisor or setup.rules.counted_decks / 2)


def _levels(setup: Setup) -> Levels:
    return setup.system.levels(setup.rules.counted_decks, setup.convention, setup.rules.penetration)
