"""numba's cache, with a checksum at the end of each file.

numba trusts its files. One that is cut short raises on every run, and one with a changed byte may crash or give
wrong figures. Here a damaged file counts as missing, so the function is compiled and saved again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from numba.core import caching

from trainer.simulation.kernel_cache import is_whole, with_checksum

_numba: Any = caching  # its classes have no annotations


class _CheckedFiles(_numba.IndexDataCacheFile):  # type: ignore[misc]
    def _load_index(self) -> Any:
        return super()._load_index() if is_whole(Path(self._index_path)) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if is_whole(Path(self._data_path(name))) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[BytesIO]:
        content = BytesIO()
        yield content
        # On a full disk the function still runs, and the next run compiles it again.
        with suppress(OSError), super()._open_for_write(path) as file:
            file.write(with_checksum(content.getvalue()))


class CheckedCache(_numba.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        source_stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, source_stamp)
