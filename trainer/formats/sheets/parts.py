"""Streams the XML parts of a workbook's archive, within limits that hold for all of them together."""

import zipfile
from collections.abc import Callable, Collection, Mapping
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from trainer.formats.source import FileError

LARGEST_UNPACKED = 128 * 2**20  # bytes. XML takes some twenty times the room of the same cells as text
MOST_ELEMENTS = 3_000_000
_BLOCK, _LONGEST_TAG = 2**16, 2**20  # bytes
_DEEPEST, _MOST_NAMES, _LARGEST_CELL = 100, 5000, 200_000  # a cell's size counts its elements and characters

Attributes = dict[str, str]
Starts = Mapping[str, Callable[[Attributes], bool | None]]
Wholes = Mapping[str, Callable[[Element], None]]


class Parts:
    """What no spreadsheet would write raises a ValueError."""

    def __init__(self, name: str, archive: zipfile.ZipFile) -> None:
        self._name, self._archive = name, archive
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        self._bytes = self._elements = 0

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def read(self, path: str, starts: Starts, wholes: Wholes | None = None, skipped: Collection[str] = ()) -> None:
        """Hands over elements by their names, without any prefix.

        One of `starts` gets the attributes, and may return False to have the contents skipped.
        One of `wholes` gets the element with all that is in it.
        """
        if (part := self._parts.get(path.lower())) is None:
            raise ValueError(f"its part {path[:60]} is missing")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack all at once
            raise ValueError("it is packed in a way that spreadsheets do not use")
        self._bytes += part.file_size  # zipfile gives no more than this
        if self._bytes > LARGEST_UNPACKED:
            raise FileError(f"{self._name} is larger than {LARGEST_UNPACKED // 2**20} MB once unpacked")
        walk, before = _Walk(starts, wholes or {}, skipped), self._elements
        fed = parsed = 0
        # Without namespaces, since expat would copy a long one into every name.
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = walk.start, walk.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = walk.text, _refuse_entities
        with self._archive.open(part) as file:
            while block := file.read(_BLOCK):
                parser.Parse(block)
                fed, self._elements = fed + len(block), before + walk.elements
                parsed = max(parsed, parser.CurrentByteIndex)  # which may be -1 in the middle of a tag
                if fed - parsed > _LONGEST_TAG or len(parser.intern) > _MOST_NAMES:
                    raise ValueError("it has far more attributes, or far longer ones, than a spreadsheet writes")
                if self._elements > MOST_ELEMENTS:
                    raise FileError(f"{self._name} has too many cells, empty ones included: copy yours to a new file")
        parser.Parse(b"", True)


class _LocalNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        self[name] = name if name.startswith("xmlns:") else name.rpartition(":")[2]
        return self[name]


class _Walk:
    def __init__(self, starts: Starts, wholes: Wholes, skipped: Collection[str]) -> None:
        self.elements = 0
        self._starts, self._wholes, self._skipped = starts, wholes, skipped
        self._local = _LocalNames()
        self._tree: TreeBuilder | None = None
        self._depth = self._skip_depth = self._tree_depth = self._tree_size = 0

    def start(self, name: str, attributes: Attributes) -> None:
        self.elements += 1
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError("its contents are nested far too deeply")
        if self._skip_depth:
            return
        local = self._local
        tag = local[name]
        if tag in self._skipped:
            self._skip_depth = self._depth
            return
        if not self._tree and tag in self._wholes:
            self._tree, self._tree_depth, self._tree_size = TreeBuilder(), self._depth, 0
        elif not self._tree and tag not in self._starts:
            return
        if attributes:
            attributes = {local[key]: value for key, value in attributes.items()}
        if self._tree:
            self._grow(1 + len(attributes))
            self._tree.start(tag, attributes)
        elif self._starts[tag](attributes) is False:
            self._skip_depth = self._depth

    def text(self, text: str) -> None:
        if self._tree and not self._skip_depth:
            self._grow(len(text))
            self._tree.data(text)

    def end(self, name: str) -> None:
        if self._skip_depth:
            if self._skip_depth == self._depth:
                self._skip_depth = 0
        elif self._tree:
            element = self._tree.end(self._local[name])
            if self._tree_depth == self._depth:
                self._tree = None
                self._wholes[element.tag](element)
        self._depth -= 1

    def _grow(self, size: int) -> None:
        self._tree_size += size
        if self._tree_size > _LARGEST_CELL:
            raise ValueError("one of its cells is far too long")


def whole_number(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 20):
        raise ValueError(f"it has {text[:20]!r} where a whole number belongs")
    return int(text)


def _refuse_entities(name: str, system_id: str | None, public_id: str | None, has_declarations: int) -> None:
    if has_declarations:
        raise ValueError("it declares XML entities, which no spreadsheet does")
