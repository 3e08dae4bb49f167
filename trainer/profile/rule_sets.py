"""The games of the user's saved tables and rule sets. Like a preset, a game leaves the seat and the limits alone."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.game.rules import Rules
from trainer.history.settings import made
from trainer.history.settings.kinds import as_mapping
from trainer.history.settings.saved_setup import rule_values
from trainer.history.store import Store
from trainer.library.setup import Setup


def export_rules(rules: Rules, path: Path) -> None:
    """As the TOML that `--rules` reads, whose flags, numbers and plain words are spelt as in JSON."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"the name of a rules file ends in .toml, and {path.name} does not")
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.without_seating().items())
    try:
        with replacing(path, private=False) as draft:
            draft.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


class RuleSets:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def names(self) -> list[str]:
        return sorted(self._saved(), key=str.casefold)

    def applied(self, name: str, setup: Setup) -> Setup:
        return _with_game(setup, self._saved()[name])

    def matching(self, setup: Setup) -> list[str]:
        found = []
        for name, values in self._saved().items():
            with suppress(InputError):  # a set that no longer reads says why when it is chosen
                if _with_game(setup, values) == setup:
                    found.append(name)
        return sorted(found, key=str.casefold)

    def _saved(self) -> Mapping[str, Mapping[str, Any]]:
        sets = made.RULE_SETS.all(self._store)
        game = Rules().without_seating()
        for name, table in made.TABLES.undecoded(self._store).items():
            saved = rule_values(as_mapping(table).get("values"))
            sets[name] = {key: value for key, value in saved.items() if key in game}
        return sets


def _with_game(setup: Setup, values: Mapping[str, Any]) -> Setup:
    return setup.with_values({**Rules().without_seating(), **values})
