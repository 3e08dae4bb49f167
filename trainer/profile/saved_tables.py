"""Tables saved under a name, each with its rules, its way of counting and its betting plan."""

from dataclasses import replace

from trainer.base.errors import InputError
from trainer.base.words import listed, sentences
from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.history.settings import made
from trainer.history.settings.names import LONGEST_TITLE, free_name
from trainer.history.settings.saved_table import SavedTable
from trainer.history.store import Store
from trainer.library.charts import stand_in_for, usual_ramp
from trainer.library.setup import Setup
from trainer.library.ticks import Ticks
from trainer.profile.choices import SystemChoices
from trainer.profile.game_charts import following_the_game
from trainer.profile.rule_sets import RuleSets
from trainer.profile.settings import Settings


class SavedTables:
    """The rule sets of version 0.1.0 are listed among them. Those change the rules alone, until they are saved anew."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self._rule_sets = RuleSets(store)

    @property
    def names(self) -> list[str]:
        return self._rule_sets.names

    @property
    def in_use(self) -> str:
        """The one that was last chosen or saved, even if the settings have changed since. Empty if there is none."""
        name = made.TABLE_IN_USE.read(self._store)
        if name in self.names:
            return name or ""
        tables, now = made.TABLES.all(self._store), self._settings.table
        sets = set(self._rule_sets.matching(self._settings.setup)) - tables.keys()
        return next((each for each in self.names if each in sets or tables.get(each) == now), "")

    @property
    def changed(self) -> bool:
        return bool(self.in_use) and not self._is_in_force(self.in_use)

    def save(self, name: str) -> None:
        name = name.strip()
        if not 0 < len(name) <= LONGEST_TITLE and name not in self.names:
            raise InputError(f"type a name of 1 to {LONGEST_TITLE} characters for this table first")
        self._settings.setup.rules.require_dealable()
        with self._settings.changing_tables():
            made.TABLES.put(self._store, name, self._settings.table)
            made.RULE_SETS.remove(self._store, name)
            made.TABLE_IN_USE.write(self._store, name)

    def delete(self, name: str) -> None:
        with self._settings.changing_tables():
            made.TABLES.remove(self._store, name)
            made.RULE_SETS.remove(self._store, name)

    def choose(self, name: str) -> str:
        """Whatever it would overwrite is first kept as a table of its own. Returns what the user must be told."""
        settings, table = self._settings, self._readable(name)
        with settings.changing_tables():
            kept = self._keep_unsaved() if table or self.changed else []
            notice = ""
            if table:
                kept += self._change_system(name, table)
                notice = self._put_in_force(table)
            else:
                settings.set_setup(self._rule_sets.applied(name, settings.setup))
            made.TABLE_IN_USE.write(self._store, name)
        quoted = listed([f"“{each}”" for each in kept])
        return sentences(f"What you had not saved is kept among your tables, as {quoted}." if kept else "", notice)

    def opened(self, name: str) -> tuple[Setup, Betting]:
        """What `choose` would put in force. Nothing is changed."""
        settings, table = self._settings, self._readable(name)
        if table is None:
            setup = following_the_game(self._store, settings.setup, self._rule_sets.applied(name, settings.setup))
            usual = settings.betting.ramp == usual_ramp(settings.setup)
            betting = replace(settings.betting, ramp=usual_ramp(setup)) if usual else settings.betting
            return settings.with_saved_ticks(setup), betting
        return self.setup_of(name, table), table.betting

    def setup_of(self, name: str, table: SavedTable) -> Setup:
        own = self._settings.own
        try:
            setup = Setup(table.rules, table.convention, own.find_system(table.system))
        except InputError:
            raise InputError(f"the count system of {name} has been deleted") from None
        try:
            setup = own.with_chart(setup, table.chart)
        except InputError:
            return replace(setup, chart=stand_in_for(setup))
        return replace(setup, ticks=replace(table.ticks, owner=setup.list_name))

    def _readable(self, name: str) -> SavedTable | None:
        """None where the name is only that of a set of rules."""
        table = self._get(name)
        if name not in self.names or (table is None and name in made.TABLES.undecoded(self._store)):
            raise InputError(f"the table {name} cannot be read")
        return table

    def _get(self, name: str) -> SavedTable | None:
        return made.TABLES.get(self._store, name)

    def _all(self) -> list[SavedTable]:
        return list(made.TABLES.all(self._store).values())

    def _is_in_force(self, name: str) -> bool:
        if table := self._get(name):
            return table == self._settings.table
        return name in self._rule_sets.matching(self._settings.setup)

    def _keep(self, wanted_name: str, table: SavedTable) -> list[str]:
        if table in self._all():
            return []
        name = free_name(wanted_name, self.names)
        made.TABLES.put(self._store, name, table)
        return [name]

    def _keep_unsaved(self) -> list[str]:
        now, name = self._settings.table, self.in_use
        kept = self._keep(f"{name} (unsaved changes)" if name else "Earlier table", now)
        if trial := self._settings.plan_on_trial():
            kept += self._keep("Plan from the Lab", replace(now, betting=trial))
        return kept

    def _change_system(self, name: str, table: SavedTable) -> list[str]:
        """Each system remembers a plan of its own, which the table is about to replace."""
        settings = self._settings
        if table.system == settings.setup.system.name:
            return []
        try:
            settings.own.find_system(table.system)
        except InputError:
            raise InputError(f"the count system of {name} has been deleted") from None
        SystemChoices(settings, self._store).choose(table.system)
        waiting = settings.table
        safe = [_systems_own(each) for each in self._all() if each.system == table.system]
        if _systems_own(waiting) in (*safe, (usual_ramp(settings.setup), Tactics(), Ticks())):
            return []
        return self._keep(f"Earlier {settings.setup.system.title} plan", waiting)

    def _put_in_force(self, table: SavedTable) -> str:
        settings, notice = self._settings, ""
        # The game comes first, since a change of game may choose a chart by itself.
        settings.set_setup(replace(settings.setup, rules=table.rules, convention=table.convention))
        try:
            settings.set_setup(settings.own.with_chart(settings.setup, table.chart))
        except InputError:
            settings.set_setup(replace(settings.setup, chart=stand_in_for(settings.setup)))
            notice = "This table's chart is no longer there, so a built-in chart grades you."
        else:
            settings.set_ticks(table.ticks)
        settings.adopt_ramp(table.betting.ramp)
        settings.set_tactics(table.betting.tactics)
        settings.set_bet_options(table.betting.options)
        return notice


def _systems_own(table: SavedTable) -> tuple[Ramp, Tactics, Ticks]:
    return table.betting.ramp, table.betting.tactics, table.ticks
