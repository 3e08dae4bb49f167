import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


@pytest.fixture
def environment(start, tmp_path):
    class Recording(start.Environment):
        steps, works, online = (), True, True

        def _runs(self, *args):
            return self.works

        def create(self):
            self.folder.mkdir(exist_ok=True)
            self.steps += ("create",)

        def _install(self, extras):
            if not self.online:
                raise start.SetupError("offline")
            self.steps += (sorted(extras),)

    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", start.CONSTRAINTS):
        (tmp_path / name).write_text("one")
    return Recording(tmp_path)


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/constraints.txt"])
def test_it_installs_again_only_for_a_new_extra_or_recipe(environment, tmp_path, changed):
    for extras in (set(), set(), {"test"}, set(), {"test"}):
        environment.prepare(extras)
    (tmp_path / changed).write_text("two")
    environment.prepare(set())
    assert environment.steps == ("create", [], ["test"], ["test"])


def test_a_half_made_or_broken_environment_is_made_again(start, environment):
    environment.online = False
    with pytest.raises(start.SetupError):
        environment.prepare(set())
    environment.online = True
    environment.prepare(set())
    environment.works = False
    environment.prepare(set())
    assert environment.steps == ("create", "create", [], "create", [])


@pytest.mark.parametrize(
    ("line", "window"),
    [
        ("", True),
        ("--seed 1", True),
        ("drill true-count", True),
        ("count --cards A", False),
        ("drill -h", False),
    ],
)
def test_which_commands_need_a_display(start, line, window):
    assert start.opens_window(line.split()) is window


@linux_only
def test_no_display_is_one_line_from_a_python_with_no_packages():
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-S", PACKAGING / "start.py"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith("countroom: no display")


def test_an_old_python_is_told_what_it_needs():
    code = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, PACKAGING / "start.py"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Countroom needs Python 3.11 or later")


@pytest.mark.parametrize(
    ("unbuildable", "installed", "silent"),
    [("", {".", "numba>=1", "miniaudio>=1", "pytest"}, False), ("miniaudio>=1", {".", "numba>=1", "pytest"}, True)],
)
def test_it_prefers_wheels_and_can_do_without_sound(
    start, tmp_path, monkeypatch, capsys, unbuildable, installed, silent
):
    (tmp_path / "pyproject.toml").write_text(
        '[project]\ndependencies = ["numba>=1", "miniaudio>=1"]\noptional-dependencies = {test = ["pytest"]}'
    )
    (tmp_path / "packaging").mkdir()
    (tmp_path / start.CONSTRAINTS).touch()
    got = set()

    def pip(command, **_):
        assert "--prefer-binary" in command
        if unbuildable not in command:
            got.update(each for each in command[4:] if not each.startswith("--"))
        return subprocess.CompletedProcess(command, int(unbuildable in command), "")

    monkeypatch.setattr(subprocess, "run", pip)
    start.Environment(tmp_path)._install({"test"})
    assert got == installed
    assert ("installed without sound" in capsys.readouterr().err) is silent
    unbuildable = "numba>=1"
    with pytest.raises(start.SetupError, match="pip could not"):
        start.Environment(tmp_path)._install(set())


@pytest.mark.parametrize(
    ("machine", "python", "refused"), [("x86_64", (3, 14), True), ("x86_64", (3, 13), False), ("arm64", (3, 14), False)]
)
def test_an_intel_mac_is_told_which_python_has_a_numba(start, monkeypatch, capsys, machine, python, refused):
    monkeypatch.setattr(start, "sys", SimpleNamespace(platform="darwin", version_info=python))
    monkeypatch.setattr(start.platform, "machine", lambda: machine)
    monkeypatch.setattr(start, "run_app", lambda *_: 0)
    assert start.main([]) == (2 if refused else 0)
    assert ("Intel Mac" in capsys.readouterr().err) is refused
