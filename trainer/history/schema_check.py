"""Whether a file's tables are the ones that its version should have."""

import sqlite3
from contextlib import closing
from functools import cache

from trainer.history.migrations import MIGRATIONS, migrate

Schema = frozenset[tuple[bytes, ...]]
HIGHEST_VERSION = 255  # no release will get this far, so a higher number is a damaged header


def schema_fault(db: sqlite3.Connection, version: int) -> str:
    """What is wrong with a history's schema. It is empty for a sound one, a newer one and another program's file."""
    found, newest = _schema(db), _expected(len(MIGRATIONS))
    if len(found & newest) < len(newest) / 2 or len(MIGRATIONS) < version <= HIGHEST_VERSION:
        return ""
    if not 0 < version <= HIGHEST_VERSION or found & (newest - _expected(version)):
        return "its version number is wrong"
    return "" if found >= _expected(version) else "the description of its tables has changed"


def _schema(db: sqlite3.Connection) -> Schema:
    described = db.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE sql IS NOT NULL")
    return frozenset(tuple(sql.split()) for (sql,) in described)


@cache
def _expected(version: int) -> Schema:
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db, MIGRATIONS[:version])
        return _schema(db)
