"""A bet ramp: units against the count."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, signed
from trainer.counting.convention import Convention
from trainer.counting.derived import HI_LO_SPREAD, Basics, Crossing, indices_for
from trainer.counting.system import System
from trainer.game.hand import Action

MOST_UNITS = 100_000
_USUAL = {2: 2, 3: 4, 4: 6, 5: 8}  # units from each Hi-Lo true count


@lru_cache(256)
def count_like_hi_lo(count: int, system: System, decks: int) -> Fraction:
    """The system's own count that is as rare as this Hi-Lo true count."""
    crossing = Crossing(None, Action.INSURE, count * system.spread / HI_LO_SPREAD, True, 0)
    return indices_for([crossing], Basics({}, 0), system, Convention(), decks)[0].value


@dataclass(frozen=True)
class Ramp:
    """Each step holds from its count up to the next; the first holds below it too. 0 units sits out."""

    steps: tuple[tuple[Fraction, Fraction], ...] = ((Fraction(0), Fraction(1)),)

    @classmethod
    def of(cls, steps: Iterable[tuple[Fraction, Fraction]]) -> "Ramp":
        units_at: dict[Fraction, Fraction] = {}
        for count, units in steps:
            if count in units_at:
                raise InputError(f"the ramp has two bets for a count of {signed(count)}")
            if not 0 <= units <= MOST_UNITS:
                raise InputError(f"the ramp's bet at {signed(count)} must be from 0 to {MOST_UNITS} units")
            units_at[count] = units
        if not any(units_at.values()):
            raise InputError("the ramp never bets")
        return cls(tuple(sorted(units_at.items())))

    @classmethod
    def parse(cls, spec: str) -> "Ramp":
        """Such as `0:1,2:4,4:12`."""
        steps = [step.split(":") for step in spec.split(",")]
        if any(len(step) != 2 for step in steps):
            raise InputError(f"{spec!r} is not a ramp: write COUNT:UNITS,... as in 0:1,2:4,4:12")
        return cls.of((parse_number(count), parse_number(units)) for count, units in steps)

    @classmethod
    def usual(cls, system: System, decks: int) -> "Ramp":
        """A 1-8 spread, in the system's own count."""
        counts = [count_like_hi_lo(count, system, decks) for count in _USUAL]
        steps = dict(zip(counts, map(Fraction, _USUAL.values()), strict=True))
        return cls.of([(min(counts) - 1, Fraction(1)), *steps.items()])

    @classmethod
    def two_bets(cls, system: System, decks: int) -> "Ramp":
        """As in KO Rookie: one unit, and the top bet from the key count (or from a count like Hi-Lo's +2)."""
        key = system.key_count(decks)
        if key is None:
            key = count_like_hi_lo(min(_USUAL), system, decks)
        return cls.of([(key - 1, Fraction(1)), (key, Fraction(max(_USUAL.values())))])

    def units(self, level: Fraction | float) -> Fraction:
        return next((units for count, units in reversed(self.steps) if level >= count), self.steps[0][1])

    def __str__(self) -> str:
        return ",".join(f"{exact(count)}:{exact(units)}" for count, units in self.steps)
