"""What the Drills page shows of the history. It is read on a worker."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from trainer.drills import countdown
from trainer.drills.registry import DRILLS
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.sprints.minute import SPRINTS
from trainer.history import review, scores
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.practice.result.outcome import ENOUGH_ANSWERS, NOT_COMPARED

DAYS_SHOWN = 7


@dataclass(frozen=True)
class DrillRecords:
    today: date
    drills: dict[str, scores.Marks | None] = field(default_factory=dict)
    best_seconds: dict[str, float] = field(default_factory=dict)  # for a drill whose record is a time
    sprints: dict[str, scores.Scores | None] = field(default_factory=dict)
    daily: dict[date, int | None] = field(default_factory=dict)

    @property
    def days(self) -> list[date]:
        """The latest, ending with today."""
        return [self.today - timedelta(back) for back in reversed(range(DAYS_SHOWN))]


def read_records(store: Store, system: str, today: date) -> DrillRecords:
    records = DrillRecords(today)
    for name in DRILLS:
        records.drills[name] = scores.drill_marks(store, name, system, ENOUGH_ANSWERS, NOT_COMPARED)
    if fastest := review.best(store, "deck", Filter(system=system)):
        records.best_seconds[countdown.DRILL.name] = fastest[0] / 1000
    for sprint in SPRINTS:
        records.sprints[sprint.name] = scores.sprint_scores(store, sprint.name, system)
    records.daily.update(scores.daily_scores(store, DAILY_SHOE.name, records.days[0]))
    return records
