"""Choosing, saving and deleting charts and count systems."""

from contextlib import suppress
from dataclasses import replace

from trainer.base.errors import InputError
from trainer.counting.chart import Chart
from trainer.counting.system import System
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.charts import offered
from trainer.library.setup import Setup
from trainer.profile import schema
from trainer.profile.settings import Settings
from trainer.profile.system_checks import checked


class ChartChoices:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.own = settings.own.charts

    @property
    def in_use(self) -> str:
        chart = self._settings.setup.chart
        return chart if isinstance(chart, str) else chart.name

    def titles(self) -> dict[str, str]:
        """The charts on offer, by name. One that came from the command line is among them."""
        chart = self._settings.setup.chart
        titles = offered(self._settings.setup) | self.own.titles()
        if self.in_use in titles:
            return titles
        return {self.in_use: chart if isinstance(chart, str) else chart.title} | titles

    def choose(self, name: str) -> None:
        if name != self.in_use:
            self._settings.set_setup(self._settings.own.with_chart(self._settings.setup, name))

    def save(self, chart: Chart, replacing: bool = False) -> Chart:
        """Keeps it as the user's own, and puts it to use."""
        own = self.own.put(chart, replacing)
        self._settings.set_setup(replace(self._settings.setup, chart=own))
        return own

    def delete(self, name: str) -> None:
        setup = self._settings.setup
        self.own.remove(name)
        self._settings.set_setup(replace(setup, chart="") if name == self.in_use else setup)


class SystemChoices:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.own = settings.own.systems

    def titles(self) -> dict[str, str]:
        built_in = {name: system.title for name, system in catalog.systems().items()}
        in_use = self._settings.setup.system
        return built_in | self.own.titles() | {in_use.name: in_use.title}

    def choose(self, name: str) -> None:
        if name != self._settings.setup.system.name:
            self._count_with(self._settings.own.find_system(name))

    def save(self, system: System, replacing: bool = False) -> System:
        """Keeps it as the user's own, and puts it to use."""
        own = self.own.put(checked(system), replacing)
        self._count_with(own)
        return own

    def delete(self, name: str) -> None:
        in_use = self._settings.setup.system.name == name
        if in_use:
            self._count_with(Setup.default().system)
        self.own.remove(name)
        schema.RAMPS.remove(self._store, name)
        self._settings.set_setup(self._settings.setup)  # so that the lists of systems follow

    def _count_with(self, system: System) -> None:
        """Indices belong to a system, so each goes back to the chart that it last had."""
        before, own = self._settings.setup, self._settings.own
        if system.name == before.system.name:
            self._settings.set_setup(replace(before, system=system))
            return
        own.systems.adopt(before.system)
        chart = own.charts.adopt(before.chart) if isinstance(before.chart, Chart) else before.chart
        schema.LAST_CHARTS.put(self._store, before.system.name, chart if isinstance(chart, str) else chart.name)
        suits_any_system = isinstance(chart, Chart) and not chart.insurance and not any(chart.indices())
        setup = replace(before, system=system, chart=chart if suits_any_system else "")
        if last := schema.LAST_CHARTS.get(self._store, system.name):
            with suppress(InputError):
                setup = own.with_chart(setup, last)
        self._settings.set_setup(setup)
