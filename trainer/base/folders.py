"""Where the history and the caches live. Nothing here creates a folder, except to move a history on Windows."""

import os
import sys
from pathlib import Path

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
