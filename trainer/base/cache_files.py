"""Files that only save work, and so may be lost."""

from contextlib import suppress
from pathlib import Path

from trainer.base.atomic_write import replacing


def write_cache(path: Path, content: bytes) -> None:
    """A failure is passed over, since it only means working it out again."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, private=False) as draft:
            draft.write_bytes(content)
