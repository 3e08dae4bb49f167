"""The tables that a session can be played at: the saved ones, and the settings in force."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from trainer.base.errors import InputError
from trainer.base.words import capitalised, counted
from trainer.counting.betting import Betting
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.library.table_words import spread, variant
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables
from trainer.readiness.result import Readiness

IN_FORCE = "Your table"  # as the other pages call settings that are not saved under a name


class JournalTables:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.saved = SavedTables(settings, store)
        self.current_scores: dict[str, Readiness] = {}  # by name, as a worker last found them

    @property
    def names(self) -> list[str]:
        """The one in use comes first."""
        return list(dict.fromkeys([self.saved.in_use or IN_FORCE, *self.saved.names]))

    def named(self, name: str) -> Table:
        return replace(self._settings.table, name=name) if self._is_unsaved(name) else self.saved.opened(name)

    def scores(self, played: set[str]) -> dict[str, Readiness]:
        return {name: score for name, score in self.current_scores.items() if name in played}

    def for_worker(self, played: set[str]) -> Callable[[Store], dict[str, Table]]:
        """Call the result on a worker, for those of the tables that open. There may be hundreds."""
        in_force = {IN_FORCE: self.named(IN_FORCE)} if IN_FORCE in played and self._is_unsaved(IN_FORCE) else {}

        def opened(store: Store) -> dict[str, Table]:
            saved, tables = SavedTables(Settings(store), store), dict(in_force)
            for name in played.intersection(saved.names):
                with suppress(InputError):
                    tables[name] = saved.opened(name)
            return tables

        return opened

    def in_brief(self, name: str) -> str:
        try:
            table = self.named(name)
        except InputError as error:
            return f"{capitalised(error.in_form)}."
        rules = table.setup.rules
        parts = [
            variant(rules).removesuffix("."),
            counted(rules.decks, "deck"),
            table.setup.system.title,
            spread(table),
        ]
        return ", ".join(filter(None, [*parts, *(offer.bet.title for offer in rules.side_offers.values())]))

    def has_hours(self, name: str) -> bool:
        """A table that does not open has, so that whoever prices it tells the user why it fails."""
        with suppress(InputError):
            return not self.named(name).deals_to_nobody
        return True

    def leaves_shoes(self, name: str) -> bool:
        with suppress(InputError):
            table = self.named(name)
            return table.betting.tactics.leave_below is not None and not table.deals_to_nobody
        return False

    def set_betting(self, name: str, betting: Betting) -> None:
        """If the user trains at this table, they train with these bets too."""
        settings, before = self._settings, self.named(name)
        with settings.changing_tables():
            if self._is_unsaved(name) or (name == self.saved.in_use and settings.betting == before.betting):
                settings.set_betting(betting)
            if not self._is_unsaved(name):
                self.saved.put(name, replace(before, betting=betting))

    def _is_unsaved(self, name: str) -> bool:
        return name == IN_FORCE and name not in self.saved.names
