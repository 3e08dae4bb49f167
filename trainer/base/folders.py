"""Where the history and the caches live. Nothing here creates a folder."""

import os
from pathlib import Path

import platformdirs

APP = "countroom"


def data_folder(given: Path | None) -> Path:
    chosen = given or os.environ.get("COUNTROOM_DATA_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path(APP, appauthor=False)


def cache_folder() -> Path:
    chosen = os.environ.get("COUNTROOM_CACHE_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path(APP, appauthor=False)
