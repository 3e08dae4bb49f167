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
_FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")
_SYSTEM_FONT_SETTINGS = "/etc/fonts/fonts.conf"
# The keyboard's layouts and its dead keys, which the libraries would look for under /usr.
_KEYBOARD_DATA = {"XKB_CONFIG_ROOT": "usr/share/X11/xkb", "XLOCALEDIR": "usr/share/X11/locale"}
_COMPLETE = "complete"  # a file that is absent while packages are being unpacked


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


def window_platform(qt: Path) -> str:
    """The platform plugin that the window will need."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return re.split("[;:]", chosen)[0]
    if not os.environ.get("DISPLAY"):
        return "wayland"
    # On a Wayland desktop either plugin will do.
    has_wayland = os.environ.get("WAYLAND_DISPLAY") and any(qt.glob("plugins/platforms/libqwayland*"))
    return "wayland" if has_wayland and not missing(qt, "wayland", {}) else "xcb"


def provide(qt: Path, platform: str, folder: Path) -> dict[str, str]:
    """The variables to run Qt with. With apt, what the system lacks is unpacked in `folder`, which needs no root."""
    needs = missing(qt, platform, {})
    if not needs:
        return {}
    if (folder / _COMPLETE).exists() and not missing(qt, platform, variables := _variables(folder, needs)):
        return variables
    if _manager() == "apt-get":
        packages = sorted({package_for(need, "apt-get") for need in needs})
        say(f"Fetching Qt's system libraries into {folder}. The system is left as it is.")
        if _unpack(packages, folder) and not missing(qt, platform, variables := _variables(folder, needs)):
            return variables
    require_installed(qt, platform)
    return {}


def require_installed(qt: Path, platform: str) -> None:
    needs, manager = missing(qt, platform, {}), _manager()
    if not needs:
        return
    if manager is None:
        raise SetupError(f"Qt needs {', '.join(needs)}: install them with your system's package manager")
    packages = sorted({package_for(need, manager) for need in needs})
    _offer("Qt needs system packages that are missing", manager, packages)


def add_pip(python: Path) -> bool:
    """Installs Debian's own pip in an environment, as python3-venv would."""
    if _manager() != "apt-get":
        return False
    with tempfile.TemporaryDirectory() as scratch:
        if not _unpack(["python3-pip-whl"], Path(scratch)):
            return False
        wheel = next(Path(scratch).glob("usr/share/python-wheels/pip-*.whl"), None)
        if wheel is None:
            return False
        return subprocess.call([python, wheel / "pip", "install", "--quiet", "--no-index", wheel], stdout=2) == 0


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
    folders = [*_FONT_FOLDERS]
    if "FONTCONFIG_FILE" in variables:
        folders.append(str(Path(variables["FONTCONFIG_FILE"]).parent))
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in folders)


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


def _variables(folder: Path, needs: Collection[str]) -> dict[str, str]:
    """They add what was unpacked to what the system has, and hide none of that."""
    libraries = [str(each) for place in ("usr/lib", "lib") for each in folder.glob(f"{place}/*-linux-gnu*")]
    variables = {"LD_LIBRARY_PATH": ":".join(filter(None, [os.environ.get("LD_LIBRARY_PATH"), *libraries]))}
    for name, place in _KEYBOARD_DATA.items():
        if name not in os.environ and (folder / place).is_dir():
            variables[name] = str(folder / place)
    font_settings = os.environ.get("FONTCONFIG_FILE") or _SYSTEM_FONT_SETTINGS
    if FONT in needs or not Path(font_settings).exists():
        variables["FONTCONFIG_FILE"] = str(_write_font_settings(folder, font_settings))
    return variables


def _write_font_settings(folder: Path, usual_settings: str) -> Path:
    path = folder / "fonts.conf"
    fonts = "".join(f"<dir>{escape(each)}</dir>" for each in (*_FONT_FOLDERS, f"{folder}/usr/share/fonts"))
    family = "<alias><family>Sans Serif</family><prefer><family>DejaVu Sans</family></prefer></alias>"
    text = (
        f'<fontconfig><include ignore_missing="yes">{escape(usual_settings)}</include>'
        '<include ignore_missing="yes" prefix="xdg">fontconfig/fonts.conf</include>'
        f"{fonts}<cachedir>{escape(str(folder))}/font-cache</cachedir>{family}</fontconfig>"
    ).encode()
    if not path.exists() or path.read_bytes() != text:  # an open window may be reading it
        path.write_bytes(text)
    return path


def _unpack(packages: list[str], folder: Path) -> bool:
    """Fetches packages, with those of their dependencies that are not installed."""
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
                return False
        folder.mkdir(exist_ok=True)
        (folder / _COMPLETE).unlink(missing_ok=True)
        for archive in Path(scratch, "archives").glob("*.deb"):
            if subprocess.call(["dpkg-deb", "--extract", archive, folder]):
                return False
    (folder / _COMPLETE).touch()
    return True
