"""What can happen to a history."""

import json
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tests.history.answers import answer
from trainer.history.records import Entry
from trainer.history.settings.keys import FORM
from trainer.history.store import Store


def fill(folder, numbers, **settings):
    with Store(folder) as store:
        store.add_all(Entry(answer(number)) for number in numbers)
        for key, value in settings.items():
            store.set_setting(key, value)


def fill_as_released(folder, **settings):
    """The history of 0.2.0, which has yet to be opened."""
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "history.sqlite3")) as db, db:
        db.executescript((Path(__file__).parents[1] / "fixtures" / "history-v2.sql").read_text("utf-8"))
        db.execute("DELETE FROM settings")
        db.executemany("INSERT INTO settings VALUES (?, ?)", [(key, json.dumps(settings[key])) for key in settings])


def chosen(store):
    """The settings, without the number of their form."""
    return {key: value for key, value in store.settings().items() if key != FORM}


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


def change_byte(folder, table, column, to=b"\xff", at=0, where="rowid = 2"):
    """In the file itself, as a failing disk would, so that no index follows the change."""
    path = folder / "history.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        number, cell = db.execute(f"SELECT rowid, CAST({column} AS BLOB) FROM {table} WHERE {where}").fetchone()
    sound, start = path.read_bytes(), -1
    while (start := sound.find(cell, start + 1)) >= 0:
        place = start + at % len(cell)
        path.write_bytes(sound[:place] + to + sound[place + 1 :])
        with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(path)) as db:
            look = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE rowid = ?"
            if db.execute(look, [number]).fetchall() == [(cell[: place - start] + to + cell[place - start + 1 :],)]:
                return
    raise AssertionError("the cell was not found in the file")
