import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from tests.history.answers import SETUP, answer
from trainer.history import statistics
from trainer.history.database import FILE_NAME, open_database
from trainer.history.filters import Filter
from trainer.history.migrations import MIGRATIONS
from trainer.history.records import Entry
from trainer.history.store import StorageError, Store

FIXTURES = Path(__file__).parents[1] / "fixtures"
NEWEST = len(MIGRATIONS)


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


def read(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def restore(folder, version=NEWEST):
    return execute(folder / FILE_NAME, (FIXTURES / f"history-v{version}.sql").read_text("utf-8"))


@pytest.mark.parametrize("version", range(1, NEWEST + 1))
def test_every_released_version_opens_whole(tmp_path, version):
    restore(tmp_path, version)
    late = answer(1, given=None, correct=False, mark="timed-out", response_ms=3000)
    play = answer(
        day=1, drill="table", skill="play", question={"hand": ["T♠", "6♥"], "up": "K♦"},
        expected="stand", given="hit", correct=None, aided=True, paused=True, reason="Stand from 0",
        setup=SETUP | {"rules": {"decks": 2}},
    )  # fmt: skip
    with Store(tmp_path) as store:
        assert [entry for entry, _ in store.entries()] == [
            Entry(answer(0)),
            Entry(late, extra={"mood": "tired"}),
            Entry(play, "hard 16 v T", 0.6),
        ]
        assert store.setting("drill") == {"pace_ms": 150}
        store.add(answer(2, response_ms=5000))
        tally = statistics.overall(store, Filter(since=date(2026, 3, 1), until=date(2026, 3, 1)))
        assert (tally.answers, tally.right) == (3, 2)
        assert tally.median_ms == pytest.approx(3000, rel=0.02)
        assert len(store.rule_sets()) == 2


def test_a_released_migration_has_not_been_edited(tmp_path):
    Store(tmp_path / "new").close()
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert read(tmp_path / "new" / FILE_NAME, schema) == read(restore(tmp_path), schema)


def test_a_new_history_is_durable_and_needs_no_backup(tmp_path):
    with closing(open_database(tmp_path / FILE_NAME)) as db:
        names = ("journal_mode", "synchronous", "user_version")
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == ["wal", 2, NEWEST]
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


def test_each_migration_is_backed_up_first_with_what_is_still_in_the_log(tmp_path):
    path = restore(tmp_path)
    with Store(tmp_path) as other:
        other.add(answer(9))
        open_database(path, [*MIGRATIONS, ("DELETE FROM answers",), ("CREATE TABLE b (x)",)]).close()
    state = "SELECT user_version, (SELECT count(*) FROM answers) FROM pragma_user_version"
    backups = sorted((tmp_path / "backups").iterdir())
    assert [read(file, state)[0] for file in (*backups, path)] == [
        (NEWEST, 4),
        (NEWEST + 1, 0),
        (NEWEST + 2, 0),
    ]


def test_a_failed_migration_changes_nothing(tmp_path):
    path = restore(tmp_path)
    with pytest.raises(StorageError, match="syntax"):
        open_database(path, [*MIGRATIONS, ("DROP TABLE answers", "NONSENSE")])
    with Store(tmp_path) as store:
        assert len(store.answers()) == 3


def test_no_migration_runs_without_its_backup(tmp_path):
    path = restore(tmp_path)
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(StorageError):
        open_database(path, [*MIGRATIONS, ("DELETE FROM answers",)])
    assert read(path, "SELECT count(*) FROM answers") == [(3,)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: execute(restore(path.parent), "PRAGMA user_version = 99"), "newer Countroom"),
        (lambda path: execute(path, "CREATE TABLE recipes (x)"), "not a Countroom history"),
        (
            lambda path: execute(path, "CREATE TABLE a (x); PRAGMA user_version = 1"),
            "not a Countroom history",
        ),
        (lambda path: path.write_text("my notes\n" * 500), "not a database"),
        (lambda path: path.write_text("x"), "not a database"),
        (lambda path: path.write_bytes(restore(path.parent).read_bytes()[:5000]), "malformed"),
    ],
)
def test_a_file_that_we_cannot_read_is_left_untouched(tmp_path, make, cause):
    path = tmp_path / FILE_NAME
    make(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Store(tmp_path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]
