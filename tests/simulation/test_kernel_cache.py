import os
import shutil
import subprocess
import sys

import pytest

from trainer.simulation import compiling
from trainer.simulation.kernel_cache import SOURCE, STAMPS_KEPT, prepare_kernel_cache


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    return tmp_path / "cache"


def test_a_checkout_never_runs_code_compiled_from_older_source(tmp_path, cache):
    for package in ("base", "game", "counting", "simulation"):
        shutil.copytree(SOURCE.parent / package, tmp_path / "trainer" / package)
    (tmp_path / "trainer" / "__init__.py").touch()
    copy = tmp_path / "trainer" / "simulation"
    (copy / "caller.py").write_text(
        "from trainer.simulation.compiling import entry_point\n"
        "from trainer.simulation.state import ANSWER\n"
        "@entry_point\n"
        "def answer(): return ANSWER\n"
    )
    command = [sys.executable, "-c", "from trainer.simulation.caller import answer; print(answer())"]
    for value in (1, 2):
        with (copy / "state.py").open("a") as state:
            state.write(f"ANSWER = {value}\n")
        assert int(subprocess.check_output(command, cwd=tmp_path)) == value
    assert len(list(cache.rglob("caller.*.nbi"))) == 2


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


def test_the_users_own_folder_is_stamped_too(tmp_path, monkeypatch):
    stamp = prepare_kernel_cache().name
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "mine"))
    assert prepare_kernel_cache() == tmp_path / "mine" / "countroom" / stamp


def test_there_is_no_cache_where_nothing_can_be_written(cache):
    cache.touch()
    assert prepare_kernel_cache() is None


def tiny(number):
    return number + 41


HARMS = {
    "emptied": lambda saved: b"",
    "cut short": lambda saved: saved[: len(saved) // 2],
    "zeroed": lambda saved: bytes(len(saved)),
    "one bit changed": lambda saved: saved[:200] + bytes([saved[200] ^ 1]) + saved[201:],
}


@pytest.fixture
def run_afresh(tmp_path, monkeypatch):
    """Runs `tiny` as a new process would, and says whether it had to be compiled."""
    monkeypatch.setattr(compiling, "_CACHE", tmp_path)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")

    def run():
        function = compiling.entry_point(tiny)
        assert function(1) == 42
        return not function.stats.cache_hits

    return run


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_file_is_compiled_again_once(run_afresh, tmp_path, ending, harm):
    assert [run_afresh(), run_afresh()] == [True, False]
    (path,) = tmp_path.rglob(f"*.{ending}")
    path.write_bytes(HARMS[harm](path.read_bytes()))
    assert [run_afresh(), run_afresh()] == [True, False]


def test_a_file_that_cannot_be_saved_does_not_stop_the_run(run_afresh, tmp_path):
    run_afresh()
    (path,) = tmp_path.rglob("*.nbc")
    path.unlink()
    path.mkdir()
    assert run_afresh()
