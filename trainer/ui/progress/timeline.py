"""Results over time, in steps that suit how much history there is."""

from dataclasses import dataclass, replace
from datetime import date

from trainer.history import statistics
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.history.tally import Tally

MOST_DAYS_BY_RUN = 3
MOST_RUNS = 60
MOST_DAYS_BY_DAY = 92
MOST_DAYS_BY_WEEK = 730
MOST_ANSWERS_IN_PARTS = 1000
PARTS_OF_A_RUN = 10
SMALLEST_PART = 5


@dataclass(frozen=True)
class TrendStep:
    position: float
    tick: str
    name: str
    tally: Tally


@dataclass(frozen=True)
class Trend:
    unit: str  # "through the run", "by run", "by day" ...
    steps: list[TrendStep]

    @property
    def tally(self) -> Tally:
        return statistics.total(step.tally for step in self.steps)


def trend(store: Store, wanted: Filter) -> Trend:
    days = statistics.practice_days(store, wanted)
    if len(days) <= MOST_DAYS_BY_RUN:
        runs = statistics.by_run(store, wanted)
        if len(runs) == 1 and 2 * SMALLEST_PART <= runs[0].tally.answers <= MOST_ANSWERS_IN_PARTS:
            return _through_run(store, replace(wanted, run_id=runs[0].run_id))
        if len(runs) <= MOST_RUNS:
            return _by_run(runs)
    span = (days[-1] - days[0]).days
    period: statistics.Period = "day" if span <= MOST_DAYS_BY_DAY else "week" if span <= MOST_DAYS_BY_WEEK else "month"
    tallies = statistics.by_period(store, wanted, period)
    return Trend(f"by {period}", [_dated(day, period, tally) for day, tally in tallies.items()])


def _dated(day: date, period: statistics.Period, tally: Tally) -> TrendStep:
    tick = f"{day:%b %Y}" if period == "month" else f"{day.day} {day:%b}"
    name = {"day": f"{day:%a} {tick} {day.year}", "week": f"Week of {tick} {day.year}", "month": tick}[period]
    return TrendStep(day.toordinal(), tick, name, tally)


def _by_run(runs: list[statistics.RunTotals]) -> Trend:
    steps = []
    for number, run in enumerate(runs, 1):
        started = run.started.astimezone()
        steps.append(TrendStep(number, f"Run {number}", f"Run {number}, {started:%a %H:%M}", run.tally))
    return Trend("by run", steps)


def _through_run(store: Store, wanted: Filter) -> Trend:
    tallies = [Tally.of(entry.answer) for entry, _ in store.entries(wanted)]
    parts = min(PARTS_OF_A_RUN, len(tallies) // SMALLEST_PART)
    steps = []
    for part in range(parts):
        first, last = len(tallies) * part // parts, len(tallies) * (part + 1) // parts
        tick = f"{first + 1}–{last}"
        steps.append(TrendStep(part, tick, f"Answers {tick}", statistics.total(tallies[first:last])))
    return Trend("through the run", steps)
