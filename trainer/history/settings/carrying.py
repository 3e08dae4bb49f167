"""The settings and the journal inside an export, in parts that each fit on a line."""

from collections.abc import Iterable, Mapping
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import to_json
from trainer.history.journal.records import JournalRecord
from trainer.history.records import check_data
from trainer.history.settings import keys
from trainer.history.settings.reading import as_mapping

LONGEST_PART, LONGEST_JOURNAL_PART = 500_000, 1_000_000  # characters; the first line holds one of each
MOST_SETTINGS = 5_000  # counting each chart, table, ramp and option
MOST_CHARACTERS = 6_000_000  # in all of them
MOST_JOURNAL_RECORDS = 200_000
_MONEY_IN_LAB = ("bankroll", "trip_bankroll", "goal")


def check_setting(key: str, value: object) -> None:
    check_data(key, [key, value], 0)


def without_journal(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Without anything that tells of real money or real casinos."""
    rest = {
        key: value
        for key, value in settings.items()
        if key != keys.EDITED_FROM and not key.startswith(keys.OF_THE_JOURNAL)
    }
    if keys.LAB in rest:
        rest[keys.LAB] = {
            name: value for name, value in as_mapping(rest[keys.LAB]).items() if name not in _MONEY_IN_LAB
        }
    return rest


def in_parts(settings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Only someone with dozens of own charts gets more than one."""
    parts: list[dict[str, Any]] = [{}]
    length = 0
    for key, value in settings.items():
        pieces = [{name: each} for name, each in value.items()] if value and isinstance(value, dict) else [value]
        for piece in pieces:
            size = len(to_json({key: piece}))
            if length and length + size > LONGEST_PART:
                parts.append({})
                length = 0
            _add(parts[-1], key, piece)
            length += size
    return parts


def journal_in_parts(records: Iterable[JournalRecord]) -> list[dict[str, Any]]:
    """The journal travels among the settings, where a reader that knows only answers does not trip over it."""
    parts: list[list[object]] = []
    length = 0
    for record in records:
        data = record.to_data()
        size = len(to_json(data))
        if not parts or length + size > LONGEST_JOURNAL_PART:
            parts.append([])
            length = 0
        parts[-1].append(data)
        length += size
    return [{f"{keys.JOURNAL_PART}{number}": part} for number, part in enumerate(parts, 1)]


class Carried:
    """What the parts of one file add up to."""

    def __init__(self) -> None:
        self.settings: dict[str, Any] = {}
        self.journal: list[JournalRecord] = []
        self._count = self._characters = 0

    def __bool__(self) -> bool:
        return bool(self.settings or self.journal)

    def add(self, part: object) -> None:
        if not isinstance(part, dict):
            raise InputError("the settings must be a JSON object")
        self._count += max(1, sum(len(as_mapping(value)) or 1 for value in part.values()))
        if self._count > MOST_SETTINGS:
            raise InputError(f"more than {MOST_SETTINGS:,} settings in one file")
        for key, value in part.items():
            check_setting(key, value)
            if key.startswith(keys.JOURNAL_PART):
                self._add_journal(key, value)
                continue
            self._characters += len(to_json([key, value]))
            if self._characters > MOST_CHARACTERS:
                raise InputError(f"more than {MOST_CHARACTERS:,} characters of settings in one file")
            _add(self.settings, key, value)

    def _add_journal(self, key: str, part: object) -> None:
        if not isinstance(part, list):
            raise InputError(f"{key[:40]!r} must be a list of journal entries")
        if len(self.journal) + len(part) > MOST_JOURNAL_RECORDS:
            raise InputError(f"more than {MOST_JOURNAL_RECORDS:,} journal entries in one file")
        for number, data in enumerate(part, 1):
            try:
                self.journal.append(JournalRecord.from_data(data))
            except InputError as error:
                raise InputError(f"journal entry {number}: {error}") from None


def _add(settings: dict[str, Any], key: str, value: object) -> None:
    if isinstance(value, dict) and isinstance(settings.get(key), dict):
        settings[key].update(value)
    else:
        settings[key] = value
