"""An answer record as a spreadsheet's row, and back."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from trainer.base.csv_files import guarded, unguarded
from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, plain, refuse_if_grouped
from trainer.history.records import OPTIONAL, REQUIRED, parse_json

EXTRA = "extra"  # the keys that have no column, as one object
COLUMNS = (*REQUIRED, *OPTIONAL, EXTRA)
TEXT = ("time", "drill", "system", "id", "session", "skill", "mark", "reason", "spot")
_WORDS = {"true": True, "false": False, "wahr": True, "falsch": False, "null": None, "": None}
_FLAGS = {"1": True, "0": False, "yes": True, "no": False}


def to_row(record: Mapping[str, Any]) -> list[str]:
    extra = {key: value for key, value in record.items() if key == EXTRA or key not in COLUMNS}
    return [_cell(key, extra or None if key == EXTRA else record[key]) for key in COLUMNS]


def from_row(header: Sequence[str], row: Sequence[str]) -> dict[str, Any]:
    if any(cell.strip() for cell in row[len(header) :]):
        raise InputError(f"{len(row)} cells, but the header has {len(header)}")
    record: dict[str, Any] = {}
    for key, cell in zip(header, row, strict=False):
        try:
            if key in COLUMNS or (key and cell):
                record[key] = _value(key, cell)
        except InputError as error:
            raise InputError(f"{key!r}: {error}") from None
    extra = record.pop(EXTRA, None) or {}
    if not isinstance(extra, dict):
        raise InputError(f"{EXTRA!r} must be a JSON object or empty")
    return extra | record


def column_names(row: Sequence[str]) -> list[str]:
    names = [name if (name := cell.strip().lower().replace(" ", "_")) in COLUMNS else cell.strip() for cell in row]
    if twice := next((name for name in COLUMNS if names.count(name) > 1), None):
        raise InputError(f"two columns are named {twice!r}")
    return names


def _cell(key: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        if key in TEXT:
            return guarded(value.replace("\0", "\ufffd"))  # a file with a null character is not taken for text
        # Bare where it can only read back as itself; otherwise in JSON's quotes.
        with suppress(InputError):
            if guarded(value) == value == _value(key, value):
                return value
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _value(key: str, cell: str) -> Any:
    if key in TEXT or key not in COLUMNS:
        return unguarded(cell)
    text = cell.strip()
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if key in ("correct", "aided", "paused"):
        return _FLAGS.get(text.lower(), text)
    if text.startswith(("{", "[", '"')):
        return parse_json(text)
    if key == "setup":
        return text
    if key == "response_ms":
        refuse_if_grouped(text)
    with suppress(InputError):
        return parse_json(text)
    with suppress(InputError):
        return plain(parse_number(text))
    return text
