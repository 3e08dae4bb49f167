import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


@pytest.fixture
def start(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module("start")


@pytest.fixture
def environment(start, tmp_path):
    class Recording(start.Environment):
        steps, works, online = (), True, True

        def _runs(self, *args):
            return self.works

        def _create(self):
            self.folder.mkdir(exist_ok=True)
            self.steps += ("create",)

        def _install(self, extras):
            if not self.online:
                raise start.SetupError("offline")
            self.steps += (sorted(extras),)

    (tmp_path / "pyproject.toml").write_text("one")
    return Recording(tmp_path)


def test_it_installs_again_only_for_a_new_extra_or_recipe(environment, tmp_path):
    for extras in (set(), set(), {"test"}, set(), {"test"}):
        environment.prepare(extras)
    (tmp_path / "pyproject.toml").write_text("two")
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


@linux_only
@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "--no-install-recommends fonts-dejavu-core libdbus-1-3 libegl1 libxcb-icccm4"),
        ("dnf", "dnf install -y dejavu-sans-fonts 'libEGL.so.1()(64bit)' 'libdbus-1.so.3()(64bit)'"),
        ("pacman", "pacman -S --needed --noconfirm dbus libglvnd ttf-dejavu xcb-util-wm"),
    ],
)
def test_missing_libraries_give_the_exact_command(start, tmp_path, monkeypatch, manager, command):
    lost = "".join(f"\t{each} => not found\n" for each in ("libEGL.so.1", "libdbus-1.so.3", "libxcb-icccm.so.4"))
    for name, output in {"ldd": f"{lost}\tlibc.so.6 => /lib/libc.so.6", "fc-list": "", manager: ""}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho '{output}'\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "libQt6Widgets.so.6").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(start.SetupError) as raised:
        start.system_packages.for_window(tmp_path)
    assert command in str(raised.value)
