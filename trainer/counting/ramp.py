"""A bet ramp: units against the count."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from trainer.base.errors import InputError
from trainer.base.numbers import can_be_saved, exact, parse_number, quoted, signed
from trainer.counting.convention import Convention
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.levels import usual_penetration
from trainer.counting.system import System, effects_of_removal, tag_correlation

MOST_UNITS = 100_000
MOST_HANDS = 3
# Units from each exact Hi-Lo true count. A 1-8 spread is narrow for a shoe, so its top bet must come out early.
_BY_TRUE_COUNT = {1.0: 2, 1.6: 4, 2.2: 6, 2.8: 8}
_ABOVE_KEY = {2.0: 4, 2.6: 6, 3.2: 8}  # without a true count: units from the count as rare as each exact Hi-Lo one


@lru_cache(256)
def count_like_hi_lo(count: int, system: System, decks: int) -> Fraction:
    """The system's own count that is as rare as this Hi-Lo true count."""
    per_deck = count * system.spread / HI_LO_SPREAD
    if system.divisor is not None:
        return Fraction(round(system.true_count_at(per_deck)))
    return Fraction(system.levels(decks, Convention(), usual_penetration(decks)).first_worth(per_deck))


def _steps_by_true_count(system: System) -> dict[Fraction, Fraction]:
    """Steps that fall on one count take the higher bet. However coarse the count is, a fresh shoe gets the minimum."""
    lowest = math.floor(system.true_count_at(0)) + 1
    counts = (round(system.true_count_at(count * system.spread / HI_LO_SPREAD)) for count in _BY_TRUE_COUNT)
    steps = zip(counts, _BY_TRUE_COUNT.values(), strict=True)
    return {Fraction(max(count, lowest)): Fraction(units) for count, units in steps}


def _steps_from_key(key: Fraction, system: System, decks: int) -> dict[Fraction, Fraction]:
    """Two units from the key count, and more as the edge grows. Steps that fall on one count take the higher bet."""
    levels = system.levels(decks, Convention(), usual_penetration(decks))
    # A weak count finds so little edge that it wins only if the top bet comes out early.
    strength = tag_correlation(system, effects_of_removal(system.deck))
    steps = {key: Fraction(2)}
    for like_hi_lo, units in _ABOVE_KEY.items():
        count = levels.first_worth(strength * like_hi_lo * system.spread / HI_LO_SPREAD)
        steps[max(Fraction(count), key)] = Fraction(units)
    return steps


@dataclass(frozen=True)
class Ramp:
    """Each step holds from its count up to the next; the first holds below it too. 0 units sits out."""

    steps: tuple[tuple[Fraction, Fraction], ...] = ((Fraction(0), Fraction(1)),)
    hands: tuple[tuple[Fraction, int], ...] = ()  # by a step's count; the other steps play the rules' boxes

    @classmethod
    def of(cls, steps: Iterable[tuple[Fraction, Fraction]], hands: Mapping[Fraction, int] | None = None) -> "Ramp":
        units_at: dict[Fraction, Fraction] = {}
        for count, units in steps:
            if count in units_at:
                raise InputError(f"the ramp has two bets for a count of {signed(count)}")
            if not 0 <= units <= MOST_UNITS:
                raise InputError(f"the ramp's bet at {signed(count)} must be from 0 to {MOST_UNITS} units")
            if not (can_be_saved(count) and can_be_saved(units)):
                raise InputError(f"the ramp's step at {signed(count)} has too many digits")
            units_at[count] = units
        if not any(units_at.values()):
            raise InputError("the ramp never bets")
        named = {count: number for count, number in (hands or {}).items() if units_at[count]}
        for count, number in named.items():
            if not 1 <= number <= MOST_HANDS:
                raise InputError(f"the ramp must play from 1 to {MOST_HANDS} hands at {signed(count)}, not {number}")
        return cls(tuple(sorted(units_at.items())), tuple(sorted(named.items())))

    @classmethod
    def parse(cls, spec: str) -> "Ramp":
        """Such as `0:1,2:4,4:2x12`, whose last step is two hands of 12 units each."""
        steps = [step.split(":") for step in spec.split(",")]
        if any(len(step) != 2 for step in steps):
            raise InputError(f"{quoted(spec)} is not a ramp: write COUNT:UNITS,... as in 0:1,2:4,4:12")
        bets = [(parse_number(count), *split_hands(bet)) for count, bet in steps]
        hands = {count: number for count, number, _ in bets if number is not None}
        return cls.of([(count, parse_number(units)) for count, _, units in bets], hands)

    @classmethod
    def usual(cls, system: System, decks: int) -> "Ramp":
        """A 1-8 spread, in the system's own count."""
        key = system.key_count(decks)
        steps = _steps_by_true_count(system) if key is None else _steps_from_key(key, system, decks)
        return cls.of([(min(steps) - 1, Fraction(1)), *steps.items()])

    @classmethod
    def two_bets(cls, system: System, decks: int) -> "Ramp":
        """As in KO Rookie: one unit, and the top bet from the key count (or from a count like Hi-Lo's +2)."""
        key = system.key_count(decks)
        if key is None:
            key = count_like_hi_lo(2, system, decks)
        return cls.of([(key - 1, Fraction(1)), (key, Fraction(8))])

    @property
    def sits_out(self) -> bool:
        return not all(units for _, units in self.steps)

    def units(self, level: Fraction | float) -> Fraction:
        return next((units for count, units in reversed(self.steps) if level >= count), self.steps[0][1])

    def hands_at(self, level: Fraction | float) -> int | None:
        """None where the step leaves it to the rules."""
        step = next((count for count, _ in reversed(self.steps) if level >= count), self.steps[0][0])
        return dict(self.hands).get(step)

    def __str__(self) -> str:
        times = {count: f"{number}x" for count, number in self.hands}
        return ",".join(f"{exact(count)}:{times.get(count, '')}{exact(units)}" for count, units in self.steps)


def split_hands(bet: str) -> tuple[int | None, str]:
    """The number of hands in `2x200`, if one is named, and the bet on each."""
    if several := re.fullmatch(r"\s*(\d{1,3})\s*(?:[x×*]|hands? of)\s*(\S.*)", bet, re.I):
        return int(several[1]), several[2]
    return None, bet


def parse_hands(text: str) -> int | None:
    """None for an empty text, which leaves the number to the rules."""
    if not text.strip():
        return None
    if not re.fullmatch(r"\d{1,3}(?:[.,]0*)?", text.strip()):
        raise InputError(f"{quoted(text)} is not a number of hands: it must be from 1 to {MOST_HANDS}")
    return int(parse_number(text))
