"""Where the user stands in each skill, and which one to work on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from trainer.coach.progress.leaks import Leak, ranked_leaks
from trainer.coach.progress.levels import LATEST, LEVELS, SOLID, Level, Track, counts_toward, level_of, tracks_of
from trainer.coach.progress.trends import WEEK, Direction, WeekChange, week_change
from trainer.counting.system import System
from trainer.history import review, statistics
from trainer.history.filters import Filter
from trainer.history.skill_record import SkillResults, latest_days, latest_results
from trainer.history.store import Store

RUSTY_DAYS = 14
FEWEST_MISSES = 3  # of one hand, before it is singled out


@dataclass(frozen=True)
class SkillStanding:
    track: Track
    latest: SkillResults
    change: WeekChange
    idle_days: int

    @property
    def level(self) -> Level:
        return level_of(self.track, self.latest)

    @property
    def next_level(self) -> Level | None:
        return next((level for level in LEVELS if level.number > self.level.number), None)

    @property
    def is_rusty(self) -> bool:
        return self.idle_days >= RUSTY_DAYS


@dataclass(frozen=True)
class Overview:
    skills: Sequence[SkillStanding]
    week: dict[date, int]  # the answers of each day of practice
    missed_hand: Leak | None  # the costliest of this week

    @property
    def improved(self) -> list[SkillStanding]:
        return [skill for skill in self.skills if skill.change.direction is Direction.BETTER]

    @property
    def to_work_on(self) -> SkillStanding:
        """The weakest skill that has been begun. Once all of those are solid, the next one to learn."""
        begun = [skill for skill in self.skills if skill.latest.answers]
        new = [skill for skill in self.skills if not skill.latest.answers]
        if new and all(skill.level.number >= SOLID.number for skill in begun):
            return new[0]
        return min(begun, key=_strength)


def _strength(skill: SkillStanding) -> tuple[int, float]:
    needs_attention = skill.is_rusty or skill.change.direction is Direction.WORSE
    return skill.level.number - int(needs_attention), skill.latest.right / skill.latest.answers


def load_overview(store: Store, system: System, today: date) -> Overview:
    all_days = latest_days(store, system.name)
    skills = []
    for track in tracks_of(system):
        days = [each for each in all_days if counts_toward(track, each.drill, each.skill)]
        standing = SkillStanding(
            track=track,
            latest=latest_results(store, system.name, days, LATEST),
            change=week_change(days, today),
            idle_days=(today - days[0].day).days if days else 0,
        )
        skills.append(standing)
    since = today - WEEK + date.resolution
    cells = review.by_cell(store, Filter(system=system.name, aided=False, since=since))
    missed = [leak for leak in ranked_leaks(cells, {}) if leak.wrong >= FEWEST_MISSES]
    week = statistics.answers_by_day(store, Filter(system=system.name, since=since))
    return Overview(skills, week, missed[0] if missed else None)
