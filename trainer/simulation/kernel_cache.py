"""Tells numba where to keep the compiled simulator, without importing it."""

import os
import zlib
from pathlib import Path

from trainer.base.folders import cache_folder

PACKAGE = Path(__file__).parent.parent


def place_kernel_cache(package: Path = PACKAGE) -> None:
    """A checkout keeps it beside the source. An installed copy may be read-only or signed, so it never does."""
    source = package / "simulation"
    if not (package / "resources").is_dir() and os.access(source, os.W_OK):
        return
    # numba notices a change to a function's own file only, so an upgrade needs a folder of its own.
    stamp = zlib.crc32(b"".join(path.read_bytes() for path in sorted(source.glob("*.py"))))
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "numba" / f"{stamp:08x}"))
