"""Tables saved under a name, each with its rules, its way of counting and its betting plan."""

from contextlib import suppress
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
            if table and self._has_its_system(table):
                kept += self._change_system(table)
                notice = self._put_in_force(table)
            elif table:
                settings.set_setup(replace(settings.setup, rules=table.rules))
                settings.set_bet_options(table.betting.options)
                notice = "This table's count system is no longer there, so you keep your count, chart and ramp."
            else:
                settings.set_setup(self._rule_sets.applied(name, settings.setup))
            made.TABLE_IN_USE.write(self._store, name)
        return sentences(_told_of(kept), notice)

    def change_game(self, setup: Setup) -> str:
        """To a preset, or to rules from a file. Rules that are saved nowhere are first kept, as `choose` keeps them."""
        now = self._settings.setup
        is_safe = now.preset or self._rule_sets.matching(now) or now.rules == setup.rules
        with self._settings.changing_tables():
            kept = [] if is_safe else self._keep(self._name_for_unsaved, self._settings.table)
            self._settings.set_setup(setup)
        return _told_of(kept)

    def using(self, name: str) -> list[str]:
        """The tables that use the chart or the count system of this name."""
        return [each for each, table in made.TABLES.all(self._store).items() if name in (table.chart, table.system)]

    @property
    def has_lost_its_system(self) -> bool:
        """Of the table in use, which can then never be wholly in force."""
        table = self._get(self.in_use)
        return table is not None and not self._has_its_system(table)

    @property
    def has_its_rules(self) -> bool:
        """Whether the table in use has the rules in force, whatever else has changed."""
        return self.in_use in self._rule_sets.matching(self._settings.setup)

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

    @property
    def _name_for_unsaved(self) -> str:
        return f"{self.in_use} (unsaved changes)" if self.in_use else "Earlier table"

    def _has_its_system(self, table: SavedTable) -> bool:
        with suppress(InputError):
            return bool(self._settings.own.find_system(table.system))
        return False

    def _keep_unsaved(self) -> list[str]:
        now = self._settings.table
        kept = self._keep(self._name_for_unsaved, now)
        if trial := self._settings.plan_on_trial():
            kept += self._keep("Plan from the Lab", replace(now, betting=trial))
        return kept

    def _change_system(self, table: SavedTable) -> list[str]:
        """Each system remembers a plan of its own, which the table is about to replace."""
        settings = self._settings
        if table.system == settings.setup.system.name:
            return []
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


def _told_of(kept: list[str]) -> str:
    quoted = listed([f"“{each}”" for each in kept])
    return f"What you had not saved is kept among your tables, as {quoted}." if kept else ""


def _systems_own(table: SavedTable) -> tuple[Ramp, Tactics, Ticks]:
    return table.betting.ramp, table.betting.tactics, table.ticks
