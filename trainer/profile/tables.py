"""Saving a table under a name, and putting a saved one in force."""

from contextlib import suppress
from dataclasses import replace
from operator import itemgetter

from trainer.base.errors import InputError
from trainer.base.words import listed, sentences
from trainer.counting.plan import Tactics
from trainer.game.rules import Rules
from trainer.history.settings import made
from trainer.history.settings.forms import TableData, table_from_data, table_to_data
from trainer.history.settings.names import LONGEST_TITLE, free_name
from trainer.history.store import Store
from trainer.library.charts import stand_in_for, usual_ramp
from trainer.library.setup import SHORT_LIST, Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.profile.choices import SystemChoices
from trainer.profile.settings import Settings

_systems_own = itemgetter("ramp", "tactics", "ticks")
_ticked = itemgetter("system", "chart", "ticks")


class SavedTables:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store

    @property
    def names(self) -> list[str]:
        return sorted(made.TABLES.undecoded(self._store), key=str.casefold)

    @property
    def in_use(self) -> str:
        """The one that was last chosen or saved, even if the settings have changed since. Empty if there is none.

        Another variant is another table, so that saving it never takes the place of this one unasked.
        """
        name, table = made.TABLE_IN_USE.read(self._store), self._settings.table
        if not name or name not in made.TABLES.undecoded(self._store):
            return self.name_of(table)
        data = made.TABLES.get(self._store, name)
        return self.name_of(table) if data and data["values"]["variant"] != table.setup.rules.variant else name

    @property
    def changed(self) -> bool:
        name = self.in_use
        return bool(name) and made.TABLES.get(self._store, name) != table_to_data(self._settings.table)

    def name_of(self, table: Table) -> str:
        """Empty if it is not saved."""
        wanted = table_to_data(table)
        names = (name for name, data in made.TABLES.all(self._store).items() if data == wanted)
        return min(names, key=str.casefold, default="")

    def save(self, name: str) -> None:
        """The table in force."""
        name = name.strip()
        if not 0 < len(name) <= LONGEST_TITLE and name not in self.names:
            raise InputError(f"type a name of 1 to {LONGEST_TITLE} characters for this table first")
        self._settings.setup.rules.require_dealable()
        with self._settings.changing_tables():
            self.put(name, self._settings.table)
            made.TABLE_IN_USE.write(self._store, name)

    def put(self, name: str, table: Table) -> None:
        """Inside `Settings.changing_tables`."""
        made.TABLES.put(self._store, name, table_to_data(table))

    def delete(self, name: str) -> None:
        with self._settings.changing_tables():
            made.TABLES.remove(self._store, name)

    def choose(self, name: str) -> str:
        """Whatever it would overwrite is first kept as a table of its own. Returns what the user must be told."""
        settings, data = self._settings, self._readable(name)
        table = table_from_data(data, settings.setup.system)
        table.setup.rules.require_dealable()
        with settings.changing_tables():
            kept = self._keep_unsaved()
            if self._has_its_system(data):
                kept += self._change_system(data["system"])
                notice = self._put_in_force(table, kept)
            else:
                settings.set_setup(replace(settings.setup, rules=table.setup.rules, sides=table.setup.sides))
                settings.set_bet_options(table.betting.options)
                notice = "This table's count system is no longer there, so you keep your count, chart and ramp."
            settings.set_timing(table.timing)
            made.TABLE_IN_USE.write(self._store, name)
        return sentences(_told_of(kept), notice)

    def change_game(self, setup: Setup) -> str:
        """To a preset, or to rules from a file. Rules that are saved nowhere are first kept, as `choose` keeps them."""
        now = self._settings.setup
        is_safe = now.preset or now.rules == setup.rules or self._with_game(now.rules)
        with self._settings.changing_tables():
            kept = [] if is_safe else self._keep(self._name_for_unsaved, self._settings.table)
            self._settings.set_setup(setup)
        return _told_of(kept)

    def using(self, name: str) -> list[str]:
        """The tables that use the chart or the count system of this name."""
        return [each for each, data in made.TABLES.all(self._store).items() if name in (data["chart"], data["system"])]

    @property
    def has_lost_its_system(self) -> bool:
        """Of the table in use, which can then never be wholly in force."""
        data = made.TABLES.get(self._store, self.in_use)
        return data is not None and not self._has_its_system(data)

    @property
    def has_its_rules(self) -> bool:
        """Whether the table in use has the rules in force, whatever else has changed."""
        return self.in_use in self._with_game(self._settings.setup.rules)

    def opened(self, name: str, copy: TableData | None = None) -> Table:
        """What `choose` would put in force, or what a `copy` of its data holds. Nothing is changed."""
        own, data = self._settings.own, copy or self._readable(name)
        if not self._has_its_system(data):
            raise InputError(f"the count system of {name} has been deleted")
        table = table_from_data(data, own.find_system(data["system"]))
        setup = replace(table.setup, chart=SHORT_LIST, ticks=Ticks())
        with suppress(InputError):
            setup = own.with_chart(table.setup, data["chart"])
        return replace(table, setup=setup, name=name)

    def _readable(self, name: str) -> TableData:
        if (data := made.TABLES.get(self._store, name)) is None:
            raise InputError(f"the table {name} cannot be read")
        return data

    def _with_game(self, rules: Rules) -> list[str]:
        """The tables with these rules, whatever their seats and limits."""
        game = rules.without_seating().items()
        return [name for name, data in made.TABLES.all(self._store).items() if game <= data["values"].items()]

    def _keep(self, wanted_name: str, table: Table) -> list[str]:
        if self.name_of(table):
            return []
        name = free_name(wanted_name, self.names)
        self.put(name, table)
        return [name]

    @property
    def _name_for_unsaved(self) -> str:
        return f"{name} (unsaved changes)" if (name := self.in_use) else "Earlier table"

    def _has_its_system(self, data: TableData) -> bool:
        with suppress(InputError):
            return bool(self._settings.own.find_system(data["system"]))
        return False

    def _keep_unsaved(self) -> list[str]:
        now = self._settings.table
        kept = self._keep(self._name_for_unsaved, now)
        if trial := self._settings.plan_on_trial():
            kept += self._keep("Plan from the Lab", replace(now, betting=trial))
        return kept

    def _change_system(self, system: str) -> list[str]:
        """Each system remembers a plan of its own, which the table is about to replace."""
        settings = self._settings
        if system == settings.setup.system.name:
            return []
        SystemChoices(settings, self._store).choose(system)
        waiting = settings.table
        usual = str(usual_ramp(waiting.setup)), Tactics().to_data(), Ticks().to_data()
        safe = [_systems_own(each) for each in made.TABLES.all(self._store).values() if each["system"] == system]
        if _systems_own(table_to_data(waiting)) in (*safe, usual):
            return []
        return self._keep(f"Earlier {settings.setup.system.title} plan", waiting)

    def _keep_ticks(self) -> list[str]:
        """Each chart remembers ticks of its own, which the table is about to replace."""
        waiting = self._settings.table
        ticks, data = waiting.setup.ticks_in_force, table_to_data(waiting)
        saved = made.TABLES.all(self._store).values()
        if not (ticks.added or ticks.removed) or _ticked(data) in map(_ticked, saved):
            return []
        return self._keep("Earlier ticks", waiting)

    def _put_in_force(self, table: Table, kept: list[str]) -> str:
        settings, setup, notice = self._settings, table.setup, ""
        # The game comes first, since a change of game may choose a chart by itself.
        settings.set_setup(replace(settings.setup, rules=setup.rules, convention=setup.convention, sides=setup.sides))
        try:
            settings.set_setup(settings.own.with_chart(settings.setup, setup.chosen_chart))
        except InputError:
            settings.set_setup(replace(settings.setup, chart=stand_in_for(settings.setup)))
            notice = "This table's chart is no longer there, so a built-in chart grades you."
        else:
            kept += self._keep_ticks()
            settings.set_ticks(setup.ticks)
        settings.set_betting(table.betting)
        return notice


def _told_of(kept: list[str]) -> str:
    quoted = listed([f"“{each}”" for each in kept])
    return f"What you had not saved is kept among your tables, as {quoted}." if kept else ""
