"""Whether a skill has changed this week by more than chance would explain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto

from trainer.history.skill_record import DayResults, SkillResults

WEEK = timedelta(7)
WEEKS_BEFORE = 4
FEWEST = 20  # answers on each side of a comparison
# Sixteen things are compared at once, so each needs three standard errors to keep false news under 1 time in 20.
BEYOND_CHANCE = 3.0
SMALLEST_SPEED_CHANGE = 1.1  # one's speed differs by less than this from day to day


class Direction(Enum):
    UNKNOWN = auto()
    STEADY = auto()
    BETTER = auto()
    WORSE = auto()
    MIXED = auto()  # faster but less accurate, or the other way round


@dataclass(frozen=True)
class WeekChange:
    before: SkillResults = field(default_factory=SkillResults)
    now: SkillResults = field(default_factory=SkillResults)

    @property
    def accuracy(self) -> Direction:
        return _compared(self.before.right, self.before.answers, self.now.right, self.now.answers)

    @property
    def speed(self) -> Direction:
        before_ms = self.before.median_ms
        now_ms = self.now.median_ms
        if before_ms is None or now_ms is None:
            return Direction.UNKNOWN
        if max(before_ms, now_ms) < SMALLEST_SPEED_CHANGE * min(before_ms, now_ms):
            return Direction.STEADY
        between = (before_ms + now_ms) / 2
        fast_before = sum(answers for ms, answers in self.before.speeds.items() if ms < between)
        fast_now = sum(answers for ms, answers in self.now.speeds.items() if ms < between)
        return _compared(fast_before, self.before.speeds.total(), fast_now, self.now.speeds.total())

    @property
    def direction(self) -> Direction:
        if self.accuracy is Direction.UNKNOWN:
            return Direction.UNKNOWN
        changes = {self.accuracy, self.speed} & {Direction.BETTER, Direction.WORSE}
        if len(changes) > 1:
            return Direction.MIXED
        return changes.pop() if changes else Direction.STEADY


def week_change(days: Sequence[DayResults], today: date) -> WeekChange:
    """Within the one drill that has most to compare, or moving to an easier drill would look like progress."""
    drills = sorted({each.drill for each in days})
    changes = [_change_in([each for each in days if each.drill == drill], today) for drill in drills]
    return max(changes, key=lambda change: min(change.before.answers, change.now.answers), default=WeekChange())


def _change_in(days: Sequence[DayResults], today: date) -> WeekChange:
    week_ago = today - WEEK
    this_week = [each for each in days if each.day > week_ago]
    before = [each for each in days if week_ago - WEEKS_BEFORE * WEEK < each.day <= week_ago]
    if this_week and not before:
        # In a first week, its later days are compared with its earlier ones.
        practised = sorted({each.day for each in this_week})
        middle = practised[len(practised) // 2]
        before = [each for each in this_week if each.day < middle]
        this_week = [each for each in this_week if each.day >= middle]
    return WeekChange(_total(before), _total(this_week))


def _total(days: Sequence[DayResults]) -> SkillResults:
    return sum((each.results for each in days), SkillResults())


def _compared(good_before: int, all_before: int, good_now: int, all_now: int) -> Direction:
    """Two shares, by a z-test with Yates's correction."""
    if min(all_before, all_now) < FEWEST:
        return Direction.UNKNOWN
    pooled = (good_before + good_now) / (all_before + all_now)
    scale = 1 / all_before + 1 / all_now
    gain = good_now / all_now - good_before / all_before
    if abs(gain) - scale / 2 <= BEYOND_CHANCE * math.sqrt(pooled * (1 - pooled) * scale):
        return Direction.STEADY
    return Direction.BETTER if gain > 0 else Direction.WORSE
