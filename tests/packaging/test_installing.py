"""The real pip, with made-up packages in a folder."""

import os
import socket
import sys
import zipfile
from pathlib import Path

import pytest


class Shelf:
    def __init__(self, start, folder):
        self.start, self.folder = start, folder
        (folder / "wheels").mkdir()
        (folder / "packaging").mkdir()

    def add(self, name, version, needs="", platform="any", code=""):
        info = f"{name}-{version}.dist-info"
        requires = f"Requires-Dist: {needs}\n" if needs else ""
        with zipfile.ZipFile(self.folder / "wheels" / f"{name}-{version}-py3-none-{platform}.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", code)
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")

    def install(self, pins, *wanted):
        """What was installed, or None."""
        (self.folder / self.start.CONSTRAINTS).write_text("# pins\n" + "\n".join(pins.split()))
        target = self.folder / "installed"
        if self.start.Installer(Path(sys.executable), self.folder).installs("--target", str(target), *wanted):
            return {each.stem for each in target.glob("*.dist-info")}
        return None


@pytest.fixture
def shelf(start, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "wheels").as_uri())
    made = Shelf(start, tmp_path)
    for version in ("1", "2", "3"):
        made.add("shoe", version)
        made.add("tray", version)
    return made


def test_a_dependency_gets_its_pin_and_not_the_newest(shelf, capsys):
    shelf.add("felt", "1", needs="shoe")
    assert shelf.install("felt==1 shoe==2", "felt") == {"felt-1", "shoe-2"}
    assert capsys.readouterr().err == ""


def test_the_build_backend_gets_its_pin(shelf, tmp_path):
    shelf.add("felt", "1")
    built = tmp_path / "wheels" / "felt-1-py3-none-any.whl"
    works = f"import shutil\ndef build_wheel(to, *_, **__):\n shutil.copy({str(built)!r}, to)\n return {built.name!r}"
    shelf.add("maker", "1", code=works)
    shelf.add("maker", "2", code="raise SystemExit(1)")
    (tmp_path / "pyproject.toml").write_text('[build-system]\nrequires = ["maker"]\nbuild-backend = "maker"')
    assert shelf.install("maker==1", ".") == {"felt-1"}


def test_only_a_pin_without_a_wheel_gives_way_and_what_conflicts_with_its_stand_in(shelf, capsys):
    shelf.add("felt", "1", needs="shoe<2")
    shelf.add("felt", "2", needs="shoe", platform="another_computer")
    assert shelf.install("felt==2 shoe==2 tray==2", "felt", "tray") == {"felt-1", "shoe-1", "tray-2"}
    told = capsys.readouterr().err
    assert ("felt" in told, "shoe" in told, "tray" in told) == (True, True, False)


def test_another_failure_unpins_nothing(shelf, capsys):
    assert shelf.install("absent==1 shoe==2", "shoe>=3") is None
    told = capsys.readouterr().err
    assert "shoe==2" in told
    assert "tested version" not in told


def test_being_offline_unpins_nothing(shelf, monkeypatch, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        monkeypatch.setenv("PIP_RETRIES", "1")
        monkeypatch.setenv("PIP_DEFAULT_TIMEOUT", "2")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(shelf.start.SetupError, match="cannot reach"):
            shelf.install("shoe==4", "shoe")
    assert "tested version" not in capsys.readouterr().err
