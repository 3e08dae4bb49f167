"""The tables that a session can be played at: the saved ones, and the settings in force."""

from dataclasses import replace

from trainer.base.errors import InputError
from trainer.base.money import money_text
from trainer.base.words import capitalised, counted
from trainer.counting.betting import Betting
from trainer.history.settings import made
from trainer.history.settings.saved_table import SavedTable
from trainer.history.store import Store
from trainer.pricing.price import ComparedGame
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables

IN_FORCE = "Your table"  # as the other pages call settings that are not saved under a name


class JournalTables:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.saved = SavedTables(settings, store)

    @property
    def names(self) -> list[str]:
        """The one in use comes first."""
        return list(dict.fromkeys([self.saved.in_use or IN_FORCE, *self.saved.names]))

    def game(self, name: str) -> ComparedGame:
        if self._is_unsaved(name):
            return ComparedGame(self._settings.setup, self._settings.betting, name)
        return ComparedGame(*self.saved.opened(name), name)

    def in_brief(self, name: str) -> str:
        try:
            game = self.game(name)
        except InputError as error:
            return f"{capitalised(error.in_form)}."
        return f"{counted(game.setup.rules.decks, 'deck')}, {game.setup.system.title}, {bet_range(game)}"

    def set_betting(self, name: str, betting: Betting) -> None:
        """If the user trains at this table, they train with these bets too."""
        settings, before = self._settings, self.game(name)
        with settings.changing_tables():
            if self._is_unsaved(name) or (name == self.saved.in_use and settings.betting == before.betting):
                settings.adopt_ramp(betting.ramp)
                settings.set_bet_options(betting.options)
            if not self._is_unsaved(name):
                table = replace(SavedTable.of_game(before.setup, before.betting), betting=betting)
                made.TABLES.put(self._store, name, table)
                made.RULE_SETS.remove(self._store, name)

    def _is_unsaved(self, name: str) -> bool:
        return name == IN_FORCE and name not in self.saved.names


def bet_range(game: ComparedGame) -> str:
    bets = [units * game.betting.options.unit for _, units in game.placed.steps if units]
    return " to ".join(map(money_text, sorted({min(bets), max(bets)}))) if bets else "nothing"
