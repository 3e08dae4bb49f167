"""One user's settings and history, as the window sees them."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from trainer.base.errors import InputError
from trainer.base.options import Choice, Flag, option, values_of, with_values
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Chart, Spot
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency, Strategy
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.charts import BASIC, NO_CHART, check_chart, is_ready, offered, strategy_for
from trainer.library.setup import Setup
from trainer.profile.saved_items import checked, own_charts, own_systems

if TYPE_CHECKING:  # the first frame needs no drill
    from trainer.drills.script import Drill, Options
    from trainer.practice.run import Clock, Run

T = TypeVar("T")
FIRST_SEATING = {"seat": 4, "table_min": 10}  # the middle of the table, with chips that look like a casino's


@dataclass(frozen=True)
class Appearance:
    # fmt: off
    theme: str = option("system", Choice({"system": "As the system", "light": "Light", "dark": "Dark"}),
        "Theme", "The colours of the window.")
    motion: bool = option(True, Flag(), "Cards move", "Otherwise they appear in their place at once.")
    # fmt: on


class Profile:
    def __init__(self, store: Store, seed: int | None = None, clock: Clock = time.perf_counter) -> None:
        self.store, self.clock = store, clock
        self.rng = Random(seed)
        self.own_charts, self.own_systems = own_charts(store), own_systems(store)
        self.listeners: list[Callable[[], None]] = []  # called after any setting changes
        self.reload()

    def reload(self) -> None:
        """Reads the settings from the store, as after an import."""
        self.appearance = self._restored("appearance", Appearance())
        self.leniency = self._restored("leniency", Leniency())
        self.setup = self._restored_setup()
        self._drill_options: dict[str, Any] = {}
        self._strategy: tuple[tuple[Setup, Leniency], Strategy] | None = None
        for listener in self.listeners:
            listener()

    def strategy(self) -> Strategy:
        """The same object for as long as the settings behind it stay the same."""
        if self._strategy is None or self._strategy[0] != (self.setup, self.leniency):
            self._strategy = (self.setup, self.leniency), strategy_for(self.setup, self.leniency)
        return self._strategy[1]

    def is_current(self, strategy: Strategy) -> bool:
        return self._strategy == ((self.setup, self.leniency), strategy)

    def setup_for(self, drill: Drill[Any]) -> Setup:
        needed = self.setup.with_game(drill.game) if drill.game else self.setup
        if needed.rules.variant == self.setup.rules.variant:
            return self.setup
        # A borrowed game is drilled without indices, so nobody should wait for their own system's.
        return replace(needed, chart=BASIC, system=Setup.default().system)

    def start(self, drill: Drill[Any]) -> Run:
        from trainer.drills.script import Practice
        from trainer.practice.run import Run

        setup, options = self.setup_for(drill), with_values(self.options(drill), drill.overrides)
        if setup is not self.setup:
            strategy = replace(strategy_for(setup), system=self.setup.system)
        elif drill.uses_chart or is_ready(setup):
            strategy = self.strategy()
        else:
            strategy = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART, leniency=self.leniency)

        def recent(name: str, limit: int) -> list[Answer]:
            return self.store.recent(limit, drill=name, system=strategy.system.name)

        def weak() -> list[Spot]:
            from trainer.coach.due import weak_spots

            return weak_spots(self.store, strategy)

        practice = Practice(strategy, self.rng, options, self.betting, recent, weak, drill.focus)
        return Run(drill, practice, self.store, self.clock)

    def set_setup(self, setup: Setup) -> None:
        """A system or chart that came from a file becomes one of the user's own."""
        setup = replace(setup, system=self.own_systems.adopt(setup.system))
        if isinstance(setup.chart, Chart):
            setup = replace(setup, chart=self.own_charts.adopt(setup.chart))
        self.setup = setup
        values = values_of(setup.rules) | values_of(setup.convention)
        chart = setup.chart if isinstance(setup.chart, str) else setup.chart.name
        self._save("setup", {"values": values, "system": setup.system.name, "chart": chart})

    def chart_choices(self) -> tuple[dict[str, str], str]:
        """The charts on offer, by name, and the name of the one in use."""
        chart = self.setup.chart
        choices = offered(self.setup) | self.own_charts.titles()
        name, title = (chart, chart) if isinstance(chart, str) else (chart.name, chart.title)
        return {name: title} | choices if name not in choices else choices, name

    def choose_chart(self, name: str) -> None:
        if name != self.chart_choices()[1]:
            self.set_setup(self._with_chart(self.setup, name))

    def save_chart(self, chart: Chart, replacing: bool = False) -> Chart:
        """Keeps it as the user's own, and puts it to use."""
        own = self.own_charts.put(chart, replacing)
        self.set_setup(replace(self.setup, chart=own))
        return own

    def delete_chart(self, name: str) -> None:
        in_use = name == self.chart_choices()[1]
        self.own_charts.remove(name)
        self.set_setup(replace(self.setup, chart="") if in_use else self.setup)

    def system_choices(self) -> dict[str, str]:
        built_in = {name: system.title for name, system in catalog.systems().items()}
        return built_in | self.own_systems.titles() | {self.setup.system.name: self.setup.system.title}

    def choose_system(self, name: str) -> None:
        if name != self.setup.system.name:
            self._count_with(self._system(name))

    def save_system(self, system: System, replacing: bool = False) -> System:
        """Keeps it as the user's own, and puts it to use."""
        own = self.own_systems.put(checked(system), replacing)
        self._count_with(own)
        return own

    def delete_system(self, name: str) -> None:
        if name == self.setup.system.name:
            self._count_with(Setup.default().system)
        self.own_systems.remove(name)
        self._save("ramps", {each: ramp for each, ramp in self._saved("ramps").items() if each != name})

    def _count_with(self, system: System) -> None:
        """Indices belong to a system, so each goes back to the chart that it last had."""
        before = self.setup
        if system.name == before.system.name:
            self.set_setup(replace(before, system=system))
            return
        self.own_systems.adopt(before.system)
        chart = self.own_charts.adopt(before.chart) if isinstance(before.chart, Chart) else None
        last = {**self._saved("last_charts"), before.system.name: chart.name if chart else before.chart}
        self.store.set_setting("last_charts", last)
        suits = chart and not chart.insurance and not any(chart.indices())
        setup = replace(before, system=system, chart=chart if chart and suits else "")
        with suppress(InputError):
            setup = self._with_chart(setup, last[system.name]) if last.get(system.name) else setup
        self.set_setup(setup)

    def _system(self, name: str) -> System:
        return self.own_systems.get(name) or Setup.default().with_system(name).system

    def _with_chart(self, setup: Setup, name: str) -> Setup:
        chosen = replace(setup, chart=self.own_charts.get(name) or name)
        check_chart(chosen)
        return chosen

    def set_appearance(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self._save("appearance", values_of(appearance))

    @property
    def betting(self) -> Betting:
        """Each system has a ramp of its own, since their counts differ."""
        system, ramp = self.setup.system, None
        with suppress(InputError):
            ramp = Ramp.parse(str(self._saved("ramps").get(system.name, "")))
        return Betting(ramp or Ramp.usual(system, self.setup.rules.decks), self._restored("bets", BetOptions()))

    def set_ramp(self, ramp: Ramp | None) -> None:
        """None goes back to the usual one."""
        if self.setup.system not in catalog.systems().values():
            self.set_setup(self.setup)  # a system from a file must outlive this run, or its ramp is lost
        self._save("ramps", {**self._saved("ramps"), self.setup.system.name: str(ramp or "")})

    def set_bet_options(self, options: BetOptions) -> None:
        self._save("bets", values_of(options))

    def set_leniency(self, leniency: Leniency) -> None:
        self.leniency = leniency
        self._save("leniency", values_of(leniency))

    def options(self, drill: Drill[Options]) -> Options:
        if drill.name not in self._drill_options:
            self._drill_options[drill.name] = self._restored(f"drill.{drill.name}", drill.options)
        options: Options = self._drill_options[drill.name]
        return options

    def set_options(self, drill: Drill[Options], options: Options) -> None:
        self._drill_options[drill.name] = options
        self._save(f"drill.{drill.name}", values_of(options))

    def _save(self, key: str, value: object) -> None:
        self.store.set_setting(key, value)
        for listener in self.listeners:
            listener()

    def _saved(self, key: str) -> Mapping[str, Any]:
        saved = self.store.setting(key)
        return saved if isinstance(saved, dict) else {}

    def _restored(self, key: str, options: T) -> T:
        """One setting that no longer reads must not cost the others."""
        for name, value in self._saved(key).items():
            with suppress(InputError):
                options = with_values(options, {name: value})
        return options

    def _restored_setup(self) -> Setup:
        saved = self._saved("setup")
        setup = Setup.default().with_values(FIRST_SEATING)
        with suppress(InputError, TypeError, ValueError, AttributeError):
            setup = setup.with_values(saved.get("values", {}))
        with suppress(InputError):
            setup = replace(setup, system=self._system(str(saved.get("system", setup.system.name))))
        with suppress(InputError):
            setup = self._with_chart(setup, str(saved.get("chart", "")))
        return setup
