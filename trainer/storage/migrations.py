"""The schema, as numbered steps. A released step is never edited: add one, and a fixture of its version."""

Migration = tuple[str, ...]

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
    "CREATE INDEX days_by_day ON days (day)",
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
)

MIGRATIONS: tuple[Migration, ...] = (_FIRST,)
