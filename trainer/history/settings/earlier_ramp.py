"""The usual ramp of 0.2.0, for upgrade.py. Only that of a system with a true count has changed since."""

from fractions import Fraction

from trainer.counting.ramp import Ramp, count_like_hi_lo
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup

_UNITS = {2: 2, 3: 4, 4: 6, 5: 8}  # from each Hi-Lo true count


def earlier_ramp(setup: Setup) -> Ramp:
    system, decks = setup.system, setup.rules.decks
    if system.divisor is None:
        return usual_ramp(setup)
    steps = {count_like_hi_lo(count, system, decks): Fraction(units) for count, units in _UNITS.items()}
    return Ramp.of([(min(steps) - 1, Fraction(1)), *steps.items()])
