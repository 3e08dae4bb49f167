import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from trainer import __version__

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("source", "packed"), [("resources", "resources"), ("trainer/ui/glyphs", "ui/glyphs")])
def test_the_wheel_holds_the_data(unpacked, source, packed):
    assert files(unpacked / "trainer" / packed) == files(ROOT / source) != {}


def test_the_wheel_holds_the_licence(unpacked):
    (licence,) = unpacked.glob("*.dist-info/licenses/LICENSE")
    assert licence.read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_the_wheel_has_the_programs_version(unpacked):
    assert (unpacked / f"countroom-{__version__}.dist-info").is_dir()


def test_the_wheel_runs_away_from_the_checkout(unpacked):
    command = [sys.executable, "-m", "trainer", "count", "--cards", "5 6", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=unpacked))["running_count"] == 2


def test_the_wheel_finds_the_dealers_voice(unpacked):
    command = [sys.executable, "-m", "trainer", "record", "--out", "walk.wav", "--questions", "1", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=unpacked))["seconds"] > 18


def test_the_simulator_runs_with_nowhere_to_cache(unpacked):
    # A file in a folder's place stops root too.
    blocked = unpacked / "trainer" / "simulation" / "__pycache__"
    if blocked.exists():
        blocked.rename(blocked.with_name("moved"))
    blocked.touch()
    variables = {**os.environ, **dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))}
    variables["COUNTROOM_CACHE_DIR"] = str(blocked)
    # Compiling the whole kernel would take too long, so a function that only counts stands in for it.
    code = (
        "import numpy\n"
        "from trainer.simulation import kernel, machine_code, state\n"
        "def count(record, rounds): record.shoes += rounds\n"
        "kernel.rounds_function = lambda general: count\n"
        "records = numpy.zeros(1, state.STATE)\n"
        "machine_code.play_rounds(records, 7)\n"
        "print(records['shoes'][0], machine_code.is_compiled('general'))\n"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=unpacked, env=variables, text=True)
    assert printed.split() == ["7", "False"]
