"""All that a backup or a damaged history still holds."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from trainer.base.json_data import content_id
from trainer.drills.skills import Skill
from trainer.history import rows
from trainer.history.journal.records import JournalRecord
from trainer.history.pages import Pages
from trainer.history.records import Entry, check_importable
from trainer.history.rows import ANSWER_COLUMNS, GARBLED, DamagedRow, Row

_CONTENT_ID = re.compile("[0-9a-f]{20}")


class Salvage:
    """The schema may be lost, so a row's table is told by its shape."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self.settings: dict[str, Any] = {}
        self.journal: list[JournalRecord] = []
        self.bodies: dict[str, str] = {}  # of setups and rules, by id
        self.damaged: list[DamagedRow] = []  # the answers among them are found as `entries` is read
        self._setups: dict[tuple[str, str], Mapping[str, Any]] = {}
        answer_pages, others = [], []
        for leaf in pages.leaves():
            for number, values in pages.rows(leaf):
                if len(values) >= len(ANSWER_COLUMNS):
                    answer_pages.append((number, leaf))
                    break
                others.append((number, values))
        self._answer_pages = [leaf for _, leaf in sorted(answer_pages)]
        for number, values in sorted(others, key=lambda row: row[0]):
            self._take(number, values)

    @property
    def is_empty(self) -> bool:
        return not (self._answer_pages or self.settings or self.journal)

    def entries(self, seen: set[int]) -> Iterator[Entry]:
        """In the order of writing. `seen` is shared between copies of one history, and the first copy of a row stands.

        Ids alone would not do for that, since a changed byte can make a new id.
        """
        for leaf in self._answer_pages:
            for number, values in self._pages.rows(leaf):
                row = dict(zip(ANSWER_COLUMNS, values, strict=False))
                if len(row) < len(ANSWER_COLUMNS) or (mark := hash((number, row["utc_ms"], row["session"]))) in seen:
                    continue
                try:
                    entry = rows.entry_from(row, self._setup(row))
                    check_importable(entry)
                except GARBLED:
                    self.damaged.append(DamagedRow("answers", number, row))
                else:
                    seen.add(mark)
                    yield entry

    def bet_with(self) -> Iterator[str]:
        """The system of each bet among the answers."""
        for leaf in self._answer_pages:
            for _, values in self._pages.rows(leaf):
                row = dict(zip(ANSWER_COLUMNS, values, strict=False))
                if row.get("skill") == Skill.BET:
                    yield str(row.get("system"))

    def _take(self, number: int, values: list[Any]) -> None:
        row: Row
        match values:
            case [None, id_, record]:
                row = {"id": id_, "record": record}
                try:
                    self.journal.append(rows.journal_record_from(row))
                except GARBLED:
                    self.damaged.append(DamagedRow("journal", number, row))
            case [str(id_), body] if _is_body(id_, body):
                if _hash(body) != id_ and body != rows.LOST:
                    self.damaged.append(DamagedRow("setups", number, {"id": id_, "body": body}))
                self.bodies[_hash(body)] = body
            case [key, value]:
                row = {"key": key, "value": value}
                try:
                    if (setting := rows.setting_from(row)) is not None:
                        self.settings[key] = setting
                except GARBLED:
                    self.damaged.append(DamagedRow("settings", number, row))

    def _setup(self, row: Row) -> Mapping[str, Any]:
        setup_id, rules_id = key = row["setup"], row["rules"]
        if key not in self._setups:
            if setup_id in self.bodies:
                self._setups[key] = json.loads(self.bodies[setup_id])
            else:
                self._setups[key] = rows.setup_of_rules({"id": rules_id, "body": self.bodies.get(rules_id)})
        return self._setups[key]


def _is_body(key: str, value: Any) -> bool:
    """Setups and rules have two columns, as settings do, but the first is a hash of the second.

    One half of that hash is enough, because the other may be damaged.
    """
    return bool(_CONTENT_ID.fullmatch(key)) or key.startswith(_hash(value)[:10]) or key.endswith(_hash(value)[10:])


def _hash(body: Any) -> str:
    with suppress(*GARBLED):
        return content_id(json.loads(body))
    return "not the hash of a body"
