"""Finds the rows of a chart that is laid out as hands against upcards."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from trainer.counting.chart import DOUBLED_CASES
from trainer.formats.by_cards import by_cards
from trainer.formats.charts.upcards import Block, blocks_under
from trainer.formats.free_text import is_sentence
from trainer.formats.labels import (
    DOUBLED_HARD,
    DOUBLED_KINDS,
    SURRENDER,
    block_kind,
    card_value,
    is_plain_title,
    named_hands,
    names_hand,
    upcards_of,
)
from trainer.formats.plays import BLANK, bound_of, code_of, is_play
from trainer.formats.sheets.source import Row, Source
from trainer.game.cards import UPCARDS

_ALIGNED = 2.0  # characters by which a cell of plain text may be off its column's middle


class PlayCell(NamedTuple):
    up: int
    text: str
    row: Row
    column: int | None  # None: the row has a gap here


@dataclass
class PlayRow:
    """As it stands in the file, before its label and its codes are understood."""

    label: str  # empty if the file names no hand
    row: Row
    column: int | None  # of the label
    kind: str | None  # as a title or a column says
    table: int  # the rows of one table share it
    cells: list[PlayCell]
    assumes_upcards: bool = False  # no row of upcards stands above it


def is_doubled(row: PlayRow) -> bool:
    return any(hand.case in DOUBLED_CASES for hand in named_hands(row.label, row.kind))


def places(rows: list[PlayRow]) -> str:
    return " to ".join(dict.fromkeys((rows[0].row.place, rows[-1].row.place)))


class Grid:
    def __init__(self, source: Source) -> None:
        self.rows: list[PlayRow] = []
        self._source = source
        self._table = 0
        self._header: Row | None = None
        self._blocks: list[Block] = []
        self._sideways: dict[int, PlayRow] = {}  # by column, where the hands run along the top
        self._titles: dict[int, str] = {}  # kinds named since the last row of plays, by column
        self._kind: str | None = None  # where there is no header
        self._is_doubled = False  # under a title for doubled hands, which has Hard and Soft as its subtitles

    def end_table(self) -> None:
        self._header, self._blocks, self._sideways, self._titles, self._kind = None, [], {}, {}, None

    def take_header(self, row: Row) -> bool:
        row = self._spread(row)
        if self._take_hands_along_the_top(row):
            return True
        if not (blocks := blocks_under(self._source, row)):
            return False
        self._header, self._blocks, self._sideways = row, blocks, {}
        self._source.use(row, [column for block in blocks for column in block.ups])
        self._table += len(row.cells)  # leaves a number for each block
        self.take_title(row)
        return True

    def take_title(self, row: Row) -> None:
        cells = list(row.cells)
        if row.middles and len(self._blocks) < 2:
            cells = [" ".join(cell for cell in cells if row is not self._header or not upcards_of(cell))]
        for column, cell in enumerate(cells):
            kind = block_kind(cell)
            if kind and not (kind in DOUBLED_KINDS and any(map(code_of, cells))):  # a key: R, Rescue
                self._titles[column] = self._within_section(kind)
                if is_plain_title(cell):
                    self._source.use(row, None if len(cells) == 1 else [column])
        for column, kind in self._titles.items():
            self._kind = kind
            for block in self._blocks:
                if column in block.span:
                    block.kind = kind

    def take_plays(self, row: Row) -> bool:
        """False if it holds none."""
        row = self._spread(row)
        first, _, rest = row.text.partition(" ")
        if by_cards(first) and is_sentence(rest) and "card" in rest.lower():
            return False  # a key: S4, Stand except with four cards
        if self._sideways:
            taken = self._take_sideways(row)
        elif self._header is None or (row.middles and len(self._blocks) == 1):
            taken = self._take_in_order(row)
        else:
            if row.middles and len(row.cells) != len(self._header.cells) and sum(map(is_play, row.cells)) > 5:
                raise self._source.error("in plain text, tables of different lengths cannot stand side by side", row)
            taken = any([self._take_block(row, block) for block in self._blocks])  # noqa: C419
        if taken:
            self._titles = {}
        return taken

    def _within_section(self, kind: str) -> str:
        self._is_doubled = kind in ("hard", "soft") and (self._is_doubled or DOUBLED_HARD in self._titles.values())
        return next(each for each, rows in DOUBLED_KINDS.items() if rows == kind) if self._is_doubled else kind

    def _spread(self, row: Row) -> Row:
        """One cell may hold a whole row, as `S S S S S H H H H H` or `SSSSSHHHHH`."""
        for column, cell in enumerate(row.cells):
            parts = list(cell) if re.fullmatch("[HSDPRYN]{10}", cell.upper()) else cell.split()
            if len(parts) == len(UPCARDS) and (all(map(is_play, parts)) or all(map(card_value, parts))):
                self._source.use(row, range(column + 1))
                return Row(row.place, (*row.cells[:column], *parts))
        return row

    def _take_hands_along_the_top(self, row: Row) -> bool:
        labels = {column: cell for column, cell in enumerate(row.cells) if column and names_hand(cell)}
        beyond_cards = {cell for cell in labels.values() if not upcards_of(cell) and not is_play(cell)}
        corner = " ".join(cell for column, cell in enumerate(row.cells) if column not in labels).strip()
        if len(beyond_cards) < 5 or len(corner.split()) > 4 or names_hand(corner):
            return False
        self.take_title(Row(row.place, (corner,)))
        self._table += 1
        kind = next(iter(self._titles.values()), None)
        self._sideways = {column: PlayRow(cell, row, column, kind, self._table, []) for column, cell in labels.items()}
        self.rows += self._sideways.values()
        return True

    def _take_sideways(self, row: Row) -> bool:
        before = [column for column, cell in enumerate(row.cells[: min(self._sideways)]) if upcards_of(cell)]
        if not before and names_hand(row.cells[0]) and sum(map(is_play, row.cells)) > 5:
            cause = "both this row and the headings above it name hands: write the upcards as 2 to 10 and A"
            raise self._source.error(cause, row)
        if not before or (is_sentence(row.text) and row.middles and not any(map(is_play, row.cells))):
            return False
        if row.middles and len(row.cells) != max(self._sideways) + 1:
            raise self._source.error(f"{len(row.cells) - 1} plays for {len(self._sideways)} hands", row)
        self._source.use(row, before[-1:])
        for column, hand in self._sideways.items():
            hand.cells += [PlayCell(up, _cell(row, column), row, column) for up in upcards_of(row.cells[before[-1]])]
        return True

    def _take_block(self, row: Row, block: Block) -> bool:
        first, shift = min(block.ups), self._shift(row)
        ups = {column + shift: values for column, values in block.ups.items()}
        texts = {column: cell for column, cell in enumerate(row.cells) if cell and column not in ups}
        if shift and first and block is self._blocks[0]:
            texts[first - 1] += f",{texts.pop(first)}"
        beside = [column for column in texts if max(column - shift, 0) in block.span]
        beside.sort(key=lambda column: (column > min(ups), abs(column - min(ups))))
        label = next((column for column in beside if names_hand(texts[column])), None)
        if label is None:
            if not _look_like_plays([_cell(row, column) for column in ups], min(3, len(ups))):
                return False
            label = next((column for column in beside if column < min(ups)), None)
        for column in beside:
            if kind := _kind_cell(texts[column]):
                block.kind = kind
                self._source.use(row, [column])
            elif column != label and (column - 1 in ups or column + 1 in ups) and self._is_stray(row, column, shift):
                raise self._source.error(f"{texts[column]!r} stands under no upcard", row, column)
        if shift:
            self._source.use(row, [first])
        cells = [PlayCell(up, _cell(row, column), row, column) for column, values in ups.items() for up in values]
        table = self._table - self._blocks.index(block)
        self.rows.append(PlayRow("" if label is None else texts[label], row, label, block.kind, table, cells))
        return True

    def _is_stray(self, row: Row, column: int, shift: int) -> bool:
        assert self._header
        return bool(code_of(row.cells[column])) or _cell(self._header, column - shift).isdigit()

    def _shift(self, row: Row) -> int:
        """1 if an unquoted A,7 has come apart, or if the row of upcards has no corner."""
        first, last = min(self._blocks[0].ups), max(self._blocks[-1].ups)
        if len(row.cells) <= last + 1:
            return 0
        if not first:
            return int(names_hand(row.cells[0]))
        return int(bool(card_value(row.cells[first])) and names_hand(",".join(row.cells[first - 1 : first + 1])))

    def _take_in_order(self, row: Row) -> bool:
        """Plain text, or a table without a header."""
        block = self._blocks[0] if self._blocks else None
        ups = list(block.ups.values()) if block else [[up] for up in UPCARDS]
        columns = [column for column, cell in enumerate(row.cells) if cell and cell != ":"]
        if not columns or not (found := _label_in_order(row, columns, len(ups))):
            return False
        label, size = found
        rest = columns[size:] if row.middles or not size else list(range(columns[size - 1] + 1, len(row.cells)))
        if len(rest) > len(ups) and _is_remark([row.cells[column] for column in rest[len(ups) :]]):
            rest = rest[: len(ups)]
        texts = [row.cells[column] for column in rest]
        if 2 * sum(is_play(text) or text in BLANK for text in texts) <= len(rest) and not (
            len(rest) == len(ups) and _look_like_plays(texts, len(ups))
        ):
            return False  # a title such as "6 decks"
        if len(rest) == len(ups):
            placed = dict(enumerate(rest))
        elif block and len(rest) < len(ups):
            placed = self._by_position(row, rest, block)
        else:
            raise self._source.error(f"{len(rest)} plays for {len(ups)} upcards", row)
        self._source.use(row, columns[:size])
        cells = [
            PlayCell(up, row.cells[placed[place]] if place in placed else "", row, placed.get(place))
            for place, values in enumerate(ups)
            for up in values
        ]
        kind = block.kind if block else self._kind
        self.rows.append(PlayRow(label, row, columns[0] if size else None, kind, self._table, cells, not block))
        return True

    def _by_position(self, row: Row, columns: list[int], block: Block) -> dict[int, int]:
        assert self._header
        gaps = self._source.error(f"{len(columns)} plays for {len(block.ups)} upcards: put - in each gap", row)
        if block.kind != SURRENDER or not self._header.middles:
            raise gaps
        placed: dict[int, int] = {}
        for column in columns:
            (off, place), (next_off, _) = sorted(
                (abs(row.middles[column] - self._header.middles[each]), place) for place, each in enumerate(block.ups)
            )[:2]
            if off > _ALIGNED or off == next_off or place in placed:
                raise gaps
            placed[place] = column
        return placed


def _label_in_order(row: Row, columns: list[int], upcards: int) -> tuple[str, int] | None:
    """The label, and how many cells it takes. None if the row is no row of plays."""
    texts, joint = [row.cells[column] for column in columns], " " if row.middles else ","
    for size in sorted(range(1, min(5, len(texts))), key=lambda size: (len(texts) - size != upcards, -size)):
        fits = len(texts) - size == upcards or not any(map(is_play, texts[1:size]))
        for label in (joint.join(texts[:size]), " ".join(texts[:size])):
            if fits and names_hand(label) and not (len(texts) == upcards and all(map(str.isdigit, texts))):
                return label, size
    size = next((place for place, text in enumerate(texts) if _is_entry(text)), 0) if len(texts) != upcards else 0
    size = max(size, min(len(texts) - upcards, 4))
    return (joint.join(texts[:size]), size) if _look_like_plays(texts[size:], min(upcards, 6)) else None


def _look_like_plays(texts: list[str], least: int) -> bool:
    """A row repeats its plays, in whatever code. A key names each of them once."""
    short = [text for text in texts if is_play(text) or re.fullmatch(r"\w{1,3}", text)]
    is_key = len(set(short)) == len(short) > 3 or any(re.search("(?<![<>])=", text) for text in texts)
    is_known = sum(map(is_play, texts)) >= least
    return not is_key and (is_known or (len(short) == len(texts) >= least and 2 * len(set(short)) <= len(short)))


def _is_remark(cells: list[str]) -> bool:
    """It may open with a play, as `H = hit` and `Double only if allowed` do. A lone letter is one play too many."""
    text = " ".join(cells)
    if "%" in text and not is_play(cells[0]):
        return True
    opens_with_words = re.match(r"[a-z]+ ?[=:]|[a-z]{1,3} - [a-z]{3}|(?:hit|stand|double|split|surrender) ", text, re.I)
    return not _is_entry(cells[0]) or bool(opens_with_words and not all(map(_is_entry, cells)))


def _is_entry(text: str) -> bool:
    return is_play(text) or bool(bound_of(text))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if 0 <= column < len(row.cells) else ""


def _kind_cell(cell: str) -> str | None:
    """A column of its own may say hard, soft or pair."""
    return block_kind(cell) if is_plain_title(cell) and not code_of(cell) else None
