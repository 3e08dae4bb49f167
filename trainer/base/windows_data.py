"""Keeps the data folder out of AppData on Windows, and brings along what earlier versions left there.

What the Microsoft Store's Python creates in AppData goes to a private folder, which other Pythons do not see and which
is deleted with that Python. So every Python uses one folder outside AppData.
"""

import errno
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from trainer.base.history_files import FILE_NAME, OTHERS
from trainer.base.private_files import make_private, make_private_folder

_PRIVATE_PLACES = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"
_CACHE = "Cache"  # it lay inside the data folder, and is still made there
_CLAIMED, _COPIED = ".moving", ".copied"


def gathered(home: Path, earlier: Path) -> Path:
    """The folder to use: `home`, unless the history cannot be moved there yet. What fails is tried at the next start.

    `earlier` is the folder in AppData. Of several histories, the latest becomes the first profile and the rest follow.
    """
    # A Store Python sees its private folder in place of `earlier`, until that folder has another name.
    for place in earlier.parent.glob(_PRIVATE_PLACES):
        with suppress(OSError):
            if _holds_data(place / earlier.name):
                _claim(place / earlier.name)
    for folder in _left_behind(earlier):
        try:
            _bring(folder, home)
        except OSError:
            if not home.exists():
                return next(iter(_left_behind(earlier)), home)
    return home


def _left_behind(earlier: Path) -> list[Path]:
    """The latest first."""
    places = [*earlier.parent.glob(_PRIVATE_PLACES), earlier.parent]
    names = (f"{earlier.name}{_CLAIMED}*", earlier.name)
    folders = [each for place in places for name in names for each in place.glob(name)]
    return sorted(filter(_holds_data, folders), key=_last_written, reverse=True)


def _holds_data(folder: Path) -> bool:
    with suppress(OSError):
        return any(each.name != _CACHE for each in folder.iterdir())
    return False


def _last_written(folder: Path) -> float:
    with suppress(OSError):
        return max((each.stat().st_mtime for each in folder.glob(f"**/{FILE_NAME}*")), default=0)
    return 0


def _bring(folder: Path, home: Path) -> None:
    if not home.exists():
        _move(folder, home)
        return
    # Windows refuses this while a window has one of its profiles open, so that they all move or none does.
    folder = _claim(folder)
    make_private_folder(home / OTHERS)
    for profile in folder.glob(f"{OTHERS}/*"):
        if profile.is_dir() and _COPIED not in profile.name:
            _move(profile, _free_profile(home))
    _move(folder, _free_profile(home))


def _free_profile(home: Path) -> Path:
    return next(path for number in count(2) if not (path := home / OTHERS / str(number)).exists())


def _claim(folder: Path) -> Path:
    """Renames it where it lies. That fails while it is in use, and keeps earlier versions from opening it."""
    return folder.rename(_free_name(folder, _CLAIMED))


def _free_name(folder: Path, suffix: str) -> Path:
    return next(path for number in count(1) if not (path := folder.with_suffix(f"{suffix}{number}")).exists())


def _move(folder: Path, target: Path) -> None:
    try:
        folder.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy_to_another_drive(_claim(folder), target)
    make_private(target)
    shutil.rmtree(target / _CACHE, ignore_errors=True)


def _copy_to_another_drive(folder: Path, target: Path) -> None:
    """The copy appears whole or not at all, and the original is kept under a name that is not looked for."""
    with tempfile.TemporaryDirectory(prefix=".countroom-", dir=target.parent) as scratch:
        shutil.copytree(folder, Path(scratch, "copy"))
        Path(scratch, "copy").rename(target)
    folder.rename(_free_name(folder, _COPIED))
