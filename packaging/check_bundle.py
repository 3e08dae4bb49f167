"""Tries a Linux bundle from a read-only folder, not as root: python3 packaging/check_bundle.py [FOLDER]

FOLDER may also be a virtual environment in which the wheel is installed. It needs Xvfb and xdotool.
"""

import json
import os
import runpy
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOBODY = 65534
PAGES, JOURNAL_PAGE = 8, 7
PATIENCE = 240


def require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if condition():
            return True
        time.sleep(0.3)
    return False


def is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").is_file()


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Trial:
    def __init__(self, bundle: Path, scratch: Path) -> None:
        self.scratch, self.app, self.home = scratch, scratch / "read only", scratch / "home"
        if is_environment(bundle):  # it cannot be moved
            self.app.mkdir()
            self.program = bundle.resolve() / "bin" / "countroom"
        else:
            shutil.copytree(bundle, self.app, symlinks=True)
            self.program = self.app / "countroom"
        subprocess.run(["chmod", "-R", "a+rX,a-w", self.app], check=True)
        scratch.chmod(0o755)
        self.home.mkdir()
        self.user: dict[str, Any] = {}
        if os.geteuid() == 0:
            self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            os.chown(self.home, NOBODY, NOBODY)

    def start(self, *args: str, variables: dict[str, str], **options: Any) -> Any:
        env = {"HOME": str(self.home), "LANG": "C.UTF-8", **variables}
        return running([str(self.program), *args], env=env, cwd=self.app, **self.user, **options)

    def ask(self, *args: str, **variables: str) -> Any:
        with self.start(*args, "--json", variables=variables, stdout=subprocess.PIPE) as process:
            printed, _ = process.communicate(timeout=PATIENCE)
        if process.returncode:
            sys.exit(f"FAILED: countroom {' '.join(args)} ended with status {process.returncode}")
        return json.loads(printed)

    def version(self) -> None:
        wanted = runpy.run_path(str(ROOT / "trainer" / "__init__.py"))["__version__"]
        with self.start("--version", variables={}, stdout=subprocess.PIPE) as process:
            printed, _ = process.communicate(timeout=PATIENCE)
        require(printed.split() == ["countroom", wanted], f"it is version {wanted}")

    def window(self, display: str) -> None:
        def xdotool(*args: str) -> str:
            env = {**os.environ, "DISPLAY": display}
            return subprocess.run(["xdotool", *args], env=env, capture_output=True, text=True, timeout=60).stdout

        def found() -> list[str]:
            return xdotool("search", "--onlyvisible", "--name", "^Countroom$").split()

        errors = self.scratch / "errors.log"
        drill = ("drill", "running-count", "--cards", "5", "--pace-ms", "200")
        variables = {"DISPLAY": display, "COUNTROOM_SOUND": "null"}  # so that the player and the clips must load
        with errors.open("w") as log, self.start(*drill, variables=variables, stderr=log) as process:
            soon(lambda: found() or process.poll() is not None)
            require(found(), f"the window opens {errors.read_text()}".strip())
            xdotool("windowfocus", "--sync", found()[0], "sleep", "1", "key", "space")
            xdotool("sleep", "6", "key", "3", "Return")
            require(soon(lambda: self.ask("history")["answers"]), "the drill keeps an answer")
            require([each["given"] for each in self.ask("history")["answers"]] == [3], "it is the one typed")
            maps = Path(f"/proc/{process.pid}/maps")
            require(soon(lambda: "_miniaudio" in maps.read_text()), "the window loads the sound library")
            xdotool("key", f"ctrl+{JOURNAL_PAGE}", "sleep", "5", "type", "Palace\t\t2\t100\t250")
            xdotool("key", "Return")
            require(soon(lambda: self.ask("journal")["totals"]["result"] == 150), "the Journal page keeps a session")
            for page in range(1, PAGES + 1):
                xdotool("key", f"ctrl+{page}", "sleep", "3")
            require(process.poll() is None, "the window outlasts a visit to each page")
            compiled = any(soon(lambda: list(self.home.rglob("compiled-*"))) for _ in range(PATIENCE // 60))
            require(compiled, "a child of the window compiles the simulator")
        require(not self.sound_failed(), "sound plays all the while, on the null backend")
        logged = "".join(path.read_text() for path in [errors, *self.home.rglob("*.log")])
        require("Traceback" not in logged, f"no error is logged {logged}".strip())

    def sound_failed(self) -> bool:
        """The window notes this in its settings when the device does not open, or stops asking for sound."""
        with closing(sqlite3.connect(next(self.home.rglob("history.sqlite3")))) as history:
            return bool(history.execute("SELECT 1 FROM settings WHERE key = 'no-sound' AND value = 'true'").fetchall())

    def spreadsheet(self) -> Path:
        """The least that counts as an ods file, holding a ramp."""
        rows = "".join(
            "<table:table-row>"
            + "".join(f'<table:table-cell office:value-type="float" office:value="{n}"/>' for n in row)
            + "</table:table-row>"
            for row in ((0, 1), (2, 4))
        )
        standard = "urn:oasis:names:tc:opendocument:xmlns"
        spaces = " ".join(f'xmlns:{name}="{standard}:{name}:1.0"' for name in ("office", "table"))
        sheets = f'<office:spreadsheet><table:table table:name="Ramp">{rows}</table:table></office:spreadsheet>'
        content = f"<office:document-content {spaces}><office:body>{sheets}</office:body></office:document-content>"
        path = self.scratch / "ramp.ods"
        with zipfile.ZipFile(path, "w") as ods:
            ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            ods.writestr("META-INF/manifest.xml", "<manifest/>")
            ods.writestr("content.xml", content)
        path.chmod(0o644)
        return path

    def recording(self) -> None:
        path = self.home / "walk.wav"
        recorded = self.ask("record", "--out", str(path), "--questions", "1")
        require(path.stat().st_size > 40_000 * recorded["seconds"] > 0, "the dealer's voice is recorded")

    def journal(self) -> None:
        """The old Windows encoding and the German month each need a library that is imported on first use."""
        source, copy = self.home / "trips.csv", self.home / "copy.csv"
        source.write_text("Date,Casino,Hours,Result\n6. März 2024,Café Royal,2.5,-300\n", encoding="cp1252")
        source.chmod(0o644)
        first = self.ask("journal", "--import", str(source), "--export", str(copy))["sessions"][0]
        require((first["date"], first["casino"]) == ("2024-03-06", "Café Royal"), "a journal is imported")
        require("Café Royal" in copy.read_text(encoding="utf-8-sig"), "the journal is exported")

    def simulations(self) -> None:
        simulate = ("simulate", "--rounds", "200000", "--seed", "1", "--ramp")
        first = self.ask(*simulate, "0:1,2:4")
        require(first["rounds"] >= 200_000 and first["sd_per_100"] > 10, "a simulation runs")
        cache = {path: path.stat().st_mtime_ns for path in (self.home / ".cache" / "countroom").rglob("*.nb?")}
        require(cache, "the compiled simulator is in the cache folder")
        homeless = self.ask(*simulate, "0:1,2:4", HOME=str(self.app))
        require(homeless["win_per_100"] == first["win_per_100"], "it gives the same with nothing writable")
        again = self.ask(*simulate, str(self.spreadsheet()))
        require(again["win_per_100"] == first["win_per_100"], "it gives the same with the ramp in a spreadsheet")
        require(all(path.stat().st_mtime_ns == when for path, when in cache.items()), "the cache is used again")


def main(args: list[str]) -> None:
    bundle = Path(args[0]) if args else ROOT / "dist" / "countroom"
    require(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool are installed")
    papers = ["countroom", "countroom.desktop", "countroom.png", "LICENSE", "NOTICES.txt"]
    for name in ["bin/countroom"] if is_environment(bundle) else papers:
        require((bundle / name).is_file(), f"{bundle} holds {name}")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x900x24"]
    with tempfile.TemporaryDirectory() as scratch, running(screen, stdout=subprocess.PIPE) as server:
        assert server.stdout
        trial = Trial(bundle, Path(scratch))
        trial.version()
        trial.window(f":{server.stdout.readline().strip()}")
        trial.simulations()
        trial.recording()
        trial.journal()


if __name__ == "__main__":
    main(sys.argv[1:])
