"""Choosing, saving and deleting charts and count systems, and ticking indices."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from trainer.base.errors import InputError
from trainer.counting.chart import Chart, IndexKey
from trainer.counting.system import System
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.catalog import checked
from trainer.library.charts import listed_chart, offered, stand_in_for
from trainer.library.own_game import made_for
from trainer.library.ranking import RankedIndex, ranked_indices
from trainer.library.setup import SHORT_LIST, Setup
from trainer.library.ticks import Ticks
from trainer.profile import game_charts
from trainer.profile.settings import Settings


class ChartChoices:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.own = settings.own.charts

    @property
    def in_use(self) -> str:
        return self._settings.setup.chart_name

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

    def set_aside(self) -> list[Chart]:
        return game_charts.set_aside(self._store, self._settings.setup)

    def save(self, chart: Chart, replacing: bool = False, edit_of: Chart | None = None) -> Chart:
        """Keeps it as the user's own, for this game unless it has one, and puts all of its indices to use."""
        own = self.own.put(chart if chart.game else made_for(chart, self._settings.setup.rules), replacing, edit_of)
        setup = replace(self._settings.setup, chart=own)
        made.TICKS.remove(self._store, setup.list_name)
        self._settings.set_setup(setup)
        return own

    def save_edit(self, edited: Chart) -> Chart:
        """`edited` is the chart in use, as it is ticked, with a change. A built-in chart is copied."""
        setup = self._settings.setup
        indices = edited.keyed_indices()
        if indices:
            rounding = edited.rounding or setup.convention.tc_rounding
            edited = replace(edited, rounding=rounding, system=edited.system or setup.system.name)
        if not isinstance(setup.chart, Chart) or setup.chart.name not in self.own.titles():
            based_on = setup.chart if isinstance(setup.chart, str) else ""
            return self.save(replace(edited, title=self.own.free_title("My chart"), based_on=based_on))
        # An own index that is not ticked must survive the edit.
        listed = listed_chart(setup).keyed_indices()
        unticked = listed.keys() - setup.ticks_in_force.played(listed) - indices.keys()
        whole = edited.with_only({key: listed[key] for key in unticked} | indices)
        own = self.save(replace(whole, title=setup.chart.title), edit_of=setup.chart)
        if unticked:
            self._settings.set_ticks(Ticks().with_unticked(unticked))
        return own

    def rename(self, title: str) -> None:
        self._update(replace(self._own_in_use(), title=title))

    def move_to_this_game(self) -> None:
        self._update(made_for(self._own_in_use(), self._settings.setup.rules))

    def delete(self, name: str) -> None:
        setup = self._settings.setup
        self.own.remove(name)
        if name == self.in_use:
            made.TICKS.remove(self._store, setup.list_name)
            setup = replace(setup, chart=stand_in_for(setup))
        self._settings.set_setup(setup)

    def _own_in_use(self) -> Chart:
        """As it is stored by now."""
        self._settings.set_setup(self._settings.setup)
        chart = self._settings.setup.chart
        assert isinstance(chart, Chart)
        return chart

    def _update(self, chart: Chart) -> None:
        self._settings.set_setup(replace(self._settings.setup, chart=self.own.put(chart)))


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
        setup = self._settings.setup
        if setup.sides.second and setup.sides.second.name == own.name:  # the side plan holds a copy
            self._settings.set_setup(replace(setup, sides=replace(setup.sides, second=own)))
        self._count_with(own)
        return own

    def delete(self, name: str) -> None:
        in_use = self._settings.setup.system.name == name
        if in_use:
            self._count_with(Setup.default().system)
        self.own.remove(name)
        made.RAMPS.remove(self._store, name)
        made.TACTICS.remove(self._store, name)
        self._settings.set_setup(self._settings.setup)  # so that the lists of systems follow

    def _count_with(self, system: System) -> None:
        """Indices belong to a system, so each goes back to the chart that it last had."""
        before = self._settings.setup
        if system.name == before.system.name:
            self._settings.set_setup(replace(before, system=system))
            return
        before = self._settings.with_lasting_names(before)
        chart = before.chart
        made.LAST_CHARTS.put(self._store, before.system.name, before.chosen_chart)
        suits_any_system = isinstance(chart, Chart) and not chart.insurance and not any(chart.indices())
        setup = replace(before, system=system, chart=chart if suits_any_system else SHORT_LIST)
        self._settings.set_setup(self.with_last_chart(setup))

    def with_last_chart(self, setup: Setup) -> Setup:
        """With the chart that its system last had, if it had one."""
        last = made.LAST_CHARTS.get(self._store, setup.system.name)
        if last is not None:
            with suppress(InputError):
                setup = self._settings.own.with_chart(setup, last)
        return game_charts.with_fitting_chart(self._store, setup)


class IndexChoices:
    """Ticks are kept for each system and chart, so choosing another chart starts from that chart's own list."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def ranked(self) -> list[RankedIndex]:
        """Slow until `charts.is_ready` holds for the setup. The other methods never are."""
        return ranked_indices(self._settings.setup)

    def tick(self, keys: Collection[IndexKey]) -> None:
        self._settings.change_ticks(lambda ticks: ticks.with_ticked(keys))

    def untick(self, keys: Collection[IndexKey]) -> None:
        self._settings.change_ticks(lambda ticks: ticks.with_unticked(keys))

    def clear(self) -> None:
        """No index is played, in any game, until it is ticked."""
        self._settings.set_ticks(Ticks(cleared=True))

    def reset(self) -> None:
        """Goes back to the chart's own list."""
        self._settings.set_ticks(Ticks())
