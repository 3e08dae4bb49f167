import gc
import json
import os
import shlex
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from trainer.cli import main

# The compiled simulator is stamped by its source, so it may outlive a run.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parent.parent / ".pytest_cache" / "numba")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


_tests_done = count(1)


def pytest_collection_finish():
    """As in the window, garbage is collected on the main thread alone: see trainer/ui/threads.py."""
    gc.disable()
    gc.freeze()  # the modules and the tests stay, so no collection need go through them again


def pytest_runtest_teardown():
    gc.collect(1 if next(_tests_done) % 50 else 2)


def pytest_configure(config):
    """Each run starts with an empty chart cache. xdist's workers inherit the folder."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="countroom-charts-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["COUNTROOM_CACHE_DIR"] = folder.name


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """No test may touch the real history."""
    monkeypatch.setenv("COUNTROOM_DATA_DIR", str(tmp_path / "default-data"))


def arguments(command):
    """Splits a command line as a shell does, but keeps the backslashes of Windows' paths."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return list(words)


@pytest.fixture
def ask(capsys):
    """Runs a command line with --json, and returns its object."""

    def run(command):
        status = main([*arguments(command), "--json"])
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return json.loads(printed.out)

    return run


@pytest.fixture
def refuse(capsys):
    """Runs a command line that must be refused, and returns its one line."""

    def run(command):
        status = main(arguments(command))
        printed = capsys.readouterr()
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
        return printed.err

    return run
