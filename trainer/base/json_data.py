"""Plain data as JSON text, and an id for it."""

import hashlib
import json
from collections.abc import Mapping
from fractions import Fraction


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} is not JSON data")


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=_plain)


def content_id(value: object) -> str:
    """The same for equal JSON data, whatever the order of its keys."""
    canonical = json.dumps(json.loads(to_json(value)), sort_keys=True)
    return hashlib.sha256(canonical.encode()).hexdigest()[:20]
