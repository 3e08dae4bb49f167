"""The writes that wait in memory."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.base.json_data import to_json
from trainer.history.journal_records import JournalChange
from trainer.history.records import Entry

SettingChange = Callable[[Any], object]


@dataclass
class Unsaved:
    entries: dict[str, Entry] = field(default_factory=dict)
    costs: dict[str, float | None] = field(default_factory=dict)  # of answers that are written, as are the extras
    extras: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    # Both are to be made in this order, to whatever is stored by then.
    settings: dict[str, tuple[SettingChange, ...]] = field(default_factory=dict)
    journal: tuple[JournalChange, ...] = ()
    seen: dict[str, Any] = field(default_factory=dict)  # each setting as it was before its first change

    def __bool__(self) -> bool:
        return bool(self.entries or self.costs or self.extras or self.settings or self.journal)

    def changed(self, key: str, saved: Any) -> Any:
        """The saved value, with the changes that wait."""
        for change in self.settings.get(key, ()):
            saved = json.loads(to_json(change(saved)))
        return saved

    def laid_over(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        settings = {**saved, **{key: self.changed(key, saved.get(key)) for key in self.settings}}
        return {key: value for key, value in settings.items() if value is not None}
