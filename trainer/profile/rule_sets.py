"""The games of the user's saved tables and rule sets. Like a preset, a game leaves the seat and the limits alone."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.game.rules import Rules
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.profile import schema
from trainer.profile.setting_kinds import as_mapping, under_current_names


def export_rules(rules: Rules, path: Path) -> None:
    """As the TOML that `--rules` reads, whose flags, numbers and plain words are spelt as in JSON."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"the name of a rules file ends in .toml, and {path.name} does not")
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.without_seating().items())
    try:
        with replacing(path) as draft:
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
        return setup.with_values({**Rules().without_seating(), **self._saved()[name]})

    def matching(self, setup: Setup) -> list[str]:
        found = []
        for name in self.names:
            with suppress(InputError):  # a set that no longer reads says why when it is chosen
                if self.applied(name, setup) == setup:
                    found.append(name)
        return found

    def _saved(self) -> Mapping[str, Mapping[str, Any]]:
        sets = {name: schema.RULE_SETS.get(self._store, name) for name in schema.RULE_SETS.undecoded(self._store)}
        game = Rules().without_seating()
        for name, table in schema.TABLES.undecoded(self._store).items():
            saved = under_current_names(as_mapping(table).get("values"), schema.RENAMED_RULES)
            sets[name] = {key: value for key, value in saved.items() if key in game}
        return {name: values for name, values in sets.items() if values is not None}
