"""All that the release 881ccf8 stored or exported opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from trainer.history.store import Store

RELEASED = Path(__file__).parent / "fixtures" / "881ccf8"
HISTORY = json.loads((RELEASED / "history.json").read_text(encoding="utf-8"))
SETTINGS = json.loads((RELEASED / "settings.json").read_text(encoding="utf-8"))
# The window's place means nothing on another computer.
EXPORTED = {key: value for key, value in SETTINGS.items() if key != "window"}


def released_part(found, released):
    """Later versions may add keys, but not lose or change one."""
    return {key: found[key] for key in released}


def assert_holds_the_answers(history):
    pairs = zip(history["answers"], HISTORY["answers"], strict=True)
    assert [released_part(found, released) for found, released in pairs] == HISTORY["answers"]
    assert history["setups"] == HISTORY["setups"]


def settings_in(folder):
    with Store(folder) as store:
        return store.settings()


def test_the_history_opens_whole(ask, tmp_path):
    with closing(sqlite3.connect(tmp_path / "history.sqlite3")) as db:
        db.executescript((RELEASED / "history.sql").read_text(encoding="utf-8"))
    assert_holds_the_answers(ask(f"history --data-dir '{tmp_path}'"))
    assert settings_in(tmp_path) == SETTINGS
    # Once more, now that any migration has been written.
    assert_holds_the_answers(ask(f"history --data-dir '{tmp_path}'"))


@pytest.mark.parametrize(
    ("name", "settings"), [("export.countroom", EXPORTED), ("export.jsonl", EXPORTED), ("export.csv", {})]
)
def test_an_export_is_imported_whole_and_only_once(ask, tmp_path, name, settings):
    command = f"history --data-dir '{tmp_path}' --import '{RELEASED / name}'"
    assert ask(command)["imported"] == len(HISTORY["answers"])
    again = ask(command)
    assert again["imported"] == 0
    assert_holds_the_answers(again)
    assert settings_in(tmp_path) == settings
