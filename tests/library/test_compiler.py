import subprocess
import sys
from itertools import count

import pytest

from trainer.library import compiler
from trainer.library.compiler import Compiler
from trainer.simulation.kernel_cache import FORMS, with_checksum


@pytest.fixture
def child(tmp_path, monkeypatch):
    """Stands a short script in for the compile, whose work is the file `done.nbc`."""
    monkeypatch.setattr(compiler, "prepare_kernel_cache", lambda: tmp_path)
    monkeypatch.setattr(compiler, "_looking_for", lambda game: (tmp_path / "done.nbc").exists)
    monkeypatch.setattr(compiler, "_LOOK_SECONDS", 0.01)
    made = Compiler()

    def scripted(script):
        monkeypatch.setattr(compiler, "_command", lambda: [sys.executable, "-S", "-c", script, tmp_path / "done.nbc"])
        return made

    yield scripted
    made.stop()


def test_a_waiter_goes_on_as_soon_as_its_own_kernel_is_there(child):
    working = child("import sys, time; open(sys.argv[1], 'w'); time.sleep(60)")
    working.wait_for(None, lambda: None)
    assert working.running
    working.stop()
    assert not working.running


def test_nobody_waits_for_a_child_that_died_or_hangs(child, monkeypatch):
    dying = child("raise SystemExit(3)")
    dying.wait_for(None, lambda: None)
    assert not dying.running
    monkeypatch.setattr(compiler, "LONGEST_SECONDS", 0.05)
    hanging = child("import time; time.sleep(60)")
    hanging.wait_for(None, lambda: None)
    assert not hanging.running


def test_a_waiter_can_give_up(child):
    looks = count()

    def waiting():
        if next(looks) == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        child("import time; time.sleep(60)").wait_for(None, waiting)


def compile_all(folder):
    for form in FORMS:
        (folder / f"{form}-0.nbc").write_bytes(with_checksum(b"machine code"))


def test_nothing_starts_once_this_installation_is_compiled(child, tmp_path):
    idle = child("import time; time.sleep(60)")
    idle.start_if_needed()
    assert idle.running
    idle.stop()
    compile_all(tmp_path)
    idle.start_if_needed()
    assert not idle.running


def test_the_real_child_ends_when_nobody_listens(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with subprocess.Popen(compiler._command(), stdout=subprocess.PIPE) as real:
        assert real.stdout.read(1) == b"."
        real.stdout.close()
        assert real.wait() == 1
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"cut"), lambda path: path.unlink()])
def test_a_child_compiles_again_what_is_damaged_or_lost(child, tmp_path, harm):
    compile_all(tmp_path)
    harm(tmp_path / "general-0.nbc")
    idle = child("import time; time.sleep(60)")
    idle.start_if_needed()
    assert idle.running
