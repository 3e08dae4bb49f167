"""Keeps the meaning of ramps and charts that were saved while some counts started from another number.

Version 0.1.0 started a count so that the shoe ended on zero wherever its system named no start for that many decks.
Such a count now starts in line with its neighbours, so whatever goes by the running count moves by as much.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from trainer.counting.chart import Chart
from trainer.counting.ramp import Ramp
from trainer.counting.system import System

_NAMED_NO_START = ("kiss-2",)


def moved_by(system: System, decks: int) -> Fraction:
    if system.divisor is not None:
        return Fraction(0)
    named: Mapping[int, Fraction] = {} if system.name in _NAMED_NO_START else system.initial_counts
    return system.initial_count(decks) - named.get(decks, -system.imbalance * decks)


def moved_ramp(ramp: Ramp, by: Fraction) -> Ramp:
    hands = {count + by: number for count, number in ramp.hands}
    return Ramp.of([(count + by, units) for count, units in ramp.steps], hands)


def moved_chart(chart: Chart, by: Fraction) -> Chart:
    indices = chart.keyed_indices()
    return chart.with_only({key: replace(index, value=index.value + by) for key, index in indices.items()})
