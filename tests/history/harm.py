"""What can happen to a history."""

import sqlite3
from contextlib import closing, contextmanager

from tests.history.answers import answer
from trainer.history.records import Entry
from trainer.history.store import Store


def fill(folder, numbers, **settings):
    with Store(folder) as store:
        store.add_all(Entry(answer(number)) for number in numbers)
        for key, value in settings.items():
            store.set_setting(key, value)


def stored(folder):
    with Store(folder) as store:
        return len(store.answers())


def files(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file() and "-shm" not in each.name}


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "history.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def scribble(folder, name=None):
    """Over the first page of a table or index, or else over the file's header."""
    path, page = folder / "history.sqlite3", 1
    if name:
        with closing(sqlite3.connect(path)) as db:
            (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def from_the_future(folder):
    with closing(sqlite3.connect(folder / "history.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
