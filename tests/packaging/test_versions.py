import runpy
from pathlib import Path

import pytest
from packaging.requirements import Requirement

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / ".ci" / "versions.py"))
DEPENDENCIES = SCRIPT["PROJECT"]["dependencies"]


def test_lower_bounds_become_exact_versions():
    declared = ["a>=1.2", "b>=2,<3; os_name == 'nt'", "c<4; python_version >= '3.12'", "d"]
    assert SCRIPT["lowest_versions"](declared) == ["a==1.2", "b==2; os_name == 'nt'", *declared[2:]]


def test_every_library_has_a_lowest_version_to_test():
    lowest = [Requirement(each) for each in SCRIPT["lowest_versions"](DEPENDENCIES)]
    assert {each.name for each in lowest if "==" in str(each.specifier)} == {each.name for each in lowest}


@pytest.mark.parametrize(
    ("system", "machine", "allowed"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_only_an_intel_mac_is_kept_to_an_older_numba(system, machine, allowed):
    computer = {"sys_platform": system, "platform_machine": machine}
    bounds = [each for each in map(Requirement, DEPENDENCIES) if each.name == "numba"]
    bounds = [each.specifier for each in bounds if not each.marker or each.marker.evaluate(computer)]
    assert all("0.62.1" in each for each in bounds)
    assert all("0.63.0" in each for each in bounds) is allowed
