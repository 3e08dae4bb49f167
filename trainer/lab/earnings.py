"""What a plan wins in an hour at a table, in money."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from trainer.counting.ramp import Ramp
from trainer.lab.bench import Lab
from trainer.pricing.pace import own_pace
from trainer.simulation.results import Figures, Results


@dataclass(frozen=True)
class Earnings:
    results: Results
    ramp: Ramp
    unit: float
    pace: int  # in rounds an hour

    @cached_property
    def figures(self) -> Figures:
        return self.results.priced(self.ramp)

    @property
    def win(self) -> float:
        return self.figures.mean * self.unit * self.pace

    @property
    def error(self) -> float:
        return self.figures.standard_error * self.unit * self.pace

    @property
    def hands(self) -> float:
        """That the user bets on in an hour, before any split."""
        results = self.results
        if results.covered_ramp:
            played = {count: each.played for count, each in results.covered.items()}
        else:
            played = {count: each.rounds for count, each in results.by_count.items() if self.ramp.units(count)}
        return self.pace * sum(rounds * results.hands_at(count) for count, rounds in played.items()) / results.rounds

    def more_than(self, other: "Earnings") -> tuple[float, float]:
        """With its standard error, which leaves out the luck that the two runs share."""
        own, theirs = self.figures.standard_error, other.figures.standard_error
        gap = self.results.beats(self.ramp, other.results, other.ramp).standard_error
        shared = (own**2 + theirs**2 - gap**2) * self.unit * self.pace * other.unit * other.pace
        return self.win - other.win, math.sqrt(max(0.0, self.error**2 + other.error**2 - shared))


def advantage_error(results: Results, count: int) -> float:
    """The standard error of `results.advantage`. It is that of a player who bets at this count alone."""
    ramp = Ramp(tuple((Fraction(at), Fraction(at == count)) for at in (count - 1, count, count + 1)))
    error = results.without_cover().priced(ramp).standard_error
    return 100 * error * results.rounds / results.by_count[count].rounds / results.hands_at(count)


def on_trial(lab: Lab) -> Earnings | None:
    results = lab.results
    return Earnings(results, lab.placed, float(lab.betting.options.unit), lab.pace) if results else None


def as_trained(lab: Lab) -> Earnings | None:
    results, settings = lab.own_results, lab.settings
    if results is None:
        return None
    return Earnings(results, lab.own_placed, float(settings.betting.options.unit), own_pace(settings))
