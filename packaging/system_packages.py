"""Finds what Qt needs from a Linux system and lacks, and gets it or says how to."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path
from xml.sax.saxutils import escape

FONT = "a font"
INSTALL = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends"]],
    "dnf": [["dnf", "install", "-y"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}
_FONTS = {"apt-get": "fonts-dejavu-core", "dnf": "dejavu-sans-fonts", "pacman": "ttf-dejavu"}
# Debian names a package after its library, but for these.
_DEBIAN = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0", "libz": "zlib1g"}
_ARCH = {
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libX11-xcb": "libx11",
    "libdbus-1": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
    "libglib-2.0": "glib2",
    "libgthread-2.0": "glib2",
    "libwayland-client": "wayland",
    "libwayland-cursor": "wayland",
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libz": "zlib",
    "libzstd": "zstd",
}


class SetupError(Exception):
    """One line that says what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def package_for(need: str, manager: str) -> str:
    if need == FONT:
        return _FONTS[manager]
    stem, _, version = need.partition(".so.")
    if manager == "dnf":
        return f"{need}()(64bit)"  # dnf finds the package that provides a library
    if manager == "pacman":
        return _ARCH.get(stem, "libxcb" if stem.startswith("libxcb") else stem.lower())
    return _DEBIAN.get(stem, stem.lower() + ("-" if stem[-1].isdigit() else "") + version)


def missing(qt: Path, platform: str, variables: Mapping[str, str]) -> list[str]:
    """The libraries that Qt cannot find for that platform plugin, and FONT if it has none."""
    files = [*qt.glob(f"plugins/platforms/libq{platform}*.so"), *qt.glob("lib/libQt6Widgets.so.6")]
    needs = set()
    if files and shutil.which("ldd"):
        needs.update(re.findall(r"(\S+) => not found", _output(["ldd", *map(str, files)], variables)))
    if not _has_font(variables):
        needs.add(FONT)
    return sorted(needs)


def for_window(qt: Path) -> None:
    usual = "xcb" if os.environ.get("DISPLAY") else "wayland"
    platform = re.split("[;:]", os.environ.get("QT_QPA_PLATFORM") or usual)[0]
    needs = missing(qt, platform, {})
    # On a Wayland desktop either plugin will do.
    wayland = os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("QT_QPA_PLATFORM")
    if wayland and any(qt.glob("plugins/platforms/libqwayland*")) and not missing(qt, "wayland", {}):
        return
    if needs:
        _require(needs)


def for_tests(qt: Path, folder: Path) -> dict[str, str]:
    """The variables to test with. With apt, what is missing is unpacked in `folder`, which needs no root."""
    needs = missing(qt, "offscreen", {})
    if not needs:
        return {}
    if missing(qt, "offscreen", _unpacked(folder)) and _manager() == "apt-get":
        _unpack(sorted({package_for(need, "apt-get") for need in [*needs, FONT]}), folder)
    if not missing(qt, "offscreen", _unpacked(folder)):
        return _unpacked(folder)
    _require(needs)
    return {}


def require_venv() -> None:
    problem = "this Python lacks its venv or ensurepip module"
    if _manager() != "apt-get":
        raise SetupError(f"{problem}: install a complete Python 3.11 or later")
    _offer(problem, "apt-get", [f"python3.{sys.version_info.minor}-venv"])


def _manager() -> str | None:
    return next(filter(shutil.which, INSTALL), None)


def _output(command: list[str], variables: Mapping[str, str]) -> str:
    variables = {**os.environ, **variables, "LC_ALL": "C"}
    return subprocess.run(command, env=variables, capture_output=True, text=True, errors="replace").stdout


def _has_font(variables: Mapping[str, str]) -> bool:
    if shutil.which("fc-list"):
        return bool(_output(["fc-list"], variables).strip())
    folders = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    if "FONTCONFIG_FILE" in variables:
        folders = [str(Path(variables["FONTCONFIG_FILE"]).parent)]
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in folders)


def _require(needs: Collection[str]) -> None:
    manager = _manager()
    if manager is None:
        raise SetupError(f"Qt needs {', '.join(needs)}: install them with your system's package manager")
    packages = sorted({package_for(need, manager) for need in needs})
    _offer("Qt needs system packages that are missing", manager, packages)


def _offer(problem: str, manager: str, packages: list[str]) -> None:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    steps = [[*sudo, *step] for step in INSTALL[manager]]
    steps[-1] += packages
    command = " && ".join(map(shlex.join, steps))
    if sys.stdin.isatty() and sys.stderr.isatty():
        say(f"countroom: {problem}. This installs them:\n  {command}\nRun it now? [y/N]")
        agreed = sys.stdin.readline().strip().lower() in ("y", "yes")
        if agreed and all(shutil.which(step[0]) and subprocess.call(step, stdout=2) == 0 for step in steps):
            return
    raise SetupError(f"{problem}. Run this, then start again: {command}")


def _unpacked(folder: Path) -> dict[str, str]:
    if not (folder / "fonts.conf").exists():
        return {}
    paths = [*map(str, folder.glob("**/lib/*-linux-gnu*")), os.environ.get("LD_LIBRARY_PATH", "")]
    return {"LD_LIBRARY_PATH": ":".join(filter(None, paths)), "FONTCONFIG_FILE": str(folder / "fonts.conf")}


def _unpack(packages: list[str], folder: Path) -> None:
    say(f"Fetching {', '.join(packages)} into {folder}. The system is left as it is.")
    with tempfile.TemporaryDirectory() as scratch:
        for each in ("lists", "archives"):
            Path(scratch, each, "partial").mkdir(parents=True)
        settings = [f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=1"]
        apt = ["apt-get", "-qq", *(f"-o{each}" for each in settings)]
        fetch = ["install", "--download-only", "--reinstall", "--no-install-recommends", *packages]
        for step in (["update"], fetch):
            done = subprocess.run([*apt, *step], capture_output=True, text=True, errors="replace")
            if done.returncode:
                say(done.stderr.strip())
                return
        folder.mkdir(exist_ok=True)
        for archive in Path(scratch, "archives").glob("*.deb"):
            if subprocess.call(["dpkg-deb", "--extract", archive, folder]):
                return
    place = escape(str(folder))
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{place}/usr/share/fonts</dir><cachedir>{place}/font-cache</cachedir>"
        "<alias><family>Sans Serif</family><prefer><family>DejaVu Sans</family></prefer></alias>"
        "</fontconfig>",
        encoding="utf-8",
    )
