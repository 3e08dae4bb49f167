"""A learner at the keys: real runs, on a clock and a calendar of their own."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from learners.answering import Answerer
from learners.faults import Fault
from learners.mind import Mind
from learners.watching import Watcher
from trainer.coach.review import findings
from trainer.coach.starting import RunStarter
from trainer.coach.today import drill_for, load_today
from trainer.drills.script import Ask, Drill, Show
from trainer.drills.table.options import SittingOptions
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.practice.run import Run
from trainer.profile.settings import Settings

FIRST_DAY = datetime(2026, 1, 5, 18).astimezone()
_IN_MEMORY = Path("/dev/shm")
_READING_SECONDS = 1.0  # before going on
_KEY_SECONDS = 0.35  # any quicker, and a key may be taken for a stutter


def choose(store: Store, table: Table) -> None:
    """Puts the table in force, for someone who has skipped the course."""
    settings = Settings(store)
    settings.set_setup(table.setup)
    settings.set_betting(table.betting)
    settings.set_timing(table.timing)
    today = load_today(store, settings.setup, (), FIRST_DAY)
    today.set_skipped(True)
    today.save(store)


class Learner:
    def __init__(self, seed: int, table: Table, faults: Sequence[Fault] = (), first_day: datetime = FIRST_DAY) -> None:
        self.seed, self.table, self.faults = seed, table, tuple(faults)
        self.prices_mistakes = False  # as the window's worker does; it is slow
        self.minutes = 0.0  # spent in all runs
        self._day, self._seconds, self._sat_down_at = first_day, 0.0, 0.0

    @property
    def now(self) -> datetime:
        return self._day + timedelta(seconds=self._seconds - self._sat_down_at)

    def use(self, store: Store) -> None:
        """Practises in this history from now on, at the table that is in force there."""
        self.store, self.settings = store, Settings(store)
        self._starter = RunStarter(self.settings, store, self.seed, lambda: self._seconds)
        self._starter.today = lambda: self.now.date()
        self._mind = Mind(self.settings.table, self.faults, Random(f"practice {self.seed}"))
        self._mind.sit_down()

    @contextmanager
    def practising(self) -> Iterator[Store]:
        """A temporary history, with the learner's table in force."""
        parent = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
        with TemporaryDirectory(prefix="learner-", dir=parent) as folder, Store(Path(folder)) as store:
            choose(store, self.table)
            self.use(store)
            yield store

    def next_day(self) -> None:
        """Until then, one run after another is one sitting."""
        self._day, self._sat_down_at = self._day + timedelta(days=1), self._seconds
        self._mind.sit_down()

    def take(self, drill: Drill[Any], **options: object) -> Run:
        """`options` are laid over the drill's own, as in `take(TABLE, minutes=10, stacked=True)`."""
        calendar = type("Calendar", (datetime,), {"now": lambda: self.now})
        with (
            patch("trainer.practice.run.datetime", calendar),
            patch("trainer.coach.schedule.datetime", calendar),
            self.store.writing(),
        ):
            run = self._starter.start(replace(drill, overrides={**drill.overrides, **options}))
            if not (run.practice.options.length or run.practice.options.minutes or run.practice.share_done):
                raise ValueError(f"{drill.name} would never end: give it a length or minutes")
            self._sit_through(run)
            for mistake in run.unpriced if self.prices_mistakes else ():
                run.priced(mistake, mistake.cost())
        return run

    def follow_plan(self, minutes: float, ranking: Callable[[], Sequence[str]] = tuple) -> list[Run]:
        """Does each day's plan, a day for each, and stops after the run that uses up the minutes."""
        end, runs = self.minutes + minutes, []
        while self.minutes < end:
            self.next_day()
            setup = self.settings.setup
            today = load_today(self.store, setup, findings(self.store), self.now, ranking())
            # They cannot chat or join a team, so every day ends as the first does, on the plain table.
            today.learner = replace(today.learner, days_behind=0)
            today.plan_anew()
            for item in [item for item in today.items if not item.lesson] or [today.suggested]:
                if self.minutes < end:
                    runs.append(run := self.take(drill_for(item)))
                    today.record(item, run.score.right, len(run.score.answers), bool(run.passed))
            today.save(self.store)
        return runs

    def _sit_through(self, run: Run) -> None:
        mind = self._mind
        mind.now.place, mind.now.at_table = run.drill.name, isinstance(run.practice.options, SittingOptions)
        mind.now.units = 0
        mind.now.results.clear()
        mind.follow(mind.table.betting.tactics)
        mind.shuffled()
        watcher = Watcher(mind, run)
        answerer = Answerer(mind, run, watcher)
        while step := run.step:
            watcher.watch()
            if isinstance(step, Ask):
                keys, seconds, stuck = answerer.answer(step)
                left = run.time_left()
                if left is not None and (stuck or not keys or seconds >= left):
                    self._run_out(run)
                else:
                    self._press(run, keys, seconds)
            elif isinstance(step, Show):
                answerer.table_moved()
                self._run_out(run)
            else:
                self._press(run, ["space"], _READING_SECONDS)
            if run.step is step:
                raise RuntimeError(f"the learner cannot get past {step}")

    def _run_out(self, run: Run) -> None:
        self._wait(max(run.time_left() or 0, 0) + 1e-6)
        run.tick()

    def _press(self, run: Run, keys: list[str], seconds: float) -> None:
        self._wait(max(seconds, _KEY_SECONDS))
        for key in keys:
            run.press(key)

    def _wait(self, seconds: float) -> None:
        self._seconds += seconds
        self.minutes += seconds / 60
        self._mind.now.minutes += seconds / 60
