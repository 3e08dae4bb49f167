"""What a data folder holds, and keeping it from other accounts."""

from contextlib import suppress
from pathlib import Path

from trainer.base.history_files import FILE_NAMES, OTHERS
from trainer.base.private_files import make_private

BACKUPS, DAMAGED = "backups", "damaged"  # folders
NAME_FILE, LOG = "profile-name.txt", "errors.log"
_OURS = (*FILE_NAMES, BACKUPS, DAMAGED, OTHERS, NAME_FILE, LOG, f"{LOG}.1")


def has_backups(folder: Path) -> bool:
    return any((folder / BACKUPS).glob("*.sqlite3"))


def keep_private(folder: Path) -> None:
    """A folder that holds other things too, such as a home folder given as `--data-dir`, is itself left as it is."""
    make_private(*(folder / name for name in _OURS))
    with suppress(OSError):
        make_private(*(folder / BACKUPS).glob("*.sqlite3"))
        if all(each.name in _OURS or each.name.startswith((".countroom-", ".DS_Store")) for each in folder.iterdir()):
            make_private(folder)
