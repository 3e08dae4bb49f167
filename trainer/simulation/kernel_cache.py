"""Where the compiled simulator is kept.

numba notices a change only to a function's own file, not to those that it calls. So each state of this package's
source gets a folder of its own.
"""

import os
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from trainer.base.folders import APP, cache_folder

SOURCE = Path(__file__).parent
STAMPS_KEPT = 4  # so that two installed versions, or two branches, do not make each other compile again
_CHECKSUM_BYTES = 4
_STAMP = re.compile(r"[0-9a-f]{8}")


def prepare_kernel_cache(source: Path = SOURCE) -> Path | None:
    """The folder for this source, or None if it cannot be written."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    root = Path(chosen) / APP if chosen else cache_folder() / "numba"
    stamp = zlib.crc32(b"".join(path.read_bytes() for path in sorted(source.glob("*.py"))))
    folder = root / f"{stamp:08x}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)  # marks it as just used
    except OSError:
        return None
    with suppress(OSError):  # another process may be tidying too
        _remove_least_used(folder)
    return folder if os.access(folder, os.W_OK) else None


def with_checksum(content: bytes) -> bytes:
    """The files are pickles, and whatever follows a pickle is ignored when it is read."""
    return content + zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def is_whole(path: Path) -> bool:
    try:
        saved = path.read_bytes()
    except OSError:
        return False
    content = saved[:-_CHECKSUM_BYTES]
    return bool(content) and saved == with_checksum(content)


def _remove_least_used(current: Path) -> None:
    others = [path for path in current.parent.iterdir() if _STAMP.fullmatch(path.name) and path != current]
    others.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    for old in others[STAMPS_KEPT - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
