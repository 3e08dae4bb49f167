"""Has pip install the pinned versions, and lets go of a pin only where this computer cannot have it."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from system_packages import SetupError, say

CONSTRAINTS = "packaging/constraints.txt"
_NOT_OFFERED = re.compile(r"satisfies the requirement (?P<name>[\w.-]+)==.*\(from versions: (?P<offered>.*)\)")
_PIN_IN_CONFLICT = re.compile(r"requested \(constraint\) ([\w.-]+)==")
_LAST_TRY_TO_CONNECT = re.compile(r".*Retry\(total=0.*")


class Installer:
    def __init__(self, python: Path, checkout: Path) -> None:
        self._python = python
        self._checkout = checkout
        lines = (checkout / CONSTRAINTS).read_text(encoding="utf-8").splitlines()
        self._pins = [line for line in lines if line.strip() and not line.startswith("#")]
        self._unpinned: set[str] = set()
        self._has_asked = False

    def installs(self, *args: str) -> bool:
        """Whether it worked. If not, pip's reasons have been printed."""
        while (done := self._install(args)).returncode:
            if not self._unpin_obstacles(done.stdout):
                say("\n".join(done.stdout.splitlines()[-30:]))
                return False
        return True

    def _install(self, args: tuple[str, ...]) -> "subprocess.CompletedProcess[str]":
        with tempfile.TemporaryDirectory() as scratch:
            held = Path(scratch, "constraints.txt")
            held.write_text("\n".join(self._held()), encoding="utf-8")
            # Flags would not reach the build backend. An old pip reads the first variable for it, a new one the second.
            variables = {
                name: f"{os.environ.get(name, '')} {held.as_uri()}".strip()
                for name in ("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT")
            }
            wheels_only = [f"--only-binary={name}" for name in sorted(self._unpinned)]
            return self._pip("--prefer-binary", *wheels_only, *args, **variables)

    def _held(self) -> list[str]:
        return [pin for pin in self._pins if name_of(pin) not in self._unpinned]

    def _unpin_obstacles(self, complaint: str) -> bool:
        if not self._has_asked:
            self._has_asked = True
            obstacles, why = self._without_wheels(), "cannot be had for this computer"
        elif self._unpinned:
            obstacles, why = set(map(name_of, _PIN_IN_CONFLICT.findall(complaint))), "does not go with that"
        else:
            return False
        obstacles -= self._unpinned
        for name in sorted(obstacles):
            say(f"The tested version of {name} {why}, so we will try another.")
        self._unpinned |= obstacles
        return bool(obstacles)

    def _without_wheels(self) -> set[str]:
        """The pins that have no wheel for this computer, although other versions do. pip names one at a time."""
        lacking, pins = set(), self._held()
        while pins:
            said = self._pip("--dry-run", "--no-deps", "--only-binary=:all:", *pins).stdout
            found = _NOT_OFFERED.search(said)
            if not found or (name := name_of(found["name"])) not in map(name_of, pins):
                break
            if found["offered"] != "none":
                lacking.add(name)
            pins = [pin for pin in pins if name_of(pin) != name]
        return lacking

    def _pip(self, *args: str, **variables: str) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            [str(self._python), "-m", "pip", "install", "--disable-pip-version-check", *args],
            cwd=self._checkout,
            env={**os.environ, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        # pip itself would blame the pins.
        if done.returncode and (failure := _LAST_TRY_TO_CONNECT.search(done.stdout)):
            say(failure[0].strip())
            raise SetupError("pip cannot reach the package index: check your connection, then try again")
        return done


def name_of(requirement: str) -> str:
    """In the one spelling by which packages' names compare."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
