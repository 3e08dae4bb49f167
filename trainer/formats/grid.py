"""Reads the rows of a chart that is laid out as hands against upcards."""

import re
from dataclasses import dataclass

from trainer.base.errors import InputError
from trainer.counting.chart import Spot
from trainer.formats.draft import Draft, usual_action
from trainer.formats.labels import SURRENDER, RowLabel, block_kind, card_value, hands_of
from trainer.formats.plays import ACTIONS, BLANK, bound_of, code_of
from trainer.formats.source import Row, Source
from trainer.game.cards import UPCARDS, value_name
from trainer.game.hand import Action

_ALIGNED = 2.0  # characters by which a cell of plain text may be off its column's middle


@dataclass
class Block:
    """Columns under one run of upcards. Blocks may stand side by side."""

    ups: dict[int, int]  # by column
    span: range
    kind: str | None


def is_play(cell: str) -> bool:
    return bool(code_of(cell) or ((bound := bound_of(cell)) and bound.when))


class Grid:
    def __init__(self, source: Source, draft: Draft) -> None:
        self._source, self._draft = source, draft
        self._header: Row | None = None
        self._blocks: list[Block] = []
        self._titles: dict[int, str] = {}  # kinds named since the last row of plays, by column
        self._kind: str | None = None  # where there is no header

    def take_header(self, row: Row) -> bool:
        ups = {column: value for column, cell in enumerate(row.cells) if (value := card_value(cell))}
        words = [cell for column, cell in enumerate(row.cells) if cell and column not in ups]
        if (
            len(ups) < (6 if row.middles and len(words) > 4 else 2)
            or any(map(code_of, words))
            or len(words) > max(len(ups), 3)
        ):
            return False
        if any(is_play(cell) for cell in words) or (len(ups) < 6 and not set(ups.values()) <= {7, 8, 9, 10, 1}):
            return False
        runs: list[dict[int, int]] = [{}]
        for column, value in ups.items():
            if value in runs[-1].values():
                if column - 1 in ups or row.middles:
                    raise self._source.error(f"the upcard {value_name(value)} has two columns", row, column)
                runs.append({})
            runs[-1][column] = value
        self._note_titles(row)
        ends = [0, *(max(run) + 1 for run in runs[:-1]), 10**6]
        self._header, self._blocks = row, [Block(run, range(*ends[n : n + 2]), None) for n, run in enumerate(runs)]
        self._apply_titles()
        return True

    def take_title(self, row: Row) -> None:
        self._note_titles(row)
        self._apply_titles()

    def take_plays(self, row: Row) -> bool:
        """False if it holds none."""
        if self._header is None or row.middles:
            taken = self._take_in_order(row)
        else:
            row = self._rejoined(row)
            taken = any([self._take_block(row, block) for block in self._blocks])  # noqa: C419
        if taken:
            self._titles = {}
        return taken

    def _note_titles(self, row: Row) -> None:
        cells = [row.text] if row.middles else row.cells
        self._titles |= {column: kind for column, cell in enumerate(cells) if (kind := block_kind(cell))}

    def _apply_titles(self) -> None:
        for column, kind in self._titles.items():
            self._kind = kind
            for block in self._blocks:
                if column in block.span:
                    block.kind = kind

    def _rejoined(self, row: Row) -> Row:
        """In a file of commas, an unquoted A,7 has come apart."""
        at, cells = min(self._blocks[0].ups), row.cells
        if at and len(cells) > max(self._blocks[-1].ups) + 1 and card_value(cells[at - 1]) and card_value(cells[at]):
            return Row(row.place, (*cells[: at - 1], f"{cells[at - 1]},{cells[at]}", *cells[at + 1 :]))
        return row

    def _take_block(self, row: Row, block: Block) -> bool:
        assert self._header
        cells = dict(enumerate(row.cells))
        beside = [column for column in cells if column in block.span and column not in block.ups and cells[column]]
        beside.sort(key=lambda column: (column > min(block.ups), abs(column - min(block.ups))))
        block.kind = next((kind for column in beside if (kind := _kind_cell(cells[column]))), block.kind)
        plays = sum(is_play(cells.get(column, "")) for column in block.ups)
        for column in beside:
            with self._source.at(row, column):
                if hands := hands_of(cells[column], block.kind):
                    break
        else:
            if plays >= min(3, len(block.ups)) and "=" not in re.sub("[<>]=", "", row.text):
                named = f"{cells[beside[0]]!r} is not a hand" if beside else "these plays have no hand"
                raise self._source.error(
                    f"{named}: write it as 16, 13-16, A,7 or 8,8", row, beside[0] if beside else None
                )
            return False
        for other in beside:
            edge = other - 1 in block.ups or other + 1 in block.ups
            if other != column and edge and is_play(cells[other]) and code_of(cells[other]):
                raise self._source.error(f"{cells[other]!r} stands under no upcard", row, other)
        for column, up in block.ups.items():
            with self._source.at(row, column):
                self._read(cells.get(column, ""), hands, up, block.kind)
        return True

    def _take_in_order(self, row: Row) -> bool:
        """Plain text, or a table without a header."""
        block = self._blocks[0] if self._blocks else None
        kind, columns = block.kind if block else self._kind, [column for column, cell in enumerate(row.cells) if cell]
        ups = list(block.ups.values()) if block else list(UPCARDS)
        for size in range(min(4, len(columns)), 0, -1):
            label = (" " if row.middles else ",").join(row.cells[column] for column in columns[:size])
            fits = len(columns) - size == len(ups) or not any(is_play(row.cells[each]) for each in columns[1:size])
            with self._source.at(row, columns[0]):
                if fits and len(columns) > size and (hands := hands_of(label, kind)):
                    break
        else:
            if sum(map(is_play, row.cells)) >= 6 and "=" not in re.sub("[<>]=", "", row.text):
                raise self._source.error(f"{row.cells[columns[0]]!r} is not a hand: write it as 16, A,7 or 8,8", row)
            return False
        rest = columns[size:] if row.middles else list(range(columns[size - 1] + 1, len(row.cells)))
        if 2 * sum(is_play(row.cells[column]) or row.cells[column] in BLANK for column in rest) < len(rest) + 1:
            return False  # a title such as "6 decks"
        if len(rest) == len(ups):
            placed = dict(zip(ups, rest, strict=True))
        elif block and len(rest) < len(ups):
            placed = self._by_position(row, rest, block)
        else:
            raise self._source.error(f"{len(rest)} plays for {len(ups)} upcards", row)
        if not block:
            self._draft.note("There is no row of upcards, so the columns were read as 2 to 10, then the ace.")
        for up in ups:
            with self._source.at(row, placed.get(up)):
                self._read(row.cells[placed[up]] if up in placed else "", hands, up, kind)
        return True

    def _by_position(self, row: Row, columns: list[int], block: Block) -> dict[int, int]:
        assert self._header
        placed: dict[int, int] = {}
        for column in columns:
            (off, up), (next_off, _) = sorted(
                (abs(row.middles[column] - self._header.middles[each]), up) for each, up in block.ups.items()
            )[:2]
            if off > _ALIGNED or off == next_off or up in placed or block.kind != SURRENDER:
                raise self._source.error(f"{len(columns)} plays for {len(block.ups)} upcards: put - in each gap", row)
            placed[up] = column
        return placed

    def _read(self, cell: str, hands: list[RowLabel], up: int, kind: str | None) -> None:
        for hand in hands:
            spot = Spot(hand.kind, hand.row, up, hand.case)
            if kind == SURRENDER:
                self._read_surrender(cell, spot)
            elif code := code_of(cell):
                self._draft.set_code(spot, code)
            elif cell not in BLANK:
                self._read_index(cell, spot, usual_action(spot))
                self._draft.set_code(spot, "")

    def _read_surrender(self, cell: str, spot: Spot) -> None:
        draft, code = self._draft, code_of(cell)
        if code or cell in BLANK:
            draft.set_surrender(spot, (code or "n")[0] in "ry")
        else:
            self._read_index(cell, spot, Action.SURRENDER)
            draft.set_surrender(spot, draft.at_neutral(draft.indices[spot, Action.SURRENDER], draft.basic_cell(spot)))

    def _read_index(self, cell: str, spot: Spot, action: Action) -> None:
        bound = bound_of(cell)
        if not bound and (named := re.fullmatch(r"([A-Za-z]+)[ /@]*(.+)", cell)) and code_of(named[1]) in ACTIONS:
            bound, own = bound_of(named[2]), ACTIONS[code_of(named[1]) or ""]
            if bound and bound.upward and own is not Action.HIT and action is not Action.SURRENDER:
                action = own
            elif not bound or (own is Action.HIT) == bound.upward or own not in (action, Action.HIT):
                raise InputError(f"{cell!r} could be read in two ways: write the index alone, as 4+ or -1-")
        if bound is None:
            raise InputError(f"{cell!r} is not a play: use H, S, D, Ds, P, Y, N, Y/N, R, or an index such as 4+")
        if not bound.when:
            raise InputError(f"{cell!r} does not say which way it goes: write {cell}+ or {cell}-")
        self._draft.set_index(spot, self._draft.index(action, bound, bound.upward))


def _kind_cell(cell: str) -> str | None:
    """A column of its own may say hard, soft or pair."""
    return None if any(character.isdigit() for character in cell) or code_of(cell) else block_kind(cell)
