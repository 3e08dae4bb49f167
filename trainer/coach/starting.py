"""Starts a run of a drill with the user's settings, latest answers and weak hands."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import zip_longest
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from trainer.base.options import with_values
from trainer.counting.chart import Spot
from trainer.counting.convention import Convention
from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.library.charts import BASIC, NO_CHART, is_ready, strategy_for
from trainer.library.setup import Setup
from trainer.library.sides import sides_for
from trainer.library.ticks import Ticks
from trainer.profile.settings import Settings

if TYPE_CHECKING:  # the first frame needs no drill
    from trainer.drills.script import Drill
    from trainer.drills.spoken import Listening
    from trainer.drills.sprints.contest import Contest
    from trainer.practice.clock import Clock
    from trainer.practice.run import Run


class RunStarter:
    def __init__(
        self, settings: Settings, store: Store, seed: int | None = None, clock: Clock = time.perf_counter
    ) -> None:
        self._settings, self._store = settings, store
        self.rng, self.clock = Random(seed), clock
        self.today = date.today
        self._runs: WeakSet[Run] = WeakSet()

    def setup_for(self, drill: Drill[Any]) -> Setup:
        own = self._settings.setup
        needed = own.with_game(drill.game) if drill.game else own
        if needed.rules.variant == own.rules.variant:
            return own
        # A borrowed game is drilled without indices, so nobody should wait for their own system's.
        return replace(needed, chart=BASIC, system=Setup.default().system, ticks=Ticks())

    def start(self, drill: Drill[Any], listening: Callable[[], Listening] | None = None) -> Run:
        from trainer.coach.schedule import weak_spots
        from trainer.drills.script import Practice
        from trainer.drills.sprints.contest import Contest
        from trainer.drills.table.play import TABLE
        from trainer.history.scores import fastest_deck
        from trainer.practice.run import Run
        from trainer.readiness import scoring, wanted

        if isinstance(drill, Contest):
            return self._start_contest(drill)
        strategy = self._strategy_for(drill)

        def recent(name: str, limit: int) -> list[Answer]:
            return self._store.recent(limit, drill=name, system=strategy.system.name)

        table = self._settings.table

        @cache
        def worth_most() -> list[Spot]:
            return wanted.worth_most(self._store, table, strategy)

        def weak() -> list[Spot]:
            """Where the count decides the plays, those that are still untested take turns with the weak ones."""
            spots = weak_spots(self._store, strategy)
            if Skill.INSURANCE not in drill.skills:
                return spots
            untested = wanted.least_tested(self._store, strategy, worth_most())
            by_turns = (spot for pair in zip_longest(untested, spots) for spot in pair if spot)
            return list(dict.fromkeys([*drill.focus, *by_turns]))

        options = with_values(self._settings.options(drill), drill.overrides)
        practice = Practice(
            strategy=strategy,
            rng=self.rng if drill.seed is None else Random(drill.seed),
            options=options,
            betting=self._settings.betting,
            recent=recent,
            weak=weak,
            focus=drill.focus,
            untaught=self.untaught() if drill.script is TABLE.script and options.only_taught else frozenset(),
            code_words=self._settings.code_words,
            worth_most=worth_most,
            fastest_deck=partial(fastest_deck, self._store, strategy.system.name),
            kept=partial(scoring.kept_by, table=table),
        )
        if listening:
            practice.listening = listening
        run = Run(drill, practice, self._store, self.clock)
        self._runs.add(run)
        return run

    def close(self) -> None:
        for run in self._runs:
            run.log_what_waits()

    def shoes_under_way(self) -> set[str]:
        """The ids of the runs at a table that can still be resumed. Their answers would give the count away."""
        return {run.id for run in self._runs if run.step and run.drill.is_a_sitting}

    def untaught(self) -> frozenset[Skill]:
        """What the table leaves out for now."""
        from trainer.coach.newcomer import untaught_skills
        from trainer.drills.table.play import TABLE

        if not self._settings.options(TABLE).only_taught:
            return frozenset()
        return untaught_skills(self._store, self._settings.setup)

    def _start_contest(self, contest: Contest) -> Run:
        """Saved options, overrides and the history play no part, so that scores compare."""
        from trainer.coach.contests import ContestRun
        from trainer.drills.script import Practice

        practice = Practice(
            strategy=self.contest_strategy(contest),
            rng=self.rng,
            options=contest.options,
            betting=self._settings.betting,
            recent=lambda *_: (),
            weak=tuple,
        )
        return ContestRun(contest, practice, self._store, self.clock, self.today())

    def contest_strategy(self, contest: Contest) -> Strategy:
        if contest.uses_chart:
            return self._settings.strategy()
        setup = self._settings.setup
        convention = Convention(tc_rounding=setup.convention.tc_rounding)
        return Strategy(contest.rules_for(setup.rules), setup.system, convention, NO_CHART, NO_CHART)

    def _strategy_for(self, drill: Drill[Any]) -> Strategy:
        settings, setup = self._settings, self.setup_for(drill)
        if setup is not settings.setup:
            return replace(strategy_for(setup), system=settings.setup.system)
        if drill.uses_chart and not drill.uses_indices:
            return settings.strategy_so_far()
        if drill.uses_chart or is_ready(setup):
            return settings.strategy()
        counting = setup.rules, setup.system, setup.convention
        return Strategy(*counting, NO_CHART, NO_CHART, leniency=settings.leniency, sides=sides_for(setup))
