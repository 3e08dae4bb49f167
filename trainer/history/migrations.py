"""The schema, as numbered steps. A released step is never edited: add one, and a fixture of its version."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cache, partial
from itertools import chain

from trainer.base.json_data import to_json
from trainer.history import rows
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings.keys import FORM
from trainer.history.settings.upgrade import upgraded, with_one_bankroll

Migration = tuple[str | Callable[[sqlite3.Connection], None], ...]

# `cells` and `paces` hold each answer twice: under its day, and under the first day of its month.
_SPANS = "(SELECT 0 AS monthly, new.day AS day UNION ALL SELECT 1, substr(new.day, 1, 8) || '01')"
_PACE = "json_extract(new.question, '$.pace_ms')"
_PACED = f"new.skill = 'running-count' AND {_PACE} BETWEEN 1 AND 60000"  # text is never between numbers
_CARDS = "json_array_length(new.question, '$.cards')"
_CELL = "new.skill = 'play' AND new.spot IS NOT NULL AND new.correct IS NOT NULL"

_FIRST: Migration = (
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # The ids of these two are hashes of their JSON bodies, and so are the same on every computer.
    "CREATE TABLE rules (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE setups (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    """CREATE TABLE answers (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        time TEXT NOT NULL,
        utc_ms INTEGER NOT NULL,
        day TEXT NOT NULL,
        session TEXT NOT NULL,
        drill TEXT NOT NULL,
        skill TEXT NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL REFERENCES rules,
        setup TEXT NOT NULL REFERENCES setups,
        question TEXT NOT NULL,
        expected TEXT NOT NULL,
        given TEXT NOT NULL,
        correct INTEGER,
        response_ms INTEGER NOT NULL CHECK (response_ms >= 0),
        mark TEXT NOT NULL,
        aided INTEGER NOT NULL,
        paused INTEGER NOT NULL,
        reason TEXT NOT NULL,
        spot TEXT,
        cost REAL,
        extra TEXT NOT NULL
    )""",
    "CREATE INDEX answers_by_time ON answers (utc_ms)",
    "CREATE INDEX answers_by_drill ON answers (drill, utc_ms)",
    "CREATE INDEX answers_by_skill ON answers (skill, utc_ms)",
    "CREATE INDEX answers_by_system ON answers (system, skill, utc_ms)",
    "CREATE INDEX answers_by_session ON answers (session, utc_ms)",
    "CREATE INDEX answers_by_spot ON answers (spot, utc_ms) WHERE spot IS NOT NULL",
    # Two rollups of the answers. `times` is a histogram: see tally.py.
    """CREATE TABLE days (
        drill TEXT NOT NULL,
        day TEXT NOT NULL,
        skill TEXT NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL,
        aided INTEGER NOT NULL,
        answers INTEGER NOT NULL,
        graded INTEGER NOT NULL,
        right_answers INTEGER NOT NULL,
        times BLOB NOT NULL,
        PRIMARY KEY (drill, day, skill, system, rules, aided)
    ) WITHOUT ROWID""",
    """CREATE TABLE runs (
        drill TEXT NOT NULL,
        day TEXT NOT NULL,
        session TEXT NOT NULL,
        skill TEXT NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL,
        aided INTEGER NOT NULL,
        answers INTEGER NOT NULL,
        graded INTEGER NOT NULL,
        right_answers INTEGER NOT NULL,
        times BLOB NOT NULL,
        first_ms INTEGER NOT NULL,
        last_ms INTEGER NOT NULL,
        PRIMARY KEY (drill, day, session, skill, system, rules, aided)
    ) WITHOUT ROWID""",
    "CREATE INDEX runs_by_time ON runs (last_ms)",
    "CREATE INDEX runs_by_session ON runs (session, drill, day)",
    "CREATE INDEX days_in_brief ON days (day, drill, skill, system, rules, aided, answers)",
    "CREATE INDEX mistakes ON answers (session, drill, day) WHERE correct = 0",
    """CREATE TABLE cells (
        monthly INTEGER NOT NULL,
        day TEXT NOT NULL,
        spot TEXT NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL,
        aided INTEGER NOT NULL,
        graded INTEGER NOT NULL,
        right_answers INTEGER NOT NULL,
        priced INTEGER NOT NULL,
        cost REAL NOT NULL,
        PRIMARY KEY (monthly, day, spot, system, rules, aided)
    ) WITHOUT ROWID""",
    f"""CREATE TRIGGER count_cell AFTER INSERT ON answers WHEN {_CELL} BEGIN
        INSERT INTO cells SELECT monthly, day, new.spot, new.system, new.rules, new.aided, 1, new.correct,
            NOT new.correct AND new.cost IS NOT NULL, (NOT new.correct) * coalesce(new.cost, 0)
        FROM {_SPANS} WHERE 1
        ON CONFLICT (monthly, day, spot, system, rules, aided) DO UPDATE SET graded = graded + 1,
            right_answers = right_answers + excluded.right_answers,
            priced = priced + excluded.priced, cost = cost + excluded.cost;
    END""",
    f"""CREATE TRIGGER price_cell AFTER UPDATE OF cost ON answers WHEN {_CELL} AND NOT new.correct BEGIN
        UPDATE cells SET priced = priced + (new.cost IS NOT NULL) - (old.cost IS NOT NULL),
            cost = cost + coalesce(new.cost, 0) - coalesce(old.cost, 0)
        WHERE (monthly, day) IN {_SPANS}
            AND spot = new.spot AND system = new.system AND rules = new.rules AND aided = new.aided;
    END""",
    """CREATE TABLE paces (
        monthly INTEGER NOT NULL,
        day TEXT NOT NULL,
        drill TEXT NOT NULL,
        pace_ms INTEGER NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL,
        aided INTEGER NOT NULL,
        graded INTEGER NOT NULL,
        right_answers INTEGER NOT NULL,
        PRIMARY KEY (monthly, day, drill, pace_ms, system, rules, aided)
    ) WITHOUT ROWID""",
    f"""CREATE TRIGGER count_pace AFTER INSERT ON answers
    WHEN {_PACED} AND new.correct IS NOT NULL AND NOT new.paused BEGIN
        INSERT INTO paces SELECT monthly, day, new.drill, max(50, 50 * round({_PACE} / 50.0)),
            new.system, new.rules, new.aided, 1, new.correct
        FROM {_SPANS} WHERE 1
        ON CONFLICT (monthly, day, drill, pace_ms, system, rules, aided) DO UPDATE SET graded = graded + 1,
            right_answers = right_answers + excluded.right_answers;
    END""",
    # Each day's records, in milliseconds: for a deck counted down, and for a card of a count of 20 or more.
    """CREATE TABLE bests (
        kind TEXT NOT NULL,
        day TEXT NOT NULL,
        system TEXT NOT NULL,
        rules TEXT NOT NULL,
        ms REAL NOT NULL,
        PRIMARY KEY (kind, day, system, rules)
    ) WITHOUT ROWID""",
    f"""CREATE TRIGGER count_best AFTER INSERT ON answers
    WHEN new.skill IN ('countdown', 'running-count') AND new.correct AND NOT new.paused AND NOT new.aided BEGIN
        INSERT INTO bests SELECT kind, new.day, new.system, new.rules, ms FROM (
            SELECT 'deck' AS kind, new.response_ms * 52.0 / {_CARDS} AS ms WHERE new.skill = 'countdown'
            UNION ALL SELECT 'pace', {_PACE} WHERE {_PACED} AND {_CARDS} >= 20
        ) WHERE ms > 0
        ON CONFLICT (kind, day, system, rules) DO UPDATE SET ms = min(ms, excluded.ms);
    END""",
)

# `record` is JSON: see journal/records.py.
_JOURNAL: Migration = (
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL)",
)


def _upgrade_settings(db: sqlite3.Connection) -> None:
    """A row that does not read stays as it is, for mending.py."""
    before = {}
    stored = dict(db.execute("SELECT CAST(key AS BLOB), CAST(value AS BLOB) FROM settings"))
    for key, value in stored.items():
        with suppress(*rows.GARBLED):
            before[key.decode()] = rows.setting_from({"key": key.decode(), "value": value.decode()})
    bets = db.execute("SELECT DISTINCT CAST(system AS BLOB) FROM answers WHERE skill = 'bet'").fetchall()
    # Ramps that do not read may yet come back from a backup, so none is stored over them.
    is_garbled = b"ramps" in stored and "ramps" not in before
    bet_with = [] if is_garbled else [system.decode(errors="replace") for (system,) in bets]
    after = upgraded({FORM: 0} | before if bet_with else before, bet_with)  # no step runs on empty settings
    after = with_one_bankroll(
        after, partial(_journal, db), has_one=b"journal_bankroll" in stored and "journal_bankroll" not in before
    )
    db.executemany("DELETE FROM settings WHERE key = ?", [[key] for key in before.keys() - after.keys()])
    changed = [(key, to_json(value)) for key, value in after.items() if value != before.get(key)]
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", changed)


def _journal(db: sqlite3.Connection) -> list[JournalEntry]:
    entries = []
    for (record,) in db.execute("SELECT CAST(record AS BLOB) FROM journal ORDER BY number"):
        with suppress(*rows.GARBLED):
            entries.append(rows.journal_record_from({"record": record.decode()}).entry)
    return sorted(filter(None, entries), key=lambda entry: entry.date)


# These also keep earlier releases from what they would misread: the fifth from a journal with costs and transfers,
# and the sixth from Spanish 21 and side bets.
MIGRATIONS: tuple[Migration, ...] = (_FIRST, _JOURNAL, *[(_upgrade_settings,)] * 4)


def migrate(db: sqlite3.Connection, migrations: Iterable[Migration]) -> None:
    for step in chain.from_iterable(migrations):
        if isinstance(step, str):
            db.execute(step)
        else:
            step(db)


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
