"""Where the history, the caches and the shipped data live. Nothing here creates a folder, except to move a history."""

import os
import sys
import tomllib
from pathlib import Path
from typing import Any

import platformdirs

APP = "countroom"
ON_WINDOWS = sys.platform == "win32"


def data_folder(given: Path | None) -> Path:
    chosen = given or os.environ.get("COUNTROOM_DATA_DIR")
    if not ON_WINDOWS:
        return Path(chosen).expanduser() if chosen else _usual_data_folder()
    # A script that names the folder in AppData follows the history to its new place.
    if chosen and Path(chosen).expanduser() != _usual_data_folder():
        return Path(chosen).expanduser()
    from trainer.base.windows_data import gathered  # other systems should not wait for its imports

    return gathered(Path.home() / f".{APP}", _usual_data_folder())


def cache_folder() -> Path:
    chosen = os.environ.get("COUNTROOM_CACHE_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path(APP, appauthor=False)


def _usual_data_folder() -> Path:
    return platformdirs.user_data_path(APP, appauthor=False)


def resource(name: str) -> Path:
    package = Path(__file__).resolve().parent.parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(name).read_text(encoding="utf-8"))
