"""Reads rows straight from the pages of an SQLite file, as https://www.sqlite.org/fileformat.html describes them.

SQLite reaches a row through the header, the schema and the upper pages of a tree, so one bad page can hide
thousands of sound rows from it. Here each page stands alone. Never use this on a history that is open.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from trainer.history.rows import as_text

PAGE = 4096  # bytes: SQLite's default, which every history has
_TABLE_LEAF = 13
_LOG_HEADER, _FRAME_HEADER = 32, 24
_MOST_ON_PAGE, _LEAST_ON_PAGE = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # of one row; the rest overflows
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # of null, six sizes of integer, a float, 0 and 1
_CONSTANTS = {0: None, 8: 0, 9: 1}


@contextmanager
def open_pages(path: Path) -> Iterator["Pages"]:
    with ExitStack() as files:
        database, log = files.enter_context(path.open("rb")), None
        with suppress(FileNotFoundError):
            log = files.enter_context(Path(f"{path}-wal").open("rb"))
        yield Pages(database, log)


class Pages:
    def __init__(self, database: BinaryIO, log: BinaryIO | None) -> None:
        self._database, self._log = database, log
        self._logged = _committed_pages(log) if log else {}
        self._in_file = -(-database.seek(0, 2) // PAGE)

    def leaves(self) -> Iterator[int]:
        """The numbers of the pages that hold rows of some table. Page 1 holds only the schema."""
        numbers = {*range(2, self._in_file + 1), *self._logged} - {1} - self._free()
        return (number for number in sorted(numbers) if self._page(number)[0] == _TABLE_LEAF)

    def rows(self, leaf: int) -> Iterator[tuple[int, list[Any]]]:
        """Each row's number and values. One that is too broken to take apart is passed over."""
        page = self._page(leaf)
        count = min(int.from_bytes(page[3:5]), (PAGE - 8) // 2)
        for start in struct.unpack_from(f">{count}H", page, 8):
            with suppress(ValueError, IndexError, struct.error):
                size, at = _varint(page, start)
                number, at = _varint(page, at)
                yield number, _values(self._payload(page, at, size))

    def _page(self, number: int) -> bytes:
        """What is cut off reads as zeros."""
        logged = self._log if number in self._logged else None
        file = logged or self._database
        file.seek(self._logged[number] if logged else (number - 1) * PAGE)
        return file.read(PAGE).ljust(PAGE, b"\0")

    def _payload(self, page: bytes, at: int, size: int) -> bytes:
        if size <= _MOST_ON_PAGE:
            return page[at : at + size]
        here = _LEAST_ON_PAGE + (size - _LEAST_ON_PAGE) % (PAGE - 4)
        here = here if here <= _MOST_ON_PAGE else _LEAST_ON_PAGE
        payload, following = bytearray(page[at : at + here]), int.from_bytes(page[at + here : at + here + 4])
        seen = {0}
        while len(payload) < size and following not in seen:
            seen.add(following)
            page = self._page(following)
            payload += page[4:]
            following = int.from_bytes(page[:4])
        return bytes(payload[:size])

    def _free(self) -> set[int]:
        """Free pages may hold old versions of rows. Their list is believed only if it adds up."""
        trunk, expected = struct.unpack_from(">2I", self._page(1), 32)
        free: set[int] = set()
        while trunk and trunk not in free:
            following, count, *listed = struct.unpack(f">{PAGE // 4}I", self._page(trunk))
            free |= {trunk, *listed[:count]}
            trunk = following
        return free if len(free) == expected else set()


def _committed_pages(log: BinaryIO) -> dict[int, int]:
    """Where the write-ahead log holds the latest version of each page."""
    size = log.seek(0, 2)
    committed: dict[int, int] = {}
    pending: dict[int, int] = {}
    current = b""
    for start in range(_LOG_HEADER, size - _FRAME_HEADER - PAGE + 1, _FRAME_HEADER + PAGE):
        log.seek(start)
        number, ends_transaction, salt = struct.unpack(">2I8s", log.read(16))
        # The log is reused from its start, so frames with another salt than the first are left over from before.
        if number and salt == (current := current or salt):
            pending[number] = start + _FRAME_HEADER
            if ends_transaction:
                committed |= pending
                pending = {}
    return committed


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _values(record: bytes) -> list[Any]:
    """Text whose end is lost comes back short."""
    header_end, at = _varint(record, 0)
    start = header_end
    values: list[Any] = []
    while at < header_end:
        kind, at = _varint(record, at)
        width = (kind - 12) // 2 if kind >= 12 else _WIDTHS[kind]
        data = record[start : start + width]
        start += width
        if kind >= 12:
            values.append(as_text(data))
        elif kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        else:
            values.append(struct.unpack(">d", data)[0] if kind == 7 else int.from_bytes(data, signed=True))
    return values
