"""Accuracy against the minutes at the table, and how long to sit. docs/casino.md gives the method."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from trainer.base.words import counted
from trainer.drills.registry import DRILLS
from trainer.drills.table.play import TABLE
from trainer.history.sittings import TableAnswer, table_answers
from trainer.history.store import Store

BREAK_MINUTES = 5  # without an answer; the next one begins a new sitting
LONG_MINUTES = 20  # of a sitting that counts
FEWEST_SITTINGS = 3
STEP = 5  # minutes
_AT_A_TABLE = tuple(each.name for each in (TABLE, *DRILLS.values()) if each.is_a_sitting)
_LATEST_SITTINGS = 10
_FEWEST_IN_A_BAND = 30  # answers
_MOST_BANDS = 12
_AFTERMATH = 3  # answers after a miss, which one slip of the count may all spoil
_CLEARLY = 2.8  # standard errors; it is high since every length is tried
_PROBABLY = 1.3
_MOST_MISSED = 0.1  # of the answers, for anyone to be called sharp
_HARMLESS = 0.02  # more of the answers missed


class Try(NamedTuple):
    minute: float
    skill: str
    missed: bool


Sitting = Sequence[Try]


class Interval(NamedTuple):
    first: int  # minute
    last: int
    right: int
    asked: int


class Rise(NamedTuple):
    """In the share of answers that are missed, from before a minute to after it."""

    share: float
    error: float


@dataclass(frozen=True)
class Stamina:
    sittings: Sequence[Sitting]  # the long ones

    @property
    def bands(self) -> list[Interval]:
        longest = max((each[-1].minute for each in self.sittings), default=0)
        step = STEP * max(math.ceil(longest / STEP / _MOST_BANDS), 1)
        marks: dict[int, list[bool]] = defaultdict(list)
        for each in (each for sitting in self.sittings for each in sitting):
            marks[int(each.minute // step) * step].append(not each.missed)
        full = (first for first in sorted(marks) if len(marks[first]) >= _FEWEST_IN_A_BAND)
        return [Interval(first, first + step, sum(marks[first]), len(marks[first])) for first in full]

    @cached_property
    def tested(self) -> int:
        """The minutes that enough sittings have lasted."""
        lengths = sorted((_length(each) for each in self.sittings), reverse=True)
        return lengths[FEWEST_SITTINGS - 1] if len(lengths) >= FEWEST_SITTINGS else 0

    @cached_property
    def tires_after(self) -> int | None:
        """The minute that best parts the sharp answers from the tired ones, if they clearly differ."""
        scores = {minute: rise.share / rise.error for minute, rise in self._rises.items() if rise.share > 0}
        best = max(scores, key=lambda minute: scores[minute], default=None)
        return best if best is not None and scores[best] >= _CLEARLY else None

    @cached_property
    def lasts(self) -> int | None:
        """The minutes for which the user is known to stay sharp."""
        if not self.tested or self.tires_after or self._is_shaky:
            return self.tires_after
        later = (rise for minute, rise in self._rises.items() if 2 * minute >= self.tested - STEP)
        return self.tested if all(rise.share + _PROBABLY * rise.error <= _HARMLESS for rise in later) else None

    @property
    def headline(self) -> str:
        if self.tires_after:
            return f"Take a break after {self.tires_after} minutes"
        return f"You last at least {self.lasts} minutes" if self.lasts else "How long can you sit?"

    @property
    def remark(self) -> str:
        if minute := self.tires_after:
            tries = [each for sitting in self.sittings for each in sitting]
            before, after = (
                [each.missed for each in tries if (each.minute >= minute) == late] for late in (False, True)
            )
            shares = [f"{100 * sum(marks) / len(marks):.0f}%" for marks in (before, after)]
            return f"You miss {shares[0]} of your answers until then, and {shares[1]} afterwards."
        if self.lasts:
            return "You did not tire in that time. Longer is untested, so take a break there in a casino."
        if self._is_shaky:
            return "You miss too many answers from the start for that to tell. Work on your mistakes first."
        if self.tested:
            return "Your sittings do not yet show whether you tire. One more may settle it."
        missing = FEWEST_SITTINGS - len(self.sittings)
        more = counted(missing, "more sitting" if self.sittings else "sitting")
        return f"It takes {more} of {LONG_MINUTES} minutes or longer, without a break, to tell."

    @property
    def _is_shaky(self) -> bool:
        missed = [each.missed for sitting in self.sittings for each in sitting]
        return bool(self.tested) and sum(missed) > _MOST_MISSED * len(missed)

    @cached_property
    def _rises(self) -> dict[int, Rise]:
        return {minute: self._rise(minute) for minute in range(STEP, self.tested, STEP)}

    def _rise(self, minute: int) -> Rise:
        """One skill of one sitting is compared at a time, since sittings differ in how hard they are."""
        total = weights = variance = 0.0
        for sitting in self.sittings:
            by_skill: dict[str, tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
            for each in _apart_from_aftermaths(sitting):
                by_skill[each.skill][each.minute >= minute].append(each.missed)
            for before, after in filter(all, by_skill.values()):
                count = len(before) + len(after)
                weight, missed = len(before) * len(after) / count, (sum(before) + sum(after) + 0.5) / (count + 1)
                total += weight * (sum(after) / len(after) - sum(before) / len(before))
                weights, variance = weights + weight, variance + weight * missed * (1 - missed)
        return Rise(total / weights, math.sqrt(variance) / weights) if weights else Rise(0, math.inf)


def _length(sitting: Sitting) -> int:
    """In whole steps. The last answer comes a little before a timed sitting's end."""
    return int((sitting[-1].minute + 1) // STEP) * STEP


def _apart_from_aftermaths(sitting: Sitting) -> Iterator[Try]:
    spoiled = 0
    for each in sitting:
        if spoiled:
            spoiled -= 1
        else:
            spoiled = _AFTERMATH * each.missed
            yield each


def stamina_of(answers: Sequence[TableAnswer]) -> Stamina:
    """`answers` are oldest first. A new run that follows at once is no rest."""
    starts = [0] + [
        place
        for place, (before, answer) in enumerate(pairwise(answers), 1)
        if answer.ms - before.ms >= 60_000 * BREAK_MINUTES
    ]
    sittings = [
        [
            Try((each.ms - answers[start].ms) / 60_000, each.skill, not each.correct)
            for each in answers[start:stop]
            if each.counts
        ]
        for start, stop in pairwise([*starts, len(answers)])
    ]
    return Stamina([each for each in sittings if each and _length(each) >= LONG_MINUTES][-_LATEST_SITTINGS:])


def read_stamina(store: Store, system: str) -> Stamina:
    return stamina_of(table_answers(store, system, _AT_A_TABLE))
