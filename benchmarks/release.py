"""The last release beside the checkout, so that a benchmark can measure both in one run."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

RELEASE = "881ccf8"
CHECKOUT = Path(__file__).resolve().parent.parent


@contextmanager
def release_folder() -> Iterator[Path]:
    """A temporary folder that holds the release's files."""
    with TemporaryDirectory() as temporary:
        archive, folder = Path(temporary, "release.zip"), Path(temporary, RELEASE)
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT, check=True)
        shutil.unpack_archive(archive, folder)
        yield folder


def run_in(folder: Path, script_path: Path | str, *arguments: object) -> Any:
    """The JSON that a script prints, in a new process with that folder's `trainer` and no data or cache."""
    with TemporaryDirectory() as empty:
        environment = os.environ | {
            "PYTHONPATH": str(folder),
            "COUNTROOM_DATA_DIR": str(Path(empty, "data")),
            "COUNTROOM_CACHE_DIR": str(Path(empty, "cache")),
        }
        command = [sys.executable, str(script_path), *map(str, arguments)]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
