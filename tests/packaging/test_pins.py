import re
import tomllib
from importlib import metadata
from itertools import product
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
DECLARED = [
    Requirement(each)
    for group in (PYPROJECT["build-system"]["requires"], PYPROJECT["project"]["dependencies"], *EXTRAS.values())
    for each in group
]
TEXT = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8")
LINES = [line for line in TEXT.splitlines() if not line.startswith("#")]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
COMPUTERS = [("linux", "x86_64"), ("linux", "aarch64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")]
RENEW = "run packaging/pins.py"


def on(computer, requirements):
    return [each for each in requirements if not each.marker or each.marker.evaluate({"extra": "", **computer})]


def pins_on(computer):
    pins = on(computer, map(Requirement, LINES))
    versions = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins), "a library has two pins"
    return versions


def unmet(requirements, pins):
    versions = {each: pins.get(canonicalize_name(each.name)) for each in requirements}
    return [str(each) for each, version in versions.items() if version is None or version not in each.specifier]


def test_the_file_holds_only_names_exact_versions_and_markers():
    assert [line for line in LINES if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [\w .'<>=!()*]+)?", line)] == []


@pytest.mark.parametrize(("python", "computer"), list(product(PYTHONS, COMPUTERS)), ids=str)
def test_every_declared_library_is_pinned_within_its_range(python, computer):
    system, machine = computer
    markers = {"sys_platform": system, "platform_machine": machine}
    markers |= {"python_version": python, "python_full_version": f"{python}.0"}
    assert unmet(on(markers, DECLARED), pins_on(markers)) == [], RENEW


def test_what_the_pinned_libraries_need_is_pinned_too():
    pins = pins_on({})
    installed = [each for each in metadata.distributions() if pins.get(canonicalize_name(each.name)) == each.version]
    if not installed:
        pytest.skip("no library is installed at its pinned version")
    needs = [Requirement(need) for each in installed for need in each.requires or []]
    assert unmet(on({}, needs), pins) == [], RENEW
