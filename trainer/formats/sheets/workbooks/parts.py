"""Walks the XML parts of an archive, and repacks them, so that calamine gets only what has been measured."""

import codecs
import zipfile
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from trainer.formats.sheets.spreadsheet import FileError

LARGEST_UNPACKED = 128 * 2**20  # bytes. XML takes some twenty times the room of the same cells as text
MOST_ELEMENTS = 3_000_000  # and as many again in hidden ods sheets
_BLOCK, _LONGEST_TAG = 2**16, 2**20  # bytes
_DEEPEST, _MOST_NAMES, _LARGEST_WHOLE = 100, 5000, 200_000  # a whole's size counts its elements and characters

Attributes = dict[str, str]
# Both go by names without their prefix. A start that returns False has its contents cut out.
Starts = Mapping[str, Callable[[Attributes], bool | None]]
# A whole is an element with all that is in it. One that returns False is cut out, unless a wanted one follows it.
Wholes = Mapping[str, Callable[[Element], bool | None]]


class Parts:
    """What no spreadsheet would write raises a ValueError."""

    def __init__(self, name: str, archive: zipfile.ZipFile, repacked: zipfile.ZipFile) -> None:
        self._name, self._archive, self.add = name, archive, repacked.writestr
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        self._bytes, self._elements = 0, [0, 0]

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def walk(self, path: str, starts: Starts, wholes: Wholes) -> bytearray:
        """Returns the part in UTF-8, which is all that calamine reads."""
        if (part := self._parts.get(path.lower())) is None:
            raise ValueError(f"its part {path[:60]} is missing")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack all at once
            raise ValueError("it is packed in a way that spreadsheets do not use")
        self._bytes += part.file_size
        if self._bytes > LARGEST_UNPACKED:
            raise FileError(f"{self._name} is larger than {LARGEST_UNPACKED // 2**20} MB once unpacked")
        with self._archive.open(part) as file:
            xml = file.read(part.file_size)
        if xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            xml = xml.decode("utf-16").encode()
        walk, parsed = _Walk(xml, starts, wholes, self._elements), 0
        for fed in range(0, len(xml), _BLOCK):
            walk.parser.Parse(xml[fed : fed + _BLOCK], fed + _BLOCK >= len(xml))
            parsed = max(parsed, walk.parser.CurrentByteIndex)  # which may be -1 in the middle of a tag
            if fed - parsed > _LONGEST_TAG or len(walk.parser.intern) > _MOST_NAMES:
                raise ValueError("it has far more attributes, or far longer ones, than a spreadsheet writes")
            if max(self._elements) > MOST_ELEMENTS:
                raise FileError(f"{self._name} has too many cells, empty ones included: copy yours to a new file")
        return walk.finish()


class _Walk:
    def __init__(self, xml: bytes, starts: Starts, wholes: Wholes, elements: list[int]) -> None:
        # Without namespaces, since expat would copy a long one into every name.
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, _refuse_entities
        self._xml, self._kept, self._starts, self._wholes, self._elements = xml, bytearray(), starts, wholes, elements
        self._open: list[str] = []
        self._tree: TreeBuilder | None = None
        self._skip_depth = self._tree_size = self._tree_at = self._cut_from = self._kept_to = 0

    def finish(self) -> bytearray:
        del self.parser  # it refers back to us, and would keep the whole part in memory
        self._kept += memoryview(self._xml)[self._kept_to :]
        return self._kept

    def _start(self, name: str, attributes: Attributes) -> None:
        self._elements[self._skip_depth > 0] += 1
        tag = name.rpartition(":")[2]
        # calamine would lose its place in a cell, a row or a sheet that stood inside another.
        if len(self._open) > _DEEPEST or ((tag in self._starts or tag in self._wholes) and tag in self._open):
            raise ValueError("its contents are nested far too deeply")
        self._open.append(tag)
        if self._skip_depth:
            self._cut_from = self._cut_from or self.parser.CurrentByteIndex
            return
        if tag in self._wholes and not self._tree:
            self._tree, self._tree_size, self._tree_at = TreeBuilder(), 0, self.parser.CurrentByteIndex
        if self._tree:
            self._grow(1 + len(attributes))
            self._tree.start(tag, attributes)
            return
        self._cut()
        if tag in self._starts and self._starts[tag](attributes) is False:
            self._skip_depth = len(self._open)

    def _text(self, text: str) -> None:
        if self._tree:
            self._grow(len(text))
            self._tree.data(text)

    def _end(self, _: str) -> None:
        tag = self._open.pop()
        if self._tree:
            element = self._tree.end(tag)
            if tag in self._wholes:
                self._tree = None
                self._cut_from = (self._cut_from or self._tree_at) if self._wholes[tag](element) is False else 0
        elif not 0 < self._skip_depth <= len(self._open):
            self._skip_depth = 0
            self._cut()

    def _cut(self) -> None:
        if self._cut_from:
            self._kept += self._xml[self._kept_to : self._cut_from]
            self._cut_from, self._kept_to = 0, self.parser.CurrentByteIndex

    def _grow(self, size: int) -> None:
        self._tree_size += size
        if self._tree_size > _LARGEST_WHOLE:
            raise ValueError("one of its rows or cells is far too long")


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20):
        raise ValueError(f"it has {text[:20]!r} where a whole number belongs")
    return int(text)


def _refuse_entities(name: str, system_id: str | None, public_id: str | None, has_declarations: int) -> None:
    if has_declarations:
        raise ValueError("it declares XML entities, which no spreadsheet does")
