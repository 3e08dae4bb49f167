import os
import subprocess
import sys

import numpy as np
import pytest

from trainer.simulation import compiling, machine_code
from trainer.simulation.kernel_cache import FORMS, PLAIN, STAMPS_KEPT, prepare_kernel_cache
from trainer.simulation.state import STATE


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    return tmp_path / "cache"


def test_a_compiled_game_is_dealt_without_numba(monkeypatch):
    for form in FORMS:
        machine_code.loaded(form)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(machine_code._FOLDER.parent.parent))
    script = """
import sys
from trainer.cli import main
statuses = [main(["simulate", "--rounds", "99", "--set", f"players={players}"]) for players in (1, 2)]
print(statuses, "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("[0, 0] False\n")


def test_only_the_stamps_last_used_are_kept(tmp_path):
    def prepare(version):
        (tmp_path / "state.py").write_text(f"REACH = {version}")
        return prepare_kernel_cache(tmp_path)

    folders = [prepare(version) for version in range(STAMPS_KEPT)]
    stranger = folders[0].with_name("not-ours")
    stranger.mkdir()
    for second, folder in enumerate([stranger, *folders]):
        os.utime(folder, (second, second))
    assert prepare(0) == folders[0]
    newest = prepare(STAMPS_KEPT)
    assert set(newest.parent.iterdir()) == {stranger, folders[0], *folders[2:], newest}


def test_a_change_in_a_subfolder_gets_another_folder(tmp_path):
    (tmp_path / "sides").mkdir()
    before = prepare_kernel_cache(tmp_path)
    (tmp_path / "sides" / "dealing.py").write_text("REACH = 1")
    assert prepare_kernel_cache(tmp_path) != before


def test_the_users_own_folder_is_stamped_too(tmp_path, monkeypatch):
    stamp = prepare_kernel_cache().name
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "mine"))
    assert prepare_kernel_cache() == tmp_path / "mine" / "countroom" / stamp


def test_there_is_no_cache_where_nothing_can_be_written(cache):
    cache.touch()
    assert prepare_kernel_cache() is None


def tiny(s, number):
    s.shoes = number + 41


HARMS = {
    "emptied": lambda saved: b"",
    "cut short": lambda saved: saved[: len(saved) // 2],
    "zeroed": lambda saved: bytes(len(saved)),
    "one bit changed": lambda saved: saved[:200] + bytes([saved[200] ^ 1]) + saved[201:],
}


@pytest.fixture
def run_afresh(tmp_path, monkeypatch):
    """Runs `tiny` as a new process would, and says whether it had to be compiled."""
    compiles, small = [], compiling.object_file(tiny)
    monkeypatch.setattr(machine_code, "_FOLDER", tmp_path)
    monkeypatch.setattr(compiling, "object_file", lambda function: compiles.append(function) or small)
    monkeypatch.setattr(machine_code, "_loaded", machine_code._loaded.__wrapped__)

    def run():
        compiles.clear()
        records, places = np.zeros(1, STATE), np.zeros(2)
        function, _engine = machine_code._loaded(PLAIN)
        function(places.ctypes.data, places[1:].ctypes.data, records.ctypes.data, 1)
        assert records["shoes"] == 42
        return bool(compiles)

    return run


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_file_is_compiled_again_once(run_afresh, tmp_path, harm):
    assert [run_afresh(), run_afresh()] == [True, False]
    (path,) = tmp_path.rglob("*.nbc")
    path.write_bytes(HARMS[harm](path.read_bytes()))
    assert [run_afresh(), run_afresh()] == [True, False]


def test_a_file_that_cannot_be_saved_does_not_stop_the_run(run_afresh, tmp_path):
    run_afresh()
    (path,) = tmp_path.rglob("*.nbc")
    path.unlink()
    path.mkdir()
    assert run_afresh()
