"""Nothing but SQLite opens the history, and nothing is written to one that is known to be damaged."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from PySide6.QtGui import QImage

from tests.history.answers import answer
from tests.history.harm import fill, scribble, stored
from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.formats.sheets.opening import read_contents
from trainer.history import transfer
from trainer.history.buffered import BufferedStore
from trainer.history.database import FILE_NAME, copy_checked, file_uri
from trainer.library.catalog import rule_values
from trainer.ui.printing import save_pdf, save_png

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, and POSIX's locks and paths")
ROUTES = [
    lambda store, path: read_contents(path),
    lambda store, path: rule_values(str(path)),
    lambda store, path: replacing(path).__enter__(),
    lambda store, path: save_pdf("", path),
    lambda store, path: save_png(QImage(), path),
    lambda store, path: transfer.check_writable(path, store.folder),
    lambda store, path: transfer.import_file(store, path.parent / "hard.csv"),
]


def visit(folder):
    """Another process opens and closes the history. It removes the log if it sees nobody else's lock."""
    script = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA user_version'); db.close()"
    subprocess.run([sys.executable, "-S", "-c", script, folder / FILE_NAME], check=True)


@posix
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_every_other_route_is_refused_and_the_locks_hold(tmp_path, suffix):
    with BufferedStore(tmp_path) as store:
        store.add(answer())
        live = tmp_path / f"{FILE_NAME}{suffix}"
        (tmp_path / "soft.csv").symlink_to(live)
        (tmp_path / "hard.csv").hardlink_to(live)
        for path in (live, tmp_path / "soft.csv", tmp_path / "hard.csv"):
            for route in ROUTES:
                with pytest.raises((InputError, OSError), match="it is the history itself"):
                    route(store, path)
        visit(tmp_path)
        assert (tmp_path / f"{FILE_NAME}-wal").exists()


@posix
@pytest.mark.parametrize("renewed", [True, False])
def test_answers_survive_locks_that_a_file_dialog_cancelled(tmp_path, renewed):
    with BufferedStore(tmp_path) as store:
        store.add(answer(1))
        (tmp_path / FILE_NAME).read_bytes()
        if renewed:
            store.renew_locks()
        visit(tmp_path)
        if renewed:  # otherwise it depends on SQLite's version whether the visitor removes the log
            assert (tmp_path / f"{FILE_NAME}-wal").exists()
        store.add(answer(2))
        assert b"answer-0-2" in (tmp_path / f"{FILE_NAME}-wal").read_bytes()
    assert stored(tmp_path) == 2


def test_a_damaged_file_that_cannot_be_moved_is_not_written_to(tmp_path, monkeypatch):
    fill(tmp_path, range(3))
    scribble(tmp_path, "bests")
    rename = Path.rename

    def as_on_windows(path, target):
        if path.name == FILE_NAME:
            raise PermissionError(13, "The file is being used by another process")
        return rename(path, target)

    with BufferedStore(tmp_path) as store, monkeypatch.context() as held:
        held.setattr(Path, "rename", as_on_windows)
        store.found_damaged()
        store.add(answer(9))
        store.flush()
        assert "Close any other window" in store.trouble
        assert (store.unsaved_answers, stored(tmp_path)) == (1, 3)
        assert list((tmp_path / "damaged").iterdir()) == []
        held.undo()
        store.flush()
        assert (store.trouble, stored(tmp_path)) == ("", 1)
        assert store.setting("set-aside")


@pytest.mark.parametrize("path", [r"\\?\C:\Zoë\h.db", r"\\server\share\a #1\h.db", r"\\?\UNC\server\50%\h.db"])
def test_a_windows_path_reaches_sqlite_whole_and_without_a_host(path):
    parts = urlsplit(file_uri(PureWindowsPath(path)))
    assert (parts.netloc, unquote(parts.path), parts.query, parts.fragment) == ("", path, "", "")


@posix
def test_a_path_that_starts_with_two_slashes_opens(tmp_path):
    fill(tmp_path / "a?b#c%20", [1])
    copy_checked(Path(f"/{tmp_path}/a?b#c%20/{FILE_NAME}"), tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT count(*) FROM answers").fetchone() == (1,)
