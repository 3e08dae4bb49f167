"""Runs the tests at both ends of what pyproject.toml allows. It takes too long to be part of .ci/run.

"newest" is the newest Python on the PATH with the newest libraries. "lowest" is the oldest Python that is allowed
with the lowest declared version of each library. Any other arguments go to pytest.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OLDEST_PYTHON = int(PROJECT["requires-python"].removeprefix(">=3."))


def lowest_versions(requirements: list[str]) -> list[str]:
    """Turns "name>=1.2,<3; marker" into "name==1.2; marker"."""
    return [re.sub(r"^([\w.-]+)>=([^,;]+)[^;]*", r"\1==\2", each) for each in requirements]


def find_python(end: str) -> str:
    minors = [OLDEST_PYTHON] if end == "lowest" else range(40, OLDEST_PYTHON, -1)
    for python in filter(None, (shutil.which(f"python3.{minor}") for minor in minors)):
        # pyenv keeps a command on the PATH for each Python that it has, but only the chosen ones run.
        if subprocess.run([python, "--version"], capture_output=True).returncode == 0:
            return python
    sys.exit(f"These tests need python3.{minors[-1]}{' or later' if end == 'newest' else ''} on the PATH.")


def passes(end: str, folder: Path, pytest_args: list[str]) -> bool:
    base = find_python(end)
    environment = folder / f"{end}-{Path(base).name}"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([base, "-m", "venv", environment], check=True)
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]
    choice = lowest_versions(wanted) if end == "lowest" else ["--upgrade", "--upgrade-strategy=eager"]
    install = ["install", "--quiet", "--prefer-binary", "--no-compile", *choice, "--editable", ".[test]"]
    steps = [["--version"], ["-m", "pip", *install], ["-m", "pip", "freeze", "--exclude-editable"]]
    steps.append(["-m", "pytest", *pytest_args])
    return all(subprocess.call([python, *step], cwd=ROOT) == 0 for step in steps)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=["newest", "lowest"])
    parser.add_argument("--folder", type=Path, default=ROOT / "build", help="where the environments are kept")
    args, pytest_args = parser.parse_known_args()
    ends = [args.only] if args.only else ["newest", "lowest"]
    results = {end: passes(end, args.folder.resolve(), pytest_args) for end in ends}
    for end, passed in results.items():
        print(f"{end}: {'passed' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
