"""Where the compiled simulator is kept. Each state of this package's source gets a folder of its own."""

import os
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from trainer.base.folders import APP, cache_folder

SOURCE = Path(__file__).parent
FORMS = PLAIN, GENERAL = "plain", "general"  # the kernel is compiled once for the plainest games, and once for all
SUFFIX = ".nbc"
STAMPS_KEPT = 4  # so that two installed versions, or two branches, do not make each other compile again
_CHECKSUM_BYTES = 4
_STAMP = re.compile(r"[0-9a-f]{8}")


def prepare_kernel_cache(source: Path = SOURCE) -> Path | None:
    """The folder for this source, or None if it cannot be written."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    root = Path(chosen) / APP if chosen else cache_folder() / "numba"
    stamp = zlib.crc32(b"".join(path.read_bytes() for path in sorted(source.rglob("*.py"))))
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
    return content + zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def read_whole(path: Path) -> bytes | None:
    """Machine code with a changed byte may crash or give wrong figures, so a damaged file counts as missing."""
    try:
        saved = path.read_bytes()
    except OSError:
        return None
    content = saved[:-_CHECKSUM_BYTES]
    return content if content and saved == with_checksum(content) else None


def _remove_least_used(current: Path) -> None:
    others = [path for path in current.parent.iterdir() if _STAMP.fullmatch(path.name) and path != current]
    others.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    for old in others[STAMPS_KEPT - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
