"""What PyInstaller would put in the bundle although Countroom never uses it."""

import runpy
import shutil
import subprocess
from pathlib import Path

# Optional imports of the libraries. readline is under the GPL.
MODULES = ["IPython", "PIL", "matplotlib", "pytest", "readline", "scipy", "setuptools", "tkinter", "yaml"]
MODULES += ["PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest"]
# These two bring in OpenSSL. Countroom uses no network, and Python has its own code for the hashes.
MODULES += ["_hashlib", "_ssl"]
# Spoken answers are an extra of the source install.
MODULES += ["onnxruntime"]
# The simulator starts threads of its own.
MODULES += ["numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"]

_BASE = Path(__file__).resolve().parent.parent / "trainer" / "base"
_FOLDERS = {"translations", "peegee"}  # Qt's other languages, and the logo of pyqtgraph
# Libraries whose paths were patched when their wheel was made, such as numpy's, do not survive being stripped.
_WITH_SYMBOLS = ["libpython3*", "python3*/lib-dynload/*.so", "llvmlite/binding/*.so", "_miniaudio*.so"]

Entry = tuple[str, str, str]  # the place in the bundle, the source, and the kind


def used_data(entries: list[Entry]) -> list[Entry]:
    locales = used_locales()

    def is_used(place: Path) -> bool:
        is_locale = place.parent.name == "locale-data" and place.suffix == ".dat"
        return place.stem in locales if is_locale else _FOLDERS.isdisjoint(place.parts)

    return [entry for entry in entries if is_used(Path(entry[0]))]


def used_locales() -> set[str]:
    """Those of Babel's thousand that Countroom names, and those that they inherit from."""
    from babel.core import get_global

    lists = {"calendar_names.py": "LANGUAGES", "currencies.py": "LOCALES"}
    waiting = [locale for file, name in lists.items() for locale in runpy.run_path(str(_BASE / file))[name]]
    used = {"root"}
    while waiting:
        if (locale := waiting.pop()) and locale not in used:
            used.add(locale)
            waiting += [locale.rpartition("_")[0], get_global("parent_exceptions").get(locale, "")]
    return used


def strip_symbols(folder: Path) -> None:
    """For Linux, where libraries carry symbols that only a debugger reads."""
    if shutil.which("strip"):
        libraries = [path for pattern in _WITH_SYMBOLS for path in folder.glob(pattern) if not path.is_symlink()]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
