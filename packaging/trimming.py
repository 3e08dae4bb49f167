"""What PyInstaller would put in the bundle although Countroom never uses it."""

import shutil
import subprocess
from pathlib import Path

# Optional imports of the libraries. readline is under the GPL.
MODULES = ["IPython", "PIL", "matplotlib", "pytest", "readline", "scipy", "setuptools", "tkinter", "yaml"]
MODULES += ["PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest"]
# These two bring in OpenSSL. Countroom uses no network, and Python has its own code for the hashes.
MODULES += ["_hashlib", "_ssl"]
# The simulator starts threads of its own.
MODULES += ["numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"]

_FOLDERS = {"translations", "peegee"}  # Qt's other languages, and the logo of pyqtgraph
# Libraries whose paths were patched when their wheel was made, such as numpy's, do not survive being stripped.
_WITH_SYMBOLS = ["libpython3*", "python3*/lib-dynload/*.so", "llvmlite/binding/*.so", "_miniaudio*.so"]

Entry = tuple[str, str, str]  # the place in the bundle, the source, and the kind


def used_data(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _FOLDERS.isdisjoint(Path(entry[0]).parts)]


def strip_symbols(folder: Path) -> None:
    """For Linux, where libraries carry symbols that only a debugger reads."""
    if shutil.which("strip"):
        libraries = [path for pattern in _WITH_SYMBOLS for path in folder.glob(pattern) if not path.is_symlink()]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
