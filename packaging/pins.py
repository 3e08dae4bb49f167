"""Renews constraints.txt, the exact versions that start.py installs. Run .ci/run afterwards.

python3 packaging/pins.py            moves every pin to the newest version that pyproject.toml allows
python3 packaging/pins.py NAME...    moves only these, and whatever pyproject.toml now needs
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from installing import CONSTRAINTS
from start import ROOT, Environment
from system_packages import SetupError, say

HEADER = "# The exact versions that start.py installs. To renew them, run python3 packaging/pins.py\n"
# pip asks for these only while it builds: one for an editable Countroom, the other for odfpy, which has no wheel.
BUILD_HELPERS = ["editables", "setuptools"]


def resolve(names: list[str], scratch: Path) -> str:
    """pip resolves only for the computer that it runs on, and uv for every system and Python at once."""
    tools = Environment(scratch)
    tools.create()
    subprocess.run([tools.python, "-m", "pip", "install", "--quiet", "uv"], check=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    builders, resolved = scratch / "builders.in", scratch / "resolved.txt"
    builders.write_text("\n".join([*project["build-system"]["requires"], *BUILD_HELPERS]))
    if names:
        resolved.write_bytes((ROOT / CONSTRAINTS).read_bytes())
    oldest = project["project"]["requires-python"].removeprefix(">=")
    command = [str(tools.python), "-m", "uv", "pip", "compile", "pyproject.toml", str(builders), "--all-extras"]
    command += ["--universal", f"--python-version={oldest}", *(f"--upgrade-package={name}" for name in names)]
    command += ["--quiet", "--no-header", "--no-annotate", f"--output-file={resolved}"]
    subprocess.run(command, cwd=ROOT, check=True)
    return resolved.read_text(encoding="utf-8")


def main(names: list[str]) -> int:
    if any(name.startswith("-") for name in names):
        say(str(__doc__))
        return 2
    try:
        with tempfile.TemporaryDirectory() as scratch:
            pins = resolve(names, Path(scratch))
    except (SetupError, subprocess.CalledProcessError) as error:
        say(f"countroom: the pins are unchanged: {error}")
        return 2
    (ROOT / CONSTRAINTS).write_text(HEADER + pins, encoding="utf-8", newline="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
