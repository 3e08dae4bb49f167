"""Keeps a user's records from the computer's other accounts. On Windows, the folders of an account already do."""

import stat
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o700


def make_private_folder(folder: Path) -> None:
    folder.mkdir(OWNER_ONLY, parents=True, exist_ok=True)


def make_private(*paths: Path) -> None:
    """Takes away what others may do. It opens nothing, and passes over what is missing or is not ours to change."""
    for path in paths:
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & (stat.S_IRWXG | stat.S_IRWXO):
                path.chmod(mode & OWNER_ONLY)
