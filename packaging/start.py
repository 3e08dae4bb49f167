"""Sets Countroom up in .venv and runs it.

python3 packaging/start.py [ARGS...]        the app, or one of its commands
python3 packaging/start.py test [ARGS...]   the tests, with no display needed
python3 packaging/start.py voice [FOLDER]   adds spoken answers; the model is fetched, or copied from FOLDER

On Windows, type py in place of python3.
"""

import sys

# An old Python must get this far, so this file keeps to old syntax.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Countroom needs Python 3.11 or later, but this is Python " + sys.version.split()[0])

import hashlib
import importlib.util
import os
import platform
import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import system_packages
from installing import CONSTRAINTS, Installer
from system_packages import SetupError, say

ROOT = Path(__file__).resolve().parent.parent
SOUND_LIBRARY = "miniaudio"


class Environment:
    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.folder = checkout / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._stamp = self.folder / "installed.txt"

    def prepare(self, extras: set[str]) -> None:
        """The stamp is written last, so an install that was cut short is done again."""
        # An editable install points at the checkout, so moving that counts as a change too.
        recipe = b"".join((self.checkout / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS))
        digest = hashlib.sha256(recipe + os.fsencode(self.checkout)).hexdigest()
        stamped = self._stamp.read_text(errors="replace").split() if self._stamp.exists() else []
        if stamped[:1] == [digest] and extras <= set(stamped[1:]) and self._runs("-c", "import PySide6"):
            return
        extras = extras | (set(stamped[1:]) & {"test", "lint", "bundle", "voice"})
        self._stamp.unlink(missing_ok=True)
        # A pip that was killed can leave packages that look installed and are not.
        if not stamped or not self._runs("-m", "pip", "--version"):
            self.create()
        self._install(extras)
        self._stamp.write_text(" ".join([digest, *sorted(extras)]))

    def create(self) -> None:
        if not importlib.util.find_spec("venv"):
            system_packages.require_venv()
        say(f"Making an environment in {self.folder}")
        if self.folder.exists():
            shutil.rmtree(self.folder)
        # sys.executable may have been the environment's own Python, which has just gone.
        venv = [getattr(sys, "_base_executable", sys.executable), "-m", "venv", str(self.folder)]
        # Debian's Python can make an environment, but needs another package to put pip in it.
        if not importlib.util.find_spec("ensurepip"):
            if subprocess.call([*venv, "--without-pip"], stdout=2) == 0 and system_packages.add_pip(self.python):
                return
            system_packages.require_venv()
        if subprocess.call(venv, stdout=2):
            raise SetupError(f"could not make an environment in {self.folder}")

    def qt_variables(self, platform: str) -> dict[str, str]:
        """What Qt needs in order to run on Linux with that platform plugin."""
        return system_packages.provide(self.qt_folder(), platform, self.folder / "system")

    def qt_folder(self) -> Path:
        code = "import sysconfig; print(sysconfig.get_path('platlib'))"
        found = subprocess.check_output([self.python, "-X", "utf8", "-c", code])
        return Path(os.fsdecode(found.strip())) / "PySide6" / "Qt"

    def _runs(self, *args: str) -> bool:
        try:
            return subprocess.run([self.python, *args], capture_output=True).returncode == 0
        except OSError:
            return False

    def _install(self, extras: set[str]) -> None:
        say("Installing Countroom and its libraries. The first time takes a minute or two.")
        project = tomllib.loads((self.checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        wanted = project["dependencies"] + [
            each for extra in extras for each in project["optional-dependencies"][extra]
        ]
        pip = Installer(self.python, self.checkout)
        if pip.installs("--editable", ".", *wanted):
            return
        say(f"Trying again without {SOUND_LIBRARY}, which only the sound needs.")
        essential = [each for each in wanted if not each.startswith(SOUND_LIBRARY)]
        if not (pip.installs(*essential) and pip.installs("--no-deps", "--editable", ".")):
            raise SetupError("pip could not install the libraries: see its message above, then try again")
        if not pip.installs(*(each for each in wanted if each not in essential)):
            say(f"Countroom is installed without sound. To try for sound again, delete {self.folder}")


def require_python_with_wheels() -> None:
    if (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14):
        raise SetupError("on an Intel Mac the simulator's library, numba, needs Python 3.11, 3.12 or 3.13")


def opens_window(args: list[str]) -> bool:
    if {"-h", "--help", "--version"} & set(args):
        return False
    return not args or args[0] == "drill" or args[0].startswith("-")


def require_display() -> None:
    """The product's own check, loaded alone because trainer.cli needs the install."""
    sys.path.append(str(ROOT))
    try:
        runpy.run_path(str(ROOT / "trainer" / "cli" / "display.py"))["require_display"]()
    except ValueError as error:
        raise SetupError(str(error)) from None


def run(command: list[str], variables: dict[str, str]) -> int:
    variables = {**os.environ, **variables}
    if os.name == "posix":
        os.execve(command[0], command, variables)  # so that signals reach the app itself
    return subprocess.run(command, env=variables).returncode


def run_tests(environment: Environment, args: list[str]) -> int:
    environment.prepare({"test"})
    variables = {"QT_QPA_PLATFORM": "offscreen"}
    if sys.platform == "linux":
        variables.update(environment.qt_variables("offscreen"))
    elif sys.platform == "win32":
        # Offscreen Qt does not look for Windows' fonts by itself.
        variables["QT_QPA_FONTDIR"] = str(Path(os.environ["SYSTEMROOT"]) / "Fonts")
    os.chdir(environment.checkout)
    return run([str(environment.python), "-m", "pytest", "-n", "auto", *args], variables)


def add_voice(environment: Environment, args: list[str]) -> int:
    import speech_model  # every other start would wait for its imports

    if {"-h", "--help"} & set(args):
        say(str(__doc__))
        return 0
    if len(args) > 1 or (args and not Path(args[0]).is_dir()):
        raise SetupError(f"voice takes only a folder that holds the speech model, and {' '.join(args)} is not one")
    if sys.version_info >= (3, 15):
        raise SetupError("the library for spoken answers, onnxruntime, needs Python 3.11 to 3.14")
    environment.prepare({"voice"})
    speech_model.provide(environment.folder, Path(args[0]) if args else None)
    say("Spoken answers are ready. In a drill or at the table, press F9 to turn the microphone on.")
    return 0


def run_app(environment: Environment, args: list[str]) -> int:
    window = opens_window(args)
    if window:
        require_display()
    environment.prepare(set())
    variables = {}
    if window and sys.platform == "linux":
        variables = environment.qt_variables(system_packages.window_platform(environment.qt_folder()))
    return run([str(environment.python), "-P", "-m", "trainer", *args], variables)


def main(args: list[str]) -> int:
    environment = Environment(ROOT)
    try:
        require_python_with_wheels()
        own = {"test": run_tests, "voice": add_voice}.get(args[0]) if args else None
        return own(environment, args[1:]) if own else run_app(environment, args)
    except (SetupError, OSError) as error:
        say(f"countroom: {error}")
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
